"""Writes to video memory. Coordinates are cut to bytes and never clipped."""

from typing import Final, final

from mypy_extensions import i64

from engine.layout import limits, tasks
from engine.layout import offsets as at
from engine.layout.routines import COLOR_WRITER, MONOCHROME_WRITER, wild_call
from engine.pascal.image import Image
from hw.frame import CELL_BYTES, COLUMNS
from hw.ram import far, read_far, write_far
from hw.vga_text import TEXT_MEMORY

SCREEN_SEGMENT: Final = TEXT_MEMORY >> 4


def _address(x: i64, y: i64) -> i64:
    # Quirk 42: nothing is clipped, so a stat past the right edge is drawn on the sidebar.
    return TEXT_MEMORY + ((y & 0xFF) * COLUMNS + (x & 0xFF)) * CELL_BYTES


def _in_monochrome(color: i64) -> i64:
    if color & 0x08:
        return 0x7F if color & 0xF0 else 0x0F
    return 0x07 if color & 0x07 else 0x70


@final
class Video:
    def __init__(self, image: Image) -> None:
        self._image: Final = image
        self._ram: Final = image.ram

    def put(self, x: i64, y: i64, color: i64, character: i64) -> None:
        self._image.work.add(tasks.CELL)
        address = _address(x, y)
        self._ram[address + 1] = self._attribute(color)
        self._ram[address] = character & 0xFF

    def write(self, x: i64, y: i64, color: i64, text: bytes) -> None:
        address, attribute = _address(x, y), self._attribute(color)
        length: i64 = len(text)
        self._image.work.add(tasks.TEXT)
        for place in range(length if length < limits.SCREEN_TEXT else limits.SCREEN_TEXT):
            self._image.work.add(tasks.TEXT_CELL)
            self._ram[address + place * CELL_BYTES] = text[place]
            self._ram[address + place * CELL_BYTES + 1] = attribute

    def write_stored(self, x: i64, y: i64, color: i64, text_offset: i64) -> None:
        self.write(x, y, color, self._image.text(text_offset))

    def copy_row(self, x: i64, y: i64, width: i64) -> bytes:
        self._image.work.add(tasks.COPIED_BYTE, width * CELL_BYTES)
        start = far(SCREEN_SEGMENT, (y * COLUMNS + x) * CELL_BYTES)
        return read_far(self._ram, start, width * CELL_BYTES & 0xFFFF)

    def paste_row(self, x: i64, y: i64, cells: bytes) -> None:
        self._image.work.add(tasks.COPIED_BYTE, len(cells))
        write_far(self._ram, far(SCREEN_SEGMENT, (y * COLUMNS + x) * CELL_BYTES), cells)

    def _attribute(self, color: i64) -> i64:
        writer = self._image.long(at.TEXT_WRITER)
        if writer == COLOR_WRITER:
            return color & 0xFF
        if writer != MONOCHROME_WRITER:
            raise wild_call("text", writer)
        return _in_monochrome(color)
