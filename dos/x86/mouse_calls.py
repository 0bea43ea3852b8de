"""INT 33h: a mouse driver that is polled, and draws no pointer.

Reference: Ralf Brown's Interrupt List, INT 33h.
"""

from typing import Final

from dos.bios.faults import Unsupported
from dos.x86.idle import Polls
from dos.x86.registers import Registers
from hw.mouse import Mouse
from hw.ram import signed
from hw.state import Stateful

MOUSE_VECTOR: Final = 0x33

_INSTALLED: Final = 0xFFFF
_BUTTON_COUNT: Final = 2
_SCREEN: Final = (640, 200)
_MICKEYS_PER_DOT: Final = (1, 2)
_CELL_DOTS: Final = 8
_SHOW, _HIDE, _POINTER_SHAPE, _RATIO, _SENSITIVITY = 0x01, 0x02, 0x0A, 0x0F, 0x1A


class MouseCalls(Stateful):
    def __init__(self, mouse: Mouse, registers: Registers, polls: Polls) -> None:
        self._mouse = mouse
        self._registers = registers
        self._polls = polls
        self._motion: list[int] = []
        self._place: list[int] = []
        """In mickeys."""
        self._lowest: list[int] = []
        self._highest: list[int] = []
        self._reset()

    def state_fields(self) -> str:
        return "_motion _place _lowest _highest"

    def call(self) -> None:
        r = self._registers
        self._follow()
        match r.ax:
            case 0x00 | 0x21:
                self._reset()
                r.ax, r.bx = _INSTALLED, _BUTTON_COUNT
            case 0x03:
                r.bx = self._mouse.buttons
                r.cx, r.dx = (self._dot(axis) // _CELL_DOTS * _CELL_DOTS for axis in (0, 1))
                self._polls.note()
            case 0x04:
                self._place = [
                    signed(r.cx) * _MICKEYS_PER_DOT[0],
                    signed(r.dx) * _MICKEYS_PER_DOT[1],
                ]
            case 0x07 | 0x08 as function:
                axis = function - 0x07
                self._lowest[axis], self._highest[axis] = sorted((signed(r.cx), signed(r.dx)))
            case 0x0B:
                r.cx, r.dx = self._motion
                self._motion = [0, 0]
                self._polls.note()
            case function if function not in (_SHOW, _HIDE, _POINTER_SHAPE, _RATIO, _SENSITIVITY):
                raise Unsupported(f"INT 33h AX={function:04X}h")

    def _reset(self) -> None:
        self._motion = [0, 0]
        self._place = [size // 2 * per for size, per in zip(_SCREEN, _MICKEYS_PER_DOT, strict=True)]
        self._lowest = [0, 0]
        self._highest = [size - 1 for size in _SCREEN]

    def _dot(self, axis: int) -> int:
        return self._place[axis] // _MICKEYS_PER_DOT[axis]

    def _follow(self) -> None:
        for axis, moved in enumerate(self._mouse.take_motion()):
            low, high = self._lowest[axis], self._highest[axis]
            per_dot = _MICKEYS_PER_DOT[axis]
            self._motion[axis] += moved
            self._place[axis] = min(max(self._place[axis] + moved, low * per_dot), high * per_dot)
