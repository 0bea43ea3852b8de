"""The 8259 interrupt controller: edge-triggered requests, mask, fixed priority and EOI.

There is one chip, as in the XT. Rotating priority, special mask mode and polling are left out.

Reference: Intel's 8259A datasheet.
"""

from typing import Final, final

from mypy_extensions import i64

from hw.bus import Device

COMMAND_PORT: Final = 0x20
MASK_PORT: Final = 0x21

TIMER_IRQ: Final = 0
KEYBOARD_IRQ: Final = 1
SPURIOUS_IRQ: Final = 7
BIOS_VECTOR_BASE: Final = 0x08

END_OF_INTERRUPT: Final = 0x20
_SPECIFIC: Final = 0x40
_ICW1: Final = 0x10
_ICW1_WANTS_ICW4: Final = 0x01
_ICW1_SINGLE: Final = 0x02
_ICW4_AUTO_EOI: Final = 0x02
_OCW3: Final = 0x08
_OCW3_SELECTS: Final = 0x02
_OCW3_IN_SERVICE: Final = 0x01
_LEVEL_BITS: Final = 0x07
_BIOS_MASK: Final = 0xB8


def _lowest_bit(bits: i64) -> i64:
    return bits & -bits


@final
class Pic(Device):
    def __init__(self) -> None:
        self.requests: i64 = 0
        self.in_service: i64 = 0
        self.mask: i64 = _BIOS_MASK
        self.vector_base: i64 = BIOS_VECTOR_BASE
        self._lines: i64 = 1 << TIMER_IRQ
        self._auto_eoi = False
        self._reads_in_service = False
        self._awaited_words: list[int] = []

    def state_fields(self) -> str:
        return (
            "requests in_service mask vector_base _lines _auto_eoi _reads_in_service _awaited_words"
        )

    def ports(self) -> list[int]:
        return [COMMAND_PORT, MASK_PORT]

    def set_line(self, irq: i64, level: bool) -> None:
        bit = 1 << irq
        if level:
            self.requests |= bit & ~self._lines
            self._lines |= bit
        else:
            self.requests &= ~bit
            self._lines &= ~bit

    def wants_service(self) -> bool:
        """The level of the INTR pin."""
        return self._deliverable() != 0

    def acknowledge(self) -> i64:
        """Returns the vector of the most urgent request, and puts that in service."""
        bit = self._deliverable()
        if bit == 0:
            return self.vector_base + SPURIOUS_IRQ
        self.requests &= ~bit
        if not self._auto_eoi:
            self.in_service |= bit
        irq: i64 = 0
        while bit >> irq != 1:
            irq += 1
        return self.vector_base + irq

    def read(self, port: i64) -> i64:
        if port == MASK_PORT:
            return self.mask
        return self.in_service if self._reads_in_service else self.requests

    def write(self, port: i64, value: i64) -> None:
        if port == MASK_PORT:
            self._write_data(value)
        elif value & _ICW1:
            self._initialise(value)
        elif value & _OCW3:
            if value & _OCW3_SELECTS:
                self._reads_in_service = value & _OCW3_IN_SERVICE != 0
        elif value & END_OF_INTERRUPT:
            named = 1 << (value & _LEVEL_BITS)
            self.in_service &= ~(named if value & _SPECIFIC else _lowest_bit(self.in_service))

    def _deliverable(self) -> i64:
        more_urgent = _lowest_bit(self.in_service) - 1
        return _lowest_bit(self.requests & ~self.mask & more_urgent)

    def _initialise(self, icw1: i64) -> None:
        self.mask = self.in_service = self.requests = 0
        self._auto_eoi = self._reads_in_service = False
        self._awaited_words = [2]
        if not icw1 & _ICW1_SINGLE:
            self._awaited_words.append(3)
        if icw1 & _ICW1_WANTS_ICW4:
            self._awaited_words.append(4)

    def _write_data(self, value: i64) -> None:
        if not self._awaited_words:
            self.mask = value
            return
        word = self._awaited_words.pop(0)
        if word == 2:
            self.vector_base = value & ~_LEVEL_BITS
        elif word == 4:
            self._auto_eoi = value & _ICW4_AUTO_EOI != 0
