"""Gets past a title board that misses P, by the keys that a player would press."""

from dos.system import System
from engine import kinds
from engine import offsets as at
from engine.image import Image
from zztick.windows import is_window_open


class TitleKeys:
    """P is lost in a text window, and in each tick in which the title's player does not act."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._image = Image(system.machine.ram)
        self._has_dismissed = False

    def next_key(self) -> str | None:
        """Ask at each timer interrupt."""
        image, is_open = self._image, is_window_open(self._system.machine.ram)
        self._has_dismissed &= is_open
        has_left = image.flag(at.LEAVING_LOOP) or image.word(at.PLAYER_ELEMENT) == kinds.PLAYER
        if has_left or self._system.bios.has_key():
            return None
        # A window stays in sight as it starts to close, and a second Escape would ask to quit.
        if is_open and not self._has_dismissed:
            self._has_dismissed = True
            return "escape"
        # On a period PC, stat 0 may be about to take the last P. One more would pause the game.
        return "p" if is_open or image.word(at.CURRENT_STAT) != 0 else None
