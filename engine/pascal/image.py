"""Reads and writes the data segment as Turbo Pascal does: offsets wrap, and stores truncate."""

from typing import Final, final

from mypy_extensions import i64

from engine.layout.offsets import DATA, DATA_SEGMENT
from engine.pascal.work import UNTIMED, Work
from hw.ram import RAM_BYTES, far, read_far, write_far

_SHORT_COPY: Final = 24


def quotient(value: i64, divisor: i64) -> i64:
    """Pascal's div, which rounds toward zero."""
    if value >= 0 and divisor > 0:
        return value // divisor
    magnitude = abs(value) // abs(divisor)
    return magnitude if (value < 0) == (divisor < 0) else -magnitude


def remainder(value: i64, divisor: i64) -> i64:
    """Pascal's mod, which has the sign of the value."""
    if value >= 0 and divisor > 0:
        return value % divisor
    return value - quotient(value, divisor) * divisor


def sign(value: i64) -> i64:
    return 1 if value > 0 else -1 if value < 0 else 0


def upper(character: i64) -> i64:
    return character - 32 if 97 <= character <= 122 else character


@final
class Image:
    def __init__(self, ram: bytearray, work: Work = UNTIMED) -> None:
        # The compiled build counts on this size, which cannot change while a view is held.
        if len(ram) != RAM_BYTES:
            raise ValueError("an image needs the whole of memory")
        self._view: Final = memoryview(ram)
        self.ram: Final = ram
        self.work: Final = work
        """Where the views and drivers of this image count their tasks."""
        self.tampered = False
        """Set by a write that may have landed anywhere. Until the next game tick, nothing
        remembered about the image can be trusted."""

    def byte(self, offset: i64) -> i64:
        return self.ram[DATA + (offset & 0xFFFF)]

    def set_byte(self, offset: i64, value: i64) -> None:
        self.ram[DATA + (offset & 0xFFFF)] = value & 0xFF

    def flag(self, offset: i64) -> bool:
        value: i64 = self.ram[DATA + (offset & 0xFFFF)]
        return value != 0

    def set_flag(self, offset: i64, value: bool) -> None:
        self.ram[DATA + (offset & 0xFFFF)] = 1 if value else 0

    # Uncompiled, CPython multiplies and adds faster than it shifts and ors.
    def word(self, offset: i64) -> i64:
        address = DATA + (offset & 0xFFFF)
        high: i64 = self.ram[address + 1]
        low: i64 = self.ram[address]
        return high * 0x100 + low

    def integer(self, offset: i64) -> i64:
        address = DATA + (offset & 0xFFFF)
        high: i64 = self.ram[address + 1]
        low: i64 = self.ram[address]
        return (high - 0x100 if high > 0x7F else high) * 0x100 + low

    def set_word(self, offset: i64, value: i64) -> None:
        ram, address = self.ram, DATA + (offset & 0xFFFF)
        ram[address + 1] = value >> 8 & 0xFF
        ram[address] = value & 0xFF

    def add(self, offset: i64, amount: i64) -> None:
        self.set_word(offset, self.word(offset) + amount)

    def long(self, offset: i64) -> i64:
        low_word, high_word = DATA + (offset & 0xFFFF), DATA + (offset + 2 & 0xFFFF)
        fourth: i64 = self.ram[high_word + 1]
        third: i64 = self.ram[high_word]
        second: i64 = self.ram[low_word + 1]
        first: i64 = self.ram[low_word]
        return ((fourth * 0x100 + third) * 0x100 + second) * 0x100 + first

    def set_long(self, offset: i64, value: i64) -> None:
        self.set_word(offset, value)
        self.set_word(offset + 2, value >> 16)

    def count_until(self, value: i64, offset: i64, stride: i64, most: i64) -> i64:
        """How many bytes, a stride apart, come before one with that value; with none, `most`."""
        for count in range(most):
            byte: i64 = self.ram[DATA + (offset + count * stride & 0xFFFF)]
            if byte == value:
                return count
        return most

    def block(self, offset: i64, count: i64) -> bytes:
        return read_far(self.ram, far(DATA_SEGMENT, offset), count)

    def set_block(self, offset: i64, data: bytes) -> None:
        write_far(self.ram, far(DATA_SEGMENT, offset), data)

    def text(self, offset: i64) -> bytes:
        """As many bytes as the length byte claims, even past the string's capacity."""
        return self.block(offset + 1, self.byte(offset))

    def set_text(self, offset: i64, capacity: i64, text: bytes) -> None:
        """Quirk 49: what lay beyond the new length stays."""
        length: i64 = len(text)
        if length > capacity:
            length = capacity
        self.set_byte(offset, length)
        if length > _SHORT_COPY:
            self.set_block(offset + 1, text[:length])
            return
        for place in range(length):
            self.ram[DATA + (offset + 1 + place & 0xFFFF)] = text[place]

    def text_is(self, offset: i64, text: bytes) -> bool:
        length: i64 = len(text)
        if self.byte(offset) != length:
            return False
        for place in range(length):  # noqa: SIM110
            if self.byte(offset + 1 + place) != text[place]:
                return False
        return True
