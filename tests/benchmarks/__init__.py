"""Benchmarks. Each module here that has a `run(seed)` yields `Row`s; see `harness`."""
