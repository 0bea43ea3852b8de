"""Finds the text window that ZZT 3.2 is showing. Its record is a local variable, on the stack."""

from collections.abc import Iterator
from typing import Final

from dos.x86.registers import Registers
from engine.layout import limits
from hw.ram import far, linear, read_long, read_word
from zztick.cores.original import addresses

# For each routine, how far above BP its argument lies that points to the record.
_RECORD_ARGUMENTS: Final = {addresses.OPEN_WINDOW: 6, addresses.READ_WINDOW: 10}
_RETURN_ADDRESS: Final = 2
_FAR_CALL: Final = b"\x9a"
_PUSH_CS_AND_CALL: Final = b"\x0e\xe8"

# The record.
_LINE_COUNT: Final = 1
_POSITION: Final = 3
_LINES: Final = 5
_MOST_LINES: Final = 1024
_TITLE: Final = _LINES + _MOST_LINES * 4 + limits.SHORT_TEXT + 1


def find_window(ram: bytearray, registers: Registers) -> tuple[bytes, list[int], int] | None:
    """Its title, the pointers to its lines, and the number of the line between the arrows."""
    for frame in _frames(ram, registers):
        routine = _routine_called(ram, read_long(ram, frame + _RETURN_ADDRESS))
        if routine in _RECORD_ARGUMENTS:
            record = linear(read_long(ram, frame + _RECORD_ARGUMENTS[routine]))
            count, title = read_word(ram, record + _LINE_COUNT), record + _TITLE
            lines = [
                read_long(ram, record + _LINES + n * 4) for n in range(min(count, _MOST_LINES))
            ]
            position = read_word(ram, record + _POSITION)
            return bytes(ram[title + 1 : title + 1 + ram[title]]), lines, position
    return None


def _frames(ram: bytearray, registers: Registers) -> Iterator[int]:
    """From the innermost routine outwards. Each has saved its caller's BP where its own points."""
    below, bp = -1, registers.bp
    while bp > below:
        frame = linear(far(registers.ss, bp))
        yield frame
        below, bp = bp, read_word(ram, frame)


def _routine_called(ram: bytearray, return_address: int) -> int:
    """Read from the call before that address. Within a unit, Pascal pushes CS and calls near."""
    end = linear(return_address)
    if ram[end - 5 : end - 4] == _FAR_CALL:
        return read_long(ram, end - 4)
    if ram[end - 4 : end - 2] == _PUSH_CS_AND_CALL:
        return far(return_address >> 16, return_address + read_word(ram, end - 2))
    return 0
