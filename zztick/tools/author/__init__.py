"""Tools that make and describe whole worlds."""
