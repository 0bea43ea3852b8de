"""The BIOS's keyboard, clock and equipment services, as an x86 program calls them.

Reference: Ralf Brown's Interrupt List, INT 11h, 12h, 15h, 16h and 1Ah.
"""

from typing import Final

from dos.bios import data_area as data
from dos.bios.faults import KeyNeeded, Unsupported
from dos.kernel.system import System
from dos.x86.idle import Polls
from dos.x86.registers import CARRY, ZERO, Registers
from hw.ram import read_word

EQUIPMENT_VECTOR: Final = 0x11
MEMORY_SIZE_VECTOR: Final = 0x12
SYSTEM_VECTOR: Final = 0x15
KEY_VECTOR: Final = 0x16
CLOCK_VECTOR: Final = 0x1A

_ENHANCED_KEYBOARD: Final = 0x10
_NOT_SUPPORTED: Final = 0x86


class BiosCalls:
    def __init__(self, system: System, registers: Registers, polls: Polls) -> None:
        self._machine = system.machine
        self._bios = system.bios
        self._registers = registers
        self._polls = polls
        self.handlers = {
            EQUIPMENT_VECTOR: lambda: self._answer_word(data.EQUIPMENT),
            MEMORY_SIZE_VECTOR: lambda: self._answer_word(data.MEMORY_KB),
            SYSTEM_VECTOR: self._system,
            KEY_VECTOR: self._keys,
            CLOCK_VECTOR: self._clock,
        }

    def _answer_word(self, address: int) -> None:
        self._registers.ax = read_word(self._machine.ram, address)

    def _system(self) -> None:
        """As on an XT, whose BIOS answers that it has none of these services."""
        self._registers.ah = _NOT_SUPPORTED
        self._registers.set_flag(CARRY, True)

    def _keys(self) -> None:
        r, bios = self._registers, self._bios
        is_enhanced = r.ah & _ENHANCED_KEYBOARD
        if r.ah <= 0x01:
            bios.drop_enhanced_keys()
        peek = bios.peek_enhanced_key if is_enhanced else bios.peek_key
        match r.ah & ~_ENHANCED_KEYBOARD:
            case 0x00:
                if not bios.has_key():
                    raise KeyNeeded
                r.ax = peek()
                bios.take_key()
            case 0x01:
                has_key = bios.has_key()
                r.set_flag(ZERO, not has_key)
                if has_key:
                    r.ax = peek()
                self._polls.note()
            case 0x02:
                r.al = bios.shift_flags()
                if is_enhanced:
                    r.ah = bios.held_keys()
                self._polls.note()
            case 0x03:
                self._machine.keyboard.set_typematic((r.bh & 3) << 5 | r.bl & 0x1F)
            case 0x05:
                r.al = not bios.put_key(r.cx)
            case _:
                raise Unsupported(f"INT 16h AH={r.ah:02X}h")

    def _clock(self) -> None:
        r, bios = self._registers, self._bios
        match r.ah:
            case 0x00:
                r.cx, r.dx, r.al = bios.ticks() >> 16, bios.ticks(), bios.take_midnights()
                self._polls.note()
            case 0x01:
                bios.set_ticks(r.cx << 16 | r.dx)
            case 0x02 | 0x04:
                # The carry says that there is no battery clock.
                r.set_flag(CARRY, True)
            case _:
                raise Unsupported(f"INT 1Ah AH={r.ah:02X}h")
