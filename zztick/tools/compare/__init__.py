"""Comparing the native core with the original, or with a recording of it."""
