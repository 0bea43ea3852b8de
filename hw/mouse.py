"""A mouse, as its driver sees it: motion in mickeys, and buttons. Its wire is not modelled.

Reference: Ralf Brown's Interrupt List, INT 33h, for the units and the button bits.
"""

from typing import Final, final

from mypy_extensions import i64

from hw.state import Stateful

LEFT_BUTTON: Final = 1
RIGHT_BUTTON: Final = 2
MIDDLE_BUTTON: Final = 4


@final
class Mouse(Stateful):
    def __init__(self) -> None:
        self.buttons: i64 = 0
        self._moved_x: i64 = 0
        self._moved_y: i64 = 0

    def state_fields(self) -> str:
        return "buttons _moved_x _moved_y"

    def move(self, x: i64, y: i64) -> None:
        self._moved_x += x
        self._moved_y += y

    def take_motion(self) -> tuple[i64, i64]:
        motion = self._moved_x, self._moved_y
        self._moved_x = self._moved_y = 0
        return motion
