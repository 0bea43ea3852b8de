"""Screens made by hand."""

from hw.frame import COLUMNS, ROWS, Frame
from zztick.media.font_palette import STANDARD_PALETTE


def frame_of(cells=(), **changes):
    """A black screen with `cells`, a mapping from (column, row) to (character, attribute)."""
    screen = bytearray(b" \x07" * COLUMNS * ROWS)
    for (column, row), cell in dict(cells).items():
        start = 2 * (row * COLUMNS + column)
        screen[start : start + 2] = cell
    return Frame(bytes(screen), b"", 14, STANDARD_PALETTE, True, True, None)._replace(**changes)
