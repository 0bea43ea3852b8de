"""Tells ZZT 3.2 from other programs by its code as loaded, whatever the file looks like.

Games shipped it unpacked, packed again, padded, and patched in its strings and tables. None of
that moves a routine, and the original core needs only that every routine is where it was.
"""

import re
import struct
from enum import Enum
from functools import lru_cache
from hashlib import sha256
from typing import Final

from dos.bios.faults import Crash, ProgramExit, Unsupported
from dos.kernel.drive import Drive
from dos.kernel.loader import load_program
from dos.kernel.system import LOAD_SEGMENT, System
from engine.layout import routines

_RELEASED_FILE_SHA256: Final = "6a7f8d7f60f33f43ca4b008c02ae436cb4025da259b5c73947580f6ddf06fadb"
_IMAGE_SHA256: Final = "db8a18e9c98305bd85aec63fceac4b1a7d631c9ca02b5afea921660ca7e76c68"
_ROUTINE_PLACES_SHA256: Final = "c2c62d575ee6b697647322ee28e772f6b4a6c916522ab8760df39a287fd73f4a"

# Each of the game's 222 routines opens with this far call, to Turbo Pascal's stack check.
_STACK_CHECK: Final = re.compile(re.escape(b"\x9a" + struct.pack("<I", routines.STACK_CHECK)))
_UNPACKING_BLOCKS: Final = 1 << 22
"""Unpacking the released file takes under a tenth of this."""


class Build(Enum):
    RELEASED = "ZZT 3.2"
    """The released code, packed or not."""
    PATCHED = "a patched ZZT 3.2"
    OTHER = "not ZZT 3.2"


@lru_cache(maxsize=8)
def build_of(program: bytes) -> Build:
    if sha256(program).hexdigest() == _RELEASED_FILE_SHA256:
        return Build.RELEASED
    image = loaded_image(program)
    if sha256(image).hexdigest() == _IMAGE_SHA256:
        return Build.RELEASED
    places = [call.start() for call in _STACK_CHECK.finditer(image)]
    is_laid_out_alike = sha256(repr(places).encode()).hexdigest() == _ROUTINE_PLACES_SHA256
    return Build.PATCHED if is_laid_out_alike else Build.OTHER


def loaded_image(program: bytes) -> bytes:
    """What lies where 3.2 has its code and constants, when the program first calls DOS.

    Empty if it does not get that far, or has its data somewhere else than 3.2 does.
    """
    from dos.x86.processor import Processor
    from dos.x86.unicorn_cpu import UnicornCpu

    system = System(Drive({}))
    ram = system.machine.ram
    try:
        entry = load_program(ram, "ZZT.EXE", program, "")
        processor = Processor(system, entry, UnicornCpu(ram, counts_instructions=False))
        processor.emulator.run(_UNPACKING_BLOCKS)
    except (Crash, Unsupported, ProgramExit):
        return b""
    if processor.registers.ds << 4 != routines.CONSTANTS.start:
        return b""
    return bytes(ram[LOAD_SEGMENT << 4 : routines.CONSTANTS.stop])
