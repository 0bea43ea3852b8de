"""Loads an MZ executable or a .COM program, and builds its PSP.

Reference: Ralf Brown's Interrupt List, INT 21h functions 4Bh (the header) and 26h (the PSP).
"""

import struct
from typing import Final, NamedTuple

from dos.bios.faults import Unsupported
from dos.kernel.memory_blocks import ENVIRONMENT_SEGMENT
from dos.kernel.system import LOAD_SEGMENT, PSP_SEGMENT
from hw.ram import CONVENTIONAL_END, SEGMENT_BYTES, far, linear, read_word, write_word

PSP: Final = PSP_SEGMENT << 4
DEFAULT_DTA: Final = far(PSP_SEGMENT, 0x80)

_MEMORY_TOP: Final = 0x02
_ENVIRONMENT: Final = 0x2C
_COMMAND_LINE: Final = 0x80
_MAX_COMMAND_LINE: Final = 126
_INT_20H: Final = b"\xcd\x20"
_PSP_BYTES: Final = 0x100
_PAGE_BYTES: Final = 512
_HEADER: Final = struct.Struct("<2s13H")


class EntryPoint(NamedTuple):
    code: int
    stack: int


def load_program(ram: bytearray, name: str, program: bytes, command_line: str) -> EntryPoint:
    """Places the program after the PSP, and returns far pointers to its start and its stack."""
    _build_psp(ram, name, command_line)
    if program[:2] in (b"MZ", b"ZM"):
        return _load_exe(ram, program)
    if not program:
        raise Unsupported("an empty program")
    if len(program) > SEGMENT_BYTES - _PSP_BYTES - 2:
        raise Unsupported("a program that has no MZ header and is too long for a .COM file")
    _place(ram, program, 0)
    return EntryPoint(far(PSP_SEGMENT, _PSP_BYTES), far(PSP_SEGMENT, -2))


def _build_psp(ram: bytearray, name: str, command_line: str) -> None:
    environment = b"PATH=C:\\\0\0\x01\0C:\\" + name.encode("latin-1") + b"\0"
    start = ENVIRONMENT_SEGMENT << 4
    ram[start : start + len(environment)] = environment
    ram[PSP : PSP + len(_INT_20H)] = _INT_20H
    write_word(ram, PSP + _MEMORY_TOP, CONVENTIONAL_END >> 4)
    write_word(ram, PSP + _ENVIRONMENT, ENVIRONMENT_SEGMENT)
    tail = f" {command_line}".rstrip().encode("latin-1")[:_MAX_COMMAND_LINE]
    ram[PSP + _COMMAND_LINE : PSP + _COMMAND_LINE + len(tail) + 2] = b"%c%s\r" % (len(tail), tail)


def _load_exe(ram: bytearray, program: bytes) -> EntryPoint:
    fields = _HEADER.unpack_from(program.ljust(_HEADER.size, b"\0"))
    _, last_page, pages, fixups, header, extra, _, ss, sp, _, ip, cs, table, _ = fields
    # Linkers were careless about the length of the last page.
    if len(program) < max(_HEADER.size, table + 4 * fixups, (pages - 1) * _PAGE_BYTES):
        raise Unsupported("an executable that is cut off")
    _place(ram, program[header * 16 : pages * _PAGE_BYTES - (-last_page % _PAGE_BYTES)], extra * 16)
    for offset, segment in struct.iter_unpack("<HH", program[table : table + 4 * fixups]):
        address = linear(far(LOAD_SEGMENT + segment & 0xFFFF, offset))
        write_word(ram, address, read_word(ram, address) + LOAD_SEGMENT)
    return EntryPoint(far(LOAD_SEGMENT + cs & 0xFFFF, ip), far(LOAD_SEGMENT + ss & 0xFFFF, sp))


def _place(ram: bytearray, image: bytes, spare_bytes: int) -> None:
    start = LOAD_SEGMENT << 4
    if start + len(image) + spare_bytes > CONVENTIONAL_END:
        raise Unsupported("a program that does not fit in 640 KiB")
    ram[start : start + len(image)] = image
