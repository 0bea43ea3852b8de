"""The text services of INT 10h, for page 0 of a colour screen of 40 or 80 columns."""

from typing import Final, final

from dos.bios import data_area as data
from dos.bios.faults import Unsupported
from hw import vga_modes as modes
from hw import vga_text as vga
from hw.frame import CELL_BYTES, COLUMNS, ROWS
from hw.machine import Machine
from hw.ram import read_word, write_long, write_word

GREY_80: Final = 2
COLOUR_80: Final = 3
NORMAL_ATTRIBUTE: Final = 0x07
HIDDEN_CURSOR: Final = 0x2000
UNDERLINE_CURSOR: Final = 0x0607
ENHANCED_DISPLAY_SWITCHES: Final = 0x09
UPPER_FONT: Final = vga.rom_font(8) + 128 * 8

_WANTS_LINES: Final = {200: 0x80, 350: 0x00, 400: 0x10}
_LINES_BITS: Final = 0x90
_IS_ACTIVE_VGA: Final = 0x41
_MEMORY_256_KB: Final = 0x60
_PAGE_BYTES: Final = 0x1000
_KEEP_MEMORY: Final = 0x80
_CGA_CELL_HEIGHT: Final = 8


@final
class VideoBios:
    def __init__(self, machine: Machine) -> None:
        self._machine: Final = machine
        self._ram: Final = machine.ram
        self._keeps_all_fields = False
        self.work = 0
        """Grows by one for each character written and each row moved, for whoever times calls."""
        self.select_lines(400)
        self.set_mode(COLOUR_80)

    def describe_vga(self) -> None:
        """Fills in the rest of what a VGA's BIOS keeps in low memory, and keeps it from now on."""
        self._keeps_all_fields = True
        self._ram[data.VIDEO_SWITCHES] = ENHANCED_DISPLAY_SWITCHES
        self._ram[data.MODE_SET_OPTIONS] |= _IS_ACTIVE_VGA
        write_long(self._ram, data.vector_address(data.UPPER_FONT_VECTOR), UPPER_FONT)
        self.set_mode(COLOUR_80)

    def select_lines(self, lines: int) -> None:
        """Chooses 200, 350 or 400 scan lines for the next mode set."""
        others = self._ram[data.MODE_SET_OPTIONS] & ~_LINES_BITS
        self._ram[data.MODE_SET_OPTIONS] = others | _WANTS_LINES[lines]

    def set_mode(self, request: int) -> None:
        mode, card = request & ~_KEEP_MEMORY, self._machine.video
        if mode > COLOUR_80:
            raise Unsupported(f"video mode {mode:02X}h (INT 10h AH=00h)")
        options = self._ram[data.MODE_SET_OPTIONS]
        height = 16 if options & _WANTS_LINES[400] else 8 if options & _WANTS_LINES[200] else 14
        self.work += ROWS
        card.reset(height)
        self._ram[data.VIDEO_MODE] = mode
        self._ram[data.LAST_ROW] = ROWS - 1
        write_word(self._ram, data.SCREEN_COLUMNS, COLUMNS // 2 if mode < GREY_80 else COLUMNS)
        card.crtc[modes.LAST_COLUMN] = self.columns() - 1
        card.crtc[modes.ROW_WORDS] = self.columns() // 2
        write_word(self._ram, data.CELL_HEIGHT, height)
        write_word(self._ram, data.CRTC_PORT, vga.CRTC_INDEX_PORT)
        if self._keeps_all_fields:
            write_word(self._ram, data.PAGE_BYTES, _PAGE_BYTES * self.columns() // COLUMNS)
            self._ram[data.VIDEO_CONTROL] = _MEMORY_256_KB | request & _KEEP_MEMORY
            write_long(self._ram, data.vector_address(data.FONT_VECTOR), vga.rom_font(height))
        self.set_cursor_shape(UNDERLINE_CURSOR)
        self.move_cursor(0, 0)
        if not request & _KEEP_MEMORY:
            blank = bytes([ord(" "), NORMAL_ATTRIBUTE]) * (vga.TEXT_MEMORY_BYTES // CELL_BYTES)
            self._ram[vga.TEXT_MEMORY : vga.TEXT_MEMORY + vga.TEXT_MEMORY_BYTES] = blank

    def columns(self) -> int:
        return self._ram[data.SCREEN_COLUMNS] or COLUMNS

    def rows(self) -> int:
        return self._ram[data.LAST_ROW] + 1

    def set_cell_height(self, height: int) -> None:
        """The scan lines stay, so lower cells make more rows."""
        card = self._machine.video
        others = card.crtc[modes.MAX_SCAN_LINE] & ~modes.LINE_BITS
        card.crtc[modes.MAX_SCAN_LINE] = others | height - 1
        self._ram[data.LAST_ROW] = card.whole_rows() - 1 & 0xFF
        write_word(self._ram, data.CELL_HEIGHT, height)
        self.set_cursor_shape(self.cursor_shape())

    def cursor(self) -> tuple[int, int]:
        return self._ram[data.CURSOR_POSITION], self._ram[data.CURSOR_POSITION + 1]

    def move_cursor(self, column: int, row: int) -> None:
        write_word(self._ram, data.CURSOR_POSITION, row << 8 | column)
        self._set_crtc_pair(modes.CURSOR_HIGH, row * self.columns() + column)

    def cursor_shape(self) -> int:
        return read_word(self._ram, data.CURSOR_SHAPE)

    def set_cursor_shape(self, shape: int) -> None:
        """Lines given for the CGA's 8-line cell are moved to the foot of the taller one."""
        write_word(self._ram, data.CURSOR_SHAPE, shape)
        lines = [shape >> 8, shape & 0xFF]
        if max(lines) < _CGA_CELL_HEIGHT:
            drop = max(self._machine.video.cell_height() - 1 - _CGA_CELL_HEIGHT, 0)
            lines = [line + drop if line >= _CGA_CELL_HEIGHT // 2 else line for line in lines]
        self._set_crtc_pair(modes.CURSOR_START, lines[0] << 8 | lines[1])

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
        bottom = min(bottom_right >> 8, self.rows() - 1)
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
            if row >= self.rows():
                row = self.rows() - 1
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
