"""The native core: ZZT 3.2 in Python, over the original's memory layout."""
