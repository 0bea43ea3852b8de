"""Long comparisons with the original on generated input. Run each with `python -m`."""
