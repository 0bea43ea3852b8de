"""Reads a stopped game on either core. Tools learn what is in memory from here."""
