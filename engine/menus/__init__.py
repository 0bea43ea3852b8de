"""The dialogues for loading, saving and high scores."""
