"""Worlds, saves, scores and help pages, in the original's formats."""
