"""The debugger's window: panels beside the game, its keys, and its command line."""
