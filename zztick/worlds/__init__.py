"""World files as data, and their text form. Nothing here runs a game."""
