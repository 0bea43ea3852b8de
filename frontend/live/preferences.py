"""The user's choices for the window, the terminal, sound and key repeat."""

from dataclasses import dataclass
from typing import Final

FULL_VOLUME: Final = 100
MAX_REPEAT_RATE: Final = 18
"""One repeat for each timer interrupt."""


@dataclass(frozen=True)
class Preferences:
    terminal: bool | None = None
    """None picks the window if there is a display."""
    scale: int | None = None
    full_screen: bool = False
    aspect: bool = False
    volume: int = 50
    repeat_delay: int = 250
    repeat_rate: int = MAX_REPEAT_RATE
    timer: bool = False
