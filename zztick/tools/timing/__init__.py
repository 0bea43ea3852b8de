"""Timing analysis. It steps a game and reads its memory, so it works on either core."""
