"""How many of each thing ZZT 3.2 has room for."""

from typing import Final

BOARD_WIDTH: Final = 60
BOARD_HEIGHT: Final = 25
BOARD_SLOTS: Final = 101
STAT_SLOTS: Final = 152
MAX_STATS: Final = 150
"""Besides the player."""
FLAG_COUNT: Final = 10
KEY_COUNT: Final = 7
HELP_PAGE_SLOTS: Final = 24

# Capacities of strings, which take one more byte for their length.
SHORT_TEXT: Final = 20
LINE_TEXT: Final = 50
MESSAGE_TEXT: Final = 58
SCREEN_TEXT: Final = 80
LONG_TEXT: Final = 255
