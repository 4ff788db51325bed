## Tests of counting in awkward programs and after failures.
