"""Chooses the unpacker by the number of a member's method."""

from typing import Final

from zztick.formats.old_zip.implode import explode
from zztick.formats.old_zip.reduce import expand
from zztick.formats.old_zip.shrink import unshrink

SHRINK: Final = 1
REDUCE: Final = (2, 3, 4, 5)
"""By compression factor, from 1 to 4."""
IMPLODE: Final = 6
METHODS: Final = (SHRINK, *REDUCE, IMPLODE)
MAX_BYTES: Final = 1 << 20
"""These unpackers are slow, and DOS could not load a larger world."""


def unpack(packed: bytes, size: int, method: int, flags: int) -> bytes:
    if method == SHRINK:
        return unshrink(packed, size)
    if method == IMPLODE:
        return explode(packed, size, flags)
    return expand(packed, size, 1 + REDUCE.index(method))
