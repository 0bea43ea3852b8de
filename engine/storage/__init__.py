"""The game's file access and its packing of boards, with nothing shown."""
