## Tests of configuring, installing and using the installed files.
