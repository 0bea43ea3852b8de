"""Plays every board of many worlds, and reports crashes, hangs and differences."""
