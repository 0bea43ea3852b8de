"""ZZT-OOP, the language of objects and scrolls."""
