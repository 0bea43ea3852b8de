"""A VGA in its colour text modes: text memory, cursor, status, palette, blink and font.

Graphics modes, rows past 25, 9-dot cells, scrolling within a cell and the second font are left
out. While the sequencer selects plane 2 alone, the font lies at A000h for a program to change.

Reference: the FreeVGA project's register pages.
"""

from typing import Final, final

from mypy_extensions import i64

from hw.bus import OPEN_BUS, Device
from hw.clock import CLOCK_HZ_DENOMINATOR, CLOCK_HZ_NUMERATOR, Clock
from hw.frame import CELL_BYTES, COLUMNS, ROWS, SCREEN_BYTES, Cursor, Frame
from hw.ram import far, linear

TEXT_MEMORY: Final = 0xB8000
TEXT_MEMORY_BYTES: Final = 0x8000
FONT_MEMORY: Final = 0xA0000
GLYPH_COUNT: Final = 256
GLYPH_STRIDE: Final = 32
ROM_FONT_HEIGHTS: Final = (14, 16)
DAC_COLOURS: Final = 256

ATTRIBUTE_PORT: Final = 0x3C0
ATTRIBUTE_READ_PORT: Final = 0x3C1
SEQUENCER_INDEX_PORT: Final = 0x3C4
SEQUENCER_DATA_PORT: Final = 0x3C5
DAC_READ_INDEX_PORT: Final = 0x3C7
DAC_WRITE_INDEX_PORT: Final = 0x3C8
DAC_DATA_PORT: Final = 0x3C9
CRTC_INDEX_PORT: Final = 0x3D4
CRTC_DATA_PORT: Final = 0x3D5
CGA_COLOR_PORT: Final = 0x3D9
STATUS_PORT: Final = 0x3DA

BLANKING: Final = 0x01
VERTICAL_RETRACE: Final = 0x08

LAST_COLUMN: Final = 0x01
MAX_SCAN_LINE: Final = 0x09
CURSOR_START: Final = 0x0A
CURSOR_END: Final = 0x0B
START_HIGH: Final = 0x0C
CURSOR_HIGH: Final = 0x0E
CURSOR_HIDDEN: Final = 0x20
MODE_CONTROL: Final = 0x10
BORDER: Final = 0x11
BLINK_ENABLED: Final = 0x08
MAP_MASK: Final = 0x02
FONT_PLANE: Final = 0x04

_INDEX_BITS: Final = 0x1F
_LINE_BITS: Final = 0x1F
_DAC_BITS: Final = 0x3F
_DAC_BYTES: Final = DAC_COLOURS * 3
_ROM_SEGMENT: Final = 0xC000
_ROM_FONT_BYTES: Final = 0x1000
_TEXT_PLANES: Final = 0x03
_LINE_GRAPHICS: Final = 0x04
_BIOS_PALETTE: Final = (0, 1, 2, 3, 4, 5, 0x14, 7, 0x38, 0x39, 0x3A, 0x3B, 0x3C, 0x3D, 0x3E, 0x3F)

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


def _ega_colours() -> list[int]:
    """The BIOS loads the DAC with the EGA's 64 colours, whose index bits are rgbRGB."""
    levels = [
        (index >> bit & 1) * 0x2A + (index >> bit + 3 & 1) * 0x15
        for index in range(64)
        for bit in (2, 1, 0)
    ]
    return levels + [0] * (_DAC_BYTES - len(levels))


def _with_glyphs(plane: bytearray, first: int, glyphs: bytes, height: int) -> bytearray:
    for number in range(min(len(glyphs) // height, GLYPH_COUNT - first)):
        start = (first + number) * GLYPH_STRIDE
        plane[start : start + height] = glyphs[number * height : (number + 1) * height]
    return plane


def _spread(cells: bytes) -> bytes:
    """Lays 40 columns out on 80, with a blank of the same colours after each cell."""
    places = range(0, SCREEN_BYTES // 2, CELL_BYTES)
    return b"".join([bytes([cells[at], cells[at + 1], ord(" "), cells[at + 1]]) for at in places])


@final
class VgaText(Device):
    def __init__(self, clock: Clock, ram: bytearray) -> None:
        self._clock: Final = clock
        self._ram: Final = ram
        self.follows_beam = False
        """Whether the status port goes by time. The ideal processor needs it to go by reads."""
        self.crtc: list[int] = []
        self.attributes: list[int] = []
        self.dac: list[int] = []
        self._font_hex = ""
        self._rom_height = 0
        self._map_mask: i64 = _TEXT_PLANES
        self._crtc_index: i64 = 0
        self._sequencer_index: i64 = 0
        self._attribute_index: i64 = 0
        self._attribute_wants_data = False
        self._dac_position: i64 = 0
        self._status_reads: i64 = 0
        self.reset(16)

    def state_fields(self) -> str:
        return (
            "follows_beam crtc attributes dac _font_hex _map_mask _crtc_index _sequencer_index "
            "_attribute_index _attribute_wants_data _dac_position _status_reads _rom_height"
        )

    def ports(self) -> list[int]:
        return [
            *(ATTRIBUTE_PORT, ATTRIBUTE_READ_PORT, SEQUENCER_INDEX_PORT, SEQUENCER_DATA_PORT),
            *(DAC_READ_INDEX_PORT, DAC_WRITE_INDEX_PORT, DAC_DATA_PORT),
            *(CRTC_INDEX_PORT, CRTC_DATA_PORT, STATUS_PORT),
        ]

    def reset(self, cell_height: int) -> None:
        """Loads the registers, palette and ROM font as a mode set does."""
        self.crtc = [0] * (_INDEX_BITS + 1)
        self._rom_height = cell_height
        self._map_mask = _TEXT_PLANES
        self.crtc[LAST_COLUMN] = COLUMNS - 1
        self.crtc[MAX_SCAN_LINE] = cell_height - 1
        self.crtc[CURSOR_START] = cell_height - 3
        self.crtc[CURSOR_END] = cell_height - 2
        self.attributes = list(_BIOS_PALETTE) + [0] * 16
        self.attributes[MODE_CONTROL] = BLINK_ENABLED | _LINE_GRAPHICS
        self.dac = _ega_colours()
        self._font_hex = ""

    def cell_height(self) -> int:
        return (self.crtc[MAX_SCAN_LINE] & _LINE_BITS) + 1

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
        dots += edge - dots % _LINE_DOTS
        return -(-dots * CLOCK_HZ_NUMERATOR // (_DOT_HZ * CLOCK_HZ_DENOMINATOR))

    def frame(self) -> Frame:
        start = TEXT_MEMORY + self._crtc_word(START_HIGH) * CELL_BYTES % TEXT_MEMORY_BYTES
        frames = self._dots() // (_LINE_DOTS * _FRAME_LINES)
        end, wide = min(start + SCREEN_BYTES, TEXT_MEMORY + TEXT_MEMORY_BYTES), self._is_wide()
        wrapped = self._ram[TEXT_MEMORY : TEXT_MEMORY + start + SCREEN_BYTES - end]
        cells = bytes(self._ram[start:end] + wrapped)
        return Frame(
            _spread(cells) if wide else cells,
            self._font(),
            self.cell_height(),
            tuple([self._colour(entry) for entry in self.attributes[:16]]),
            self.attributes[MODE_CONTROL] & BLINK_ENABLED != 0,
            frames // _BLINK_FRAMES % 2 == 0,
            self._cursor() if frames // _CURSOR_FRAMES % 2 == 0 else None,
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
        if port == DAC_DATA_PORT:
            return self.dac[self._next_dac_position()]
        if port == SEQUENCER_DATA_PORT and self._sequencer_index == MAP_MASK:
            return self._map_mask
        return OPEN_BUS

    def write(self, port: i64, value: i64) -> None:
        if port == CRTC_INDEX_PORT:
            self._crtc_index = value & _INDEX_BITS
        elif port == CRTC_DATA_PORT:
            self.crtc[self._crtc_index] = value
        elif port == ATTRIBUTE_PORT:
            if self._attribute_wants_data:
                self.attributes[self._attribute_index] = value
            else:
                self._attribute_index = value & _INDEX_BITS
            self._attribute_wants_data = not self._attribute_wants_data
        elif port == DAC_READ_INDEX_PORT or port == DAC_WRITE_INDEX_PORT:
            self._dac_position = value * 3
        elif port == DAC_DATA_PORT:
            self.dac[self._next_dac_position()] = value & _DAC_BITS
        elif port == SEQUENCER_INDEX_PORT:
            self._sequencer_index = value
        elif port == SEQUENCER_DATA_PORT and self._sequencer_index == MAP_MASK:
            self._select_planes(value)

    def _select_planes(self, mask: i64) -> None:
        end = FONT_MEMORY + GLYPH_COUNT * GLYPH_STRIDE
        if mask == FONT_PLANE and self._map_mask != FONT_PLANE:
            self._ram[FONT_MEMORY:end] = self._font_plane()
        elif mask != FONT_PLANE and self._map_mask == FONT_PLANE:
            self._font_hex = self._ram[FONT_MEMORY:end].hex()
        self._map_mask = mask

    def _font_plane(self) -> bytearray:
        if self._font_hex:
            return bytearray.fromhex(self._font_hex)
        height, start = self._rom_height, linear(rom_font(self._rom_height))
        glyphs = bytes(self._ram[start : start + GLYPH_COUNT * height])
        return _with_glyphs(bytearray(GLYPH_COUNT * GLYPH_STRIDE), 0, glyphs, height)

    def _is_wide(self) -> bool:
        return self.crtc[LAST_COLUMN] == COLUMNS // 2 - 1

    def _font(self) -> bytes:
        if not self._font_hex:
            return b""
        plane, height = bytes.fromhex(self._font_hex), self.cell_height()
        return b"".join([plane[at : at + height] for at in range(0, len(plane), GLYPH_STRIDE)])

    def _next_dac_position(self) -> i64:
        position = self._dac_position
        self._dac_position = (position + 1) % _DAC_BYTES
        return position

    def _colour(self, entry: int) -> tuple[int, int, int]:
        at = (entry & _DAC_BITS) * 3
        red, green, blue = [level << 2 | level >> 4 for level in self.dac[at : at + 3]]
        return red, green, blue

    def _crtc_word(self, high_register: int) -> int:
        return self.crtc[high_register] << 8 | self.crtc[high_register + 1]

    def _cursor(self) -> Cursor | None:
        first, last = self.crtc[CURSOR_START] & _LINE_BITS, self.crtc[CURSOR_END] & _LINE_BITS
        cell = self._crtc_word(CURSOR_HIGH) - self._crtc_word(START_HIGH)
        row, column = divmod(cell * 2 if self._is_wide() else cell, COLUMNS)
        if self.crtc[CURSOR_START] & CURSOR_HIDDEN or first > last or not 0 <= row < ROWS:
            return None
        return Cursor(column, row, first, last)

    def _dots(self) -> int:
        return int(self._clock.now) * _DOT_HZ * CLOCK_HZ_DENOMINATOR // CLOCK_HZ_NUMERATOR

    def _beam_status(self) -> i64:
        line, dot = divmod(self._dots() % (_LINE_DOTS * _FRAME_LINES), _LINE_DOTS)
        visible = self._rom_height * ROWS
        if 0 <= line - _RETRACE_STARTS[visible] < _RETRACE_LINES:
            return BLANKING | VERTICAL_RETRACE
        return BLANKING if line >= visible or dot >= _VISIBLE_DOTS else 0

    def _counted_status(self) -> i64:
        self._status_reads = (self._status_reads + 1) % _READS_PER_FRAME
        if self._status_reads == _READS_PER_FRAME - 1:
            return BLANKING | VERTICAL_RETRACE
        return self._status_reads & BLANKING
