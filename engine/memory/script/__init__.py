"""Reads the bytes of a ZZT-OOP program as words and numbers, without running them."""
