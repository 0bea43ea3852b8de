"""One folder for each tool that works on a game or a world."""
