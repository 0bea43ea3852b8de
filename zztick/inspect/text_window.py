"""Tells from the screen whether a text window is open, which works on either core."""

from engine.layout import offsets as at
from engine.pascal.image import Image
from hw.frame import CELL_BYTES, COLUMNS
from hw.vga_text import TEXT_MEMORY


def is_window_open(ram: bytearray) -> bool:
    image = Image(ram)
    corner = (
        TEXT_MEMORY + (image.word(at.WINDOW_Y) * COLUMNS + image.word(at.WINDOW_X)) * CELL_BYTES
    )
    top = image.text(at.WINDOW_TOP)
    return ram[corner : corner + len(top) * CELL_BYTES : CELL_BYTES] == top


def selected_line_place(ram: bytearray) -> tuple[int, int]:
    """The screen column and row where the line between a window's arrows starts."""
    image = Image(ram)
    return image.word(at.WINDOW_X), image.word(at.WINDOW_Y) + image.word(at.WINDOW_HEIGHT) // 2 + 1
