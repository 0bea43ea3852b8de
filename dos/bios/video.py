"""The text services of INT 10h, for page 0 of a colour screen of 40 or 80 columns."""

from typing import Final, final

from dos.bios import data_area as data
from dos.bios.faults import Unsupported
from hw import vga_text as vga
from hw.frame import CELL_BYTES, COLUMNS, ROWS
from hw.machine import Machine
from hw.ram import read_word, write_word

GREY_80: Final = 2
COLOUR_80: Final = 3
NORMAL_ATTRIBUTE: Final = 0x07
HIDDEN_CURSOR: Final = 0x2000
UNDERLINE_CURSOR: Final = 0x0607

_WANTS_400_LINES: Final = 0x10
_KEEP_MEMORY: Final = 0x80
_CGA_CELL_HEIGHT: Final = 8


@final
class VideoBios:
    def __init__(self, machine: Machine) -> None:
        self._machine: Final = machine
        self._ram: Final = machine.ram
        self.work = 0
        """Grows by one for each character written and each row moved, for whoever times calls."""
        self.select_400_lines(True)
        self.set_mode(COLOUR_80)

    def select_400_lines(self, wanted: bool) -> None:
        """Chooses between 400 and 350 lines for the next mode set."""
        self._ram[data.MODE_SET_OPTIONS] = _WANTS_400_LINES if wanted else 0

    def set_mode(self, request: int) -> None:
        mode = request & ~_KEEP_MEMORY
        if mode > COLOUR_80:
            raise Unsupported(f"video mode {mode:02X}h (INT 10h AH=00h)")
        height = 16 if self._ram[data.MODE_SET_OPTIONS] & _WANTS_400_LINES else 14
        self.work += ROWS
        self._machine.video.reset(height)
        self._ram[data.VIDEO_MODE] = mode
        self._ram[data.LAST_ROW] = ROWS - 1
        write_word(self._ram, data.SCREEN_COLUMNS, COLUMNS // 2 if mode < GREY_80 else COLUMNS)
        self._machine.video.crtc[vga.LAST_COLUMN] = self.columns() - 1
        write_word(self._ram, data.CELL_HEIGHT, height)
        write_word(self._ram, data.CRTC_PORT, vga.CRTC_INDEX_PORT)
        self.set_cursor_shape(UNDERLINE_CURSOR)
        self.move_cursor(0, 0)
        if not request & _KEEP_MEMORY:
            blank = bytes([ord(" "), NORMAL_ATTRIBUTE]) * (vga.TEXT_MEMORY_BYTES // CELL_BYTES)
            self._ram[vga.TEXT_MEMORY : vga.TEXT_MEMORY + vga.TEXT_MEMORY_BYTES] = blank

    def columns(self) -> int:
        return self._ram[data.SCREEN_COLUMNS] or COLUMNS

    def set_cell_height(self, height: int) -> None:
        self._machine.video.crtc[vga.MAX_SCAN_LINE] = height - 1
        write_word(self._ram, data.CELL_HEIGHT, height)
        self.set_cursor_shape(self.cursor_shape())

    def cursor(self) -> tuple[int, int]:
        return self._ram[data.CURSOR_POSITION], self._ram[data.CURSOR_POSITION + 1]

    def move_cursor(self, column: int, row: int) -> None:
        write_word(self._ram, data.CURSOR_POSITION, row << 8 | column)
        self._set_crtc_pair(vga.CURSOR_HIGH, row * self.columns() + column)

    def cursor_shape(self) -> int:
        return read_word(self._ram, data.CURSOR_SHAPE)

    def set_cursor_shape(self, shape: int) -> None:
        """Lines given for the CGA's 8-line cell are moved to the foot of the taller one."""
        write_word(self._ram, data.CURSOR_SHAPE, shape)
        lines = [shape >> 8, shape & 0xFF]
        if max(lines) < _CGA_CELL_HEIGHT:
            drop = max(self._machine.video.cell_height() - 1 - _CGA_CELL_HEIGHT, 0)
            lines = [line + drop if line >= _CGA_CELL_HEIGHT // 2 else line for line in lines]
        self._set_crtc_pair(vga.CURSOR_START, lines[0] << 8 | lines[1])

    def read_cell(self) -> int:
        column, row = self.cursor()
        return read_word(self._ram, self._cell(column, row))

    def write_cells(self, character: int, attribute: int | None, count: int) -> None:
        column, row = self.cursor()
        self.work += count
        for step in range(count):
            self._ram[self._cell(column + step, row)] = character
            if attribute is not None:
                self._ram[self._cell(column + step, row) + 1] = attribute

    def scroll(self, lines: int, attribute: int, top_left: int, bottom_right: int) -> None:
        """Scrolls up, or down if `lines` is negative; 0 clears. Corners are row << 8 | column."""
        top, left = top_left >> 8, top_left & 0xFF
        bottom = min(bottom_right >> 8, ROWS - 1)
        right = min(bottom_right & 0xFF, self.columns() - 1)
        blank = bytes([ord(" "), attribute]) * (right - left + 1)
        rows = [self._cell(left, row) for row in range(top, bottom + 1)]
        self.work += len(rows)
        old = [bytes(self._ram[start : start + len(blank)]) for start in rows]
        for place, start in enumerate(rows):
            kept = lines != 0 and 0 <= place + lines < len(old)
            self._ram[start : start + len(blank)] = old[place + lines] if kept else blank

    def teletype(self, text: bytes) -> None:
        for character in text:
            column, row = self.cursor()
            if character == ord("\r"):
                column = 0
            elif character == ord("\n"):
                row += 1
            elif character == ord("\b"):
                column = max(column - 1, 0)
            elif character != ord("\a"):
                self.write_cells(character, None, 1)
                row, column = divmod(row * self.columns() + column + 1, self.columns())
            if character < ord(" "):
                self.work += 1
            if row >= ROWS:
                row = ROWS - 1
                self.scroll(1, NORMAL_ATTRIBUTE, 0, 0xFFFF)
            self.move_cursor(column, row)

    def _cell(self, column: int, row: int) -> int:
        return (
            vga.TEXT_MEMORY + (row * self.columns() + column) * CELL_BYTES % vga.TEXT_MEMORY_BYTES
        )

    def _set_crtc_pair(self, first_register: int, word: int) -> None:
        for register, value in ((first_register, word >> 8), (first_register + 1, word)):
            self._machine.write_port(vga.CRTC_INDEX_PORT, register)
            self._machine.write_port(vga.CRTC_DATA_PORT, value & 0xFF)
