"""Compares two playfields by how they look, whatever characters and attributes give that look."""

from collections.abc import Collection
from functools import cache
from typing import Final

from engine.layout.limits import BOARD_HEIGHT, BOARD_WIDTH
from hw.frame import CELL_BYTES, COLUMNS, Frame
from zztick.formats.cp437 import to_text
from zztick.tools.compare.differences import Difference

MESSAGES: Final = "messages"
SOUND: Final = "sound"
IGNORABLE: Final = (MESSAGES, SOUND)

_MOST_NAMED: Final = 4
_BLANKS: Final = (0, 32, 255)
_FULL_BLOCK: Final = 219
_BLINKS: Final = 0x80


@cache
def _look(character: int, attribute: int) -> tuple[int, int]:
    ink, paper = attribute & 0x0F, attribute >> 4 & 0x07
    if character in _BLANKS or ink == paper:
        return _FULL_BLOCK, paper
    if character == _FULL_BLOCK and not attribute & _BLINKS:
        return _FULL_BLOCK, ink
    return character, attribute


def compared_cells(ignored: Collection[str] = ()) -> list[int]:
    """A cell is given by where it starts in `Frame.cells`. Messages are on the bottom row."""
    rows = range(BOARD_HEIGHT - (MESSAGES in ignored))
    return [(row * COLUMNS + column) * CELL_BYTES for row in rows for column in range(BOARD_WIDTH)]


def differing_cells(ours: Frame, theirs: Frame, among: list[int]) -> list[int]:
    a, b = ours.cells, theirs.cells
    return [
        start
        for start in among
        if (a[start] != b[start] or a[start + 1] != b[start + 1])
        and _look(a[start], a[start + 1]) != _look(b[start], b[start + 1])
    ]


def cell_differences(ours: Frame, theirs: Frame, cells: list[int]) -> list[Difference]:
    found = []
    for start in cells[:_MOST_NAMED]:
        row, column = divmod(start // CELL_BYTES, COLUMNS)
        texts = (_describe(*frame.cells[start : start + CELL_BYTES]) for frame in (ours, theirs))
        found.append(Difference(f"playfield at {column + 1},{row + 1}", *texts))
    return found


def _describe(character: int, attribute: int) -> str:
    return f"'{to_text(bytes([character]))}' in color {attribute:02X}h"
