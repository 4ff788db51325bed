## Tests of the component through PAPI's interfaces.
