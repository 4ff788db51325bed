## Tests that compare the counts with an independent source.
