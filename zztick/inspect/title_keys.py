"""Gets past a title board that misses P, by the keys that a player would press."""

from dos.kernel.system import System
from engine.layout import elements
from engine.layout import offsets as at
from engine.pascal.image import Image
from zztick.inspect.text_window import is_window_open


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
        has_left = image.flag(at.LEAVING_LOOP) or image.word(at.PLAYER_ELEMENT) == elements.PLAYER
        if has_left or self._system.bios.has_key():
            return None
        # A window stays in sight as it starts to close, and a second Escape would ask to quit.
        if is_open and not self._has_dismissed:
            self._has_dismissed = True
            return "escape"
        # On a period PC, stat 0 may be about to take the last P. One more would pause the game.
        return "p" if is_open or image.word(at.CURRENT_STAT) != 0 else None
