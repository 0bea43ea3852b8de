"""What is seen and heard in a stretch of play."""

from collections.abc import Sequence
from typing import NamedTuple

from hw.frame import Frame


class Clip(NamedTuple):
    """A stretch of play, usually from one timer interrupt to the next. Times are timer clocks."""

    start: int
    end: int
    frame: Frame
    """The screen at its end, which the ideal processor drew at its start."""
    edges: Sequence[tuple[int, int]]
    """The time and new level of each edge of the speaker line."""
