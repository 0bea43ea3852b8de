"""Everything the game draws: the board, the sidebar, windows and prompts."""
