"""A VGA in its colour text modes: text memory, cursor, status, palette, blink and font.

Graphics modes, 9-dot cells, scrolling within a cell and the second font are left out.
While the sequencer selects plane 2 alone, the font lies at A000h for a program to change.

Reference: the FreeVGA project's register pages.
"""

from typing import Final, final

from mypy_extensions import i64

from hw import vga_modes as modes
from hw.bus import OPEN_BUS, Device
from hw.clock import CLOCK_HZ_DENOMINATOR, CLOCK_HZ_NUMERATOR, Clock
from hw.frame import CELL_BYTES, COLUMNS, MOST_ROWS, ROWS, Cursor, Frame
from hw.ram import far, linear
from hw.vga_dac import VgaDac

TEXT_MEMORY: Final = 0xB8000
TEXT_MEMORY_BYTES: Final = 0x8000
FONT_MEMORY: Final = 0xA0000
GLYPH_COUNT: Final = 256
GLYPH_STRIDE: Final = 32
ROM_FONT_HEIGHTS: Final = (14, 16, 8)

ATTRIBUTE_PORT: Final = 0x3C0
ATTRIBUTE_READ_PORT: Final = 0x3C1
MISCELLANEOUS_PORT: Final = 0x3C2
SEQUENCER_INDEX_PORT: Final = 0x3C4
SEQUENCER_DATA_PORT: Final = 0x3C5
MISCELLANEOUS_READ_PORT: Final = 0x3CC
GRAPHICS_INDEX_PORT: Final = 0x3CE
GRAPHICS_DATA_PORT: Final = 0x3CF
CRTC_INDEX_PORT: Final = 0x3D4
CRTC_DATA_PORT: Final = 0x3D5
CGA_COLOR_PORT: Final = 0x3D9
STATUS_PORT: Final = 0x3DA

BLANKING: Final = 0x01
VERTICAL_RETRACE: Final = 0x08

_ROM_SEGMENT: Final = 0xC000
_ROM_FONT_BYTES: Final = 0x1000

_DOT_HZ: Final = 25_175_000
_LINE_DOTS: Final = 800
_VISIBLE_DOTS: Final = 640
_FRAME_LINES: Final = 449
_RETRACE_STARTS: Final = {350: 387, 400: 412}
_RETRACE_LINES: Final = 2
_BLINK_FRAMES: Final = 16
_CURSOR_FRAMES: Final = 8
_READS_PER_FRAME: Final = 16


def rom_font(height: int) -> int:
    """A far pointer to the glyphs in ROM."""
    return far(_ROM_SEGMENT, (1 + ROM_FONT_HEIGHTS.index(height)) * _ROM_FONT_BYTES)


def _with_glyphs(plane: bytearray, first: int, glyphs: bytes, height: int) -> bytearray:
    for number in range(min(len(glyphs) // height, GLYPH_COUNT - first)):
        start = (first + number) * GLYPH_STRIDE
        plane[start : start + height] = glyphs[number * height : (number + 1) * height]
    return plane


def _spread(cells: bytes) -> bytes:
    """Lays 40 columns out on 80, with a blank of the same colours after each cell."""
    places = range(0, len(cells) // 2, CELL_BYTES)
    return b"".join([bytes([cells[at], cells[at + 1], ord(" "), cells[at + 1]]) for at in places])


def _time_of(dots: int) -> int:
    return -(-dots * CLOCK_HZ_NUMERATOR // (_DOT_HZ * CLOCK_HZ_DENOMINATOR))


@final
class VgaText(Device):
    def __init__(self, clock: Clock, ram: bytearray) -> None:
        self._clock: Final = clock
        self._ram: Final = ram
        self.follows_beam = False
        """Whether the status port goes by time. The ideal processor needs it to go by reads."""
        self.crtc: list[int] = []
        self.attributes: list[int] = []
        self.dac: Final = VgaDac()
        self._sequencer: list[int] = []
        self._graphics: list[int] = []
        self._miscellaneous: i64 = 0
        self._font_hex = ""
        self._rom_height = 0
        self._crtc_index: i64 = 0
        self._sequencer_index: i64 = 0
        self._graphics_index: i64 = 0
        self._attribute_index: i64 = 0
        self._attribute_wants_data = False
        self._status_reads: i64 = 0
        self.reset(16)

    def state_fields(self) -> str:
        return (
            "follows_beam crtc attributes dac _sequencer _graphics _miscellaneous _font_hex "
            "_crtc_index _sequencer_index _graphics_index _attribute_index _attribute_wants_data "
            "_status_reads _rom_height"
        )

    def ports(self) -> list[int]:
        return [
            *(ATTRIBUTE_PORT, ATTRIBUTE_READ_PORT, SEQUENCER_INDEX_PORT, SEQUENCER_DATA_PORT),
            *(MISCELLANEOUS_PORT, MISCELLANEOUS_READ_PORT, GRAPHICS_INDEX_PORT, GRAPHICS_DATA_PORT),
            *(CRTC_INDEX_PORT, CRTC_DATA_PORT, STATUS_PORT),
        ]

    def reset(self, cell_height: int) -> None:
        """Loads the registers, palette and ROM font as a mode set does, for 25 rows."""
        self.crtc = modes.crtc(cell_height)
        self.attributes = modes.attributes()
        self._sequencer = modes.sequencer()
        self._graphics = modes.graphics()
        self._miscellaneous = modes.MISCELLANEOUS[cell_height]
        self._rom_height = cell_height
        self.dac.reset()
        self._font_hex = ""

    def cell_height(self) -> int:
        return (self.crtc[modes.MAX_SCAN_LINE] & modes.LINE_BITS) + 1

    def whole_rows(self) -> int:
        """How many cells fit in the scan lines that are shown."""
        overflow = self.crtc[modes.OVERFLOW]
        lines = (self.crtc[modes.LAST_LINE] | (overflow & 0x02) << 7 | (overflow & 0x40) << 3) + 1
        is_doubled = self.crtc[modes.MAX_SCAN_LINE] & modes.DOUBLE_SCAN
        return (lines // 2 if is_doubled else lines) // self.cell_height()

    def install_rom_font(self, glyphs: bytes) -> None:
        """The ROM is blank until its fonts are put in. Only a program that loads glyphs cares."""
        start = linear(rom_font(len(glyphs) // GLYPH_COUNT))
        self._ram[start : start + len(glyphs)] = glyphs

    def load_glyphs(self, first: int, glyphs: bytes, height: int) -> None:
        """Replaces glyphs from `first` on. Those never loaded keep their ROM shapes."""
        self._font_hex = _with_glyphs(self._font_plane(), first, glyphs, height).hex()

    def next_beam_change(self) -> int:
        """A time before which the status port, following the beam, reads as it does now."""
        dots = self._dots()
        edge = _VISIBLE_DOTS if dots % _LINE_DOTS < _VISIBLE_DOTS else _LINE_DOTS
        return _time_of(dots + edge - dots % _LINE_DOTS)

    def next_line_end(self) -> int:
        """The time at which the beam next leaves the visible part of a line."""
        line = (self._dots() - _VISIBLE_DOTS) // _LINE_DOTS + 1
        if line % _FRAME_LINES >= self._visible_lines():
            line += -line % _FRAME_LINES
        return _time_of(line * _LINE_DOTS + _VISIBLE_DOTS)

    def frame(self) -> Frame:
        start = TEXT_MEMORY + self._crtc_word(modes.START_HIGH) * CELL_BYTES % TEXT_MEMORY_BYTES
        frames = self._dots() // (_LINE_DOTS * _FRAME_LINES)
        rows = min(max(self.whole_rows(), ROWS), MOST_ROWS)
        size, wide = rows * COLUMNS * CELL_BYTES, self._is_wide()
        end = min(start + size, TEXT_MEMORY + TEXT_MEMORY_BYTES)
        wrapped = self._ram[TEXT_MEMORY : TEXT_MEMORY + start + size - end]
        cells = bytes(self._ram[start:end] + wrapped)
        return Frame(
            _spread(cells) if wide else cells,
            self._font(),
            self.cell_height(),
            tuple([self.dac.colour(entry) for entry in self.attributes[:16]]),
            self.attributes[modes.MODE_CONTROL] & modes.BLINK_ENABLED != 0,
            frames // _BLINK_FRAMES % 2 == 0,
            self._cursor(rows) if frames // _CURSOR_FRAMES % 2 == 0 else None,
            wide,
        )

    def read(self, port: i64) -> i64:
        if port == STATUS_PORT:
            self._attribute_wants_data = False
            return self._beam_status() if self.follows_beam else self._counted_status()
        if port == CRTC_INDEX_PORT:
            return self._crtc_index
        if port == CRTC_DATA_PORT:
            return self.crtc[self._crtc_index]
        if port == ATTRIBUTE_PORT:
            return self._attribute_index
        if port == ATTRIBUTE_READ_PORT:
            return self.attributes[self._attribute_index]
        if port == SEQUENCER_INDEX_PORT:
            return self._sequencer_index
        if port == SEQUENCER_DATA_PORT:
            return self._sequencer[self._sequencer_index]
        if port == GRAPHICS_INDEX_PORT:
            return self._graphics_index
        if port == GRAPHICS_DATA_PORT:
            return self._graphics[self._graphics_index]
        return self._miscellaneous if port == MISCELLANEOUS_READ_PORT else OPEN_BUS

    def write(self, port: i64, value: i64) -> None:
        if port == CRTC_INDEX_PORT:
            self._crtc_index = value & modes.INDEX_BITS
        elif port == CRTC_DATA_PORT:
            self.crtc[self._crtc_index] = value
        elif port == ATTRIBUTE_PORT:
            if self._attribute_wants_data:
                self.attributes[self._attribute_index] = value
            else:
                self._attribute_index = value & modes.INDEX_BITS
            self._attribute_wants_data = not self._attribute_wants_data
        elif port == SEQUENCER_INDEX_PORT:
            self._sequencer_index = value & modes.INDEX_BITS
        elif port == SEQUENCER_DATA_PORT:
            if self._sequencer_index == modes.MAP_MASK:
                self._select_planes(value)
            self._sequencer[self._sequencer_index] = value
        elif port == GRAPHICS_INDEX_PORT:
            self._graphics_index = value & modes.INDEX_BITS
        elif port == GRAPHICS_DATA_PORT:
            self._graphics[self._graphics_index] = value
        elif port == MISCELLANEOUS_PORT:
            self._miscellaneous = value

    def _select_planes(self, mask: i64) -> None:
        end = FONT_MEMORY + GLYPH_COUNT * GLYPH_STRIDE
        was_font = self._sequencer[modes.MAP_MASK] == modes.FONT_PLANE
        if mask == modes.FONT_PLANE and not was_font:
            self._ram[FONT_MEMORY:end] = self._font_plane()
        elif mask != modes.FONT_PLANE and was_font:
            self._font_hex = self._ram[FONT_MEMORY:end].hex()

    def _font_plane(self) -> bytearray:
        if self._font_hex:
            return bytearray.fromhex(self._font_hex)
        height, start = self._rom_height, linear(rom_font(self._rom_height))
        glyphs = bytes(self._ram[start : start + GLYPH_COUNT * height])
        return _with_glyphs(bytearray(GLYPH_COUNT * GLYPH_STRIDE), 0, glyphs, height)

    def _is_wide(self) -> bool:
        return self.crtc[modes.LAST_COLUMN] == COLUMNS // 2 - 1

    def _font(self) -> bytes:
        if not self._font_hex:
            return b""
        plane, height = bytes.fromhex(self._font_hex), self.cell_height()
        return b"".join([plane[at : at + height] for at in range(0, len(plane), GLYPH_STRIDE)])

    def _crtc_word(self, high_register: int) -> int:
        return self.crtc[high_register] << 8 | self.crtc[high_register + 1]

    def _cursor(self, rows: int) -> Cursor | None:
        start = self.crtc[modes.CURSOR_START]
        first, last = start & modes.LINE_BITS, self.crtc[modes.CURSOR_END] & modes.LINE_BITS
        cell = self._crtc_word(modes.CURSOR_HIGH) - self._crtc_word(modes.START_HIGH)
        row, column = divmod(cell * 2 if self._is_wide() else cell, COLUMNS)
        if start & modes.CURSOR_HIDDEN or first > last or not 0 <= row < rows:
            return None
        return Cursor(column, row, first, last)

    def _dots(self) -> int:
        return int(self._clock.now) * _DOT_HZ * CLOCK_HZ_DENOMINATOR // CLOCK_HZ_NUMERATOR

    def _visible_lines(self) -> int:
        return 350 if self._rom_height == 14 else 400

    def _beam_status(self) -> i64:
        line, dot = divmod(self._dots() % (_LINE_DOTS * _FRAME_LINES), _LINE_DOTS)
        visible = self._visible_lines()
        if 0 <= line - _RETRACE_STARTS[visible] < _RETRACE_LINES:
            return BLANKING | VERTICAL_RETRACE
        return BLANKING if line >= visible or dot >= _VISIBLE_DOTS else 0

    def _counted_status(self) -> i64:
        self._status_reads = (self._status_reads + 1) % _READS_PER_FRAME
        if self._status_reads == _READS_PER_FRAME - 1:
            return BLANKING | VERTICAL_RETRACE
        return self._status_reads & BLANKING
