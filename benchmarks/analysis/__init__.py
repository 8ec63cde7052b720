"""The corpus models against their goals: `python -m benchmarks.analysis --data DIR`."""
