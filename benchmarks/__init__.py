"""Measurements and long checks. Run each with `python -m benchmarks.NAME`."""
