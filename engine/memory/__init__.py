"""Views of the game's data segment and heap. Nothing here draws or waits."""
