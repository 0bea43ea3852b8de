"""BIOS services and the mouse driver, as an x86 program calls them: through registers."""

from typing import Final

from dos import bios_data as data
from dos.faults import Unsupported
from dos.registers import ZERO, Registers
from dos.system import System
from hw.frame import COLUMNS, ROWS
from hw.ram import read_word

VIDEO_VECTOR: Final = 0x10
EQUIPMENT_VECTOR: Final = 0x11
MEMORY_SIZE_VECTOR: Final = 0x12
KEY_VECTOR: Final = 0x16
CLOCK_VECTOR: Final = 0x1A
MOUSE_VECTOR: Final = 0x33

_ENHANCED_KEYBOARD: Final = 0x10


class KeyNeeded(Exception):
    """The call cannot finish until a key comes, and is to be made again after a wait."""


class BiosCalls:
    def __init__(self, system: System, registers: Registers) -> None:
        self._system = system
        self._registers = registers
        self.empty_peeks = 0
        """How often the program has looked for a key in vain; its host resets this."""
        self.handlers = {
            VIDEO_VECTOR: self._video,
            EQUIPMENT_VECTOR: lambda: self._answer_word(data.EQUIPMENT),
            MEMORY_SIZE_VECTOR: lambda: self._answer_word(data.MEMORY_KB),
            KEY_VECTOR: self._keys,
            CLOCK_VECTOR: self._clock,
            MOUSE_VECTOR: self._mouse,
        }

    def _answer_word(self, address: int) -> None:
        self._registers.ax = read_word(self._system.machine.ram, address)

    def _video(self) -> None:
        r, video, ram = self._registers, self._system.video, self._system.machine.ram
        match divmod(r.ax, 256):
            case 0x00, mode:
                video.set_mode(mode)
            case 0x01, _:
                video.set_cursor_shape(r.cx)
            case 0x02, _:
                video.move_cursor(r.dl, r.dx >> 8)
            case 0x03, _:
                r.cx, r.dx = video.cursor_shape(), read_word(ram, data.CURSOR_POSITION)
            case 0x06, lines:
                video.scroll(lines, r.bh, r.cx, r.dx)
            case 0x07, lines:
                video.scroll(-lines, r.bh, r.cx, r.dx)
            case 0x08, _:
                r.ax = video.read_cell()
            case 0x09, character:
                video.write_cells(character, r.bl, r.cx)
            case 0x0A, character:
                video.write_cells(character, None, r.cx)
            case 0x0E, character:
                video.teletype(bytes([character]))
            case 0x0F, _:
                r.ax, r.bh = COLUMNS << 8 | ram[data.VIDEO_MODE], 0
            case 0x11, 0x30:
                r.cx, r.dl = ram[data.CELL_HEIGHT], ROWS - 1
            case 0x12, lines if r.bl == 0x30:
                video.select_400_lines(lines == 2)
                r.al = 0x12
            case _:
                raise Unsupported(f"INT 10h AX={r.ax:04X}h")

    def _keys(self) -> None:
        r, bios = self._registers, self._system.bios
        match r.ah & ~_ENHANCED_KEYBOARD:
            case 0x00:
                if not bios.has_key():
                    raise KeyNeeded
                r.ax = bios.take_key()
            case 0x01:
                r.set_flag(ZERO, not bios.has_key())
                if bios.has_key():
                    r.ax = bios.peek_key()
                else:
                    self.empty_peeks += 1
            case 0x02:
                r.al = bios.shift_flags()
            case _:
                raise Unsupported(f"INT 16h AH={r.ah:02X}h")

    def _clock(self) -> None:
        r, bios = self._registers, self._system.bios
        match r.ah:
            case 0x00:
                r.cx, r.dx, r.al = bios.ticks() >> 16, bios.ticks(), bios.take_midnights()
            case 0x01:
                bios.set_ticks(r.cx << 16 | r.dx)
            case _:
                raise Unsupported(f"INT 1Ah AH={r.ah:02X}h")

    def _mouse(self) -> None:
        r, mouse = self._registers, self._system.machine.mouse
        match r.ax:
            case 0x00:
                r.ax, r.bx = 0xFFFF, 2
            case 0x03:
                r.bx, r.cx, r.dx = mouse.buttons, 0, 0
            case 0x0B:
                r.cx, r.dx = mouse.take_motion()
            case _:
                raise Unsupported(f"INT 33h AX={r.ax:04X}h")
