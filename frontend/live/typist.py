"""Feeds the player's keys to the PC, one timer interrupt at a time.

Keys reach the game only 18 times a second, which needs two kinds of care. ZZT garbles two keys
that arrive in one poll, so presses are let through one an interrupt. And it reads Shift when it
polls, not when the key was struck, so Shift stays down until a game tick has surely passed.
"""

from collections import deque
from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import Final

from frontend.live.strokes import Stroke

SHIFT: Final = "shift"
_SLOWEST_TICK: Final = 3  # timer interrupts
# A terminal repeats keys faster than they are let through; more than these would be felt as lag.
_MAX_WAITING_MOVES: Final = 2
_MAX_WAITING_CHARACTERS: Final = 8

KeyChange = tuple[str, bool]
"""A key, and whether it goes down."""


class _Motion(Enum):
    DOWN = auto()
    TAP = auto()
    UP = auto()


class Typist:
    def __init__(self) -> None:
        self._waiting: deque[tuple[_Motion, Stroke]] = deque()
        self._holding: set[str] = set()
        self._shift_held = False
        self._shift_lingers = 0

    def down(self, stroke: Stroke) -> None:
        if stroke.key == SHIFT:
            self._shift_held = True
        elif stroke.ctrl or stroke.alt or stroke.shift != self._shift_held:
            # It needs modifiers of its own, which a repeat would lack.
            self.tap(stroke)
        else:
            self._waiting.append((_Motion.DOWN, stroke))

    def tap(self, stroke: Stroke) -> None:
        limit = _MAX_WAITING_CHARACTERS if stroke.text else _MAX_WAITING_MOVES
        if self._waiting.count((_Motion.TAP, stroke)) < limit:
            self._waiting.append((_Motion.TAP, stroke))

    def up(self, key: str) -> None:
        if key == SHIFT:
            self._shift_held = False
        else:
            self._waiting.append((_Motion.UP, Stroke(key)))

    def forget(self) -> None:
        """Drops what waits and lets go of all but Shift, as when time has jumped."""
        self._waiting.clear()
        self._holding.clear()

    def take(self, held: Collection[str]) -> list[KeyChange]:
        """This interrupt's changes, given the keys that the PC's keyboard has down."""
        down = set(held)
        changes = []
        for key, goes_down in self._wishes(sorted(held)):
            if goes_down != (key in down):
                changes.append((key, goes_down))
                down ^= {key}
        return changes

    def _wishes(self, held: list[str]) -> Iterator[KeyChange]:
        yield from ((key, False) for key in held if key != SHIFT and key not in self._holding)
        self._shift_lingers = max(self._shift_lingers - 1, 0)
        struck = False
        while self._waiting and not (struck and self._waiting[0][0] is not _Motion.UP):
            motion, stroke = self._waiting.popleft()
            if motion is _Motion.UP:
                self._holding.discard(stroke.key)
                yield stroke.key, False
            else:
                struck = True
                yield from self._strike(stroke, motion is _Motion.DOWN)
        if not self._shift_lingers:
            yield SHIFT, self._shift_held

    def _strike(self, stroke: Stroke, stays_down: bool) -> Iterator[KeyChange]:
        modifiers = ["ctrl"] * stroke.ctrl + ["alt"] * stroke.alt
        self._shift_lingers = _SLOWEST_TICK if stroke.shift and not stroke.text else 0
        yield SHIFT, stroke.shift
        yield from ((key, True) for key in [*modifiers, stroke.key])
        if stays_down:
            self._holding.add(stroke.key)
        else:
            yield from ((key, False) for key in [stroke.key, *modifiers])
