"""What the monitor shows at one instant, as plain data."""

from typing import Final, NamedTuple

COLUMNS: Final = 80
ROWS: Final = 25
MOST_ROWS: Final = 60
CELL_BYTES: Final = 2
SCREEN_BYTES: Final = COLUMNS * ROWS * CELL_BYTES


class Cursor(NamedTuple):
    column: int
    row: int
    first_line: int
    last_line: int


class Frame(NamedTuple):
    cells: bytes
    """Character and attribute of each cell, in 25 or more rows of 80."""
    font: bytes
    """256 glyphs of `cell_height` bytes, or empty for the font in ROM."""
    cell_height: int
    palette: tuple[tuple[int, int, int], ...]
    """The 16 colours as 8-bit red, green and blue."""
    blinking: bool
    """Whether attribute bit 7 blinks; otherwise it brightens the background."""
    blink_visible: bool
    """The half of the blink in which blinking characters show."""
    cursor: Cursor | None
    """None while it is hidden or blinked off."""
    wide: bool = False
    """40 columns: each even cell is drawn twice as wide, over the blank that follows it."""

    @property
    def rows(self) -> int:
        return len(self.cells) // (COLUMNS * CELL_BYTES)
