## Benchmarks of what counting costs.
