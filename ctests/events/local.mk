## Tests of what each event counts.
