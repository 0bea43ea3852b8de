"""A tiny fork and a font loader. `python -m tests.support.fork` assembles them, with nasm."""

import struct
from pathlib import Path

FOLDER = Path(__file__).parent
PROGRAMS = {path.stem: bytes.fromhex(path.read_text()) for path in FOLDER.glob("*.hex")}


def as_exe(com):
    """With a header that starts it as a .COM program is started: CS and SS are the PSP."""
    pages, last = divmod(32 + len(com) + 511, 512)
    fields = ((last + 1) % 512, pages, 0, 2, 0x1000, 0xFFFF, 0xFFF0, 0xFFFE, 0, 0x100, 0xFFF0, 0x1C)
    return (b"MZ" + struct.pack("<12H", *fields)).ljust(32, b"\0") + com
