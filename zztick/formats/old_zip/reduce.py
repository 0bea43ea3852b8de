"""Reduce: back references, in bytes that are each coded by the byte before them."""

from collections.abc import Iterator
from typing import Final

from zztick.formats.old_zip.bits import BitReader

ESCAPE: Final = 0x90
SHORTEST: Final = 3

_WINDOW_BYTES: Final = 4096


def expand(packed: bytes, size: int, factor: int) -> bytes:
    """The factor is how many bits of a reference's first byte belong to its distance."""
    stream, length_limit = _decoded(BitReader(packed)), 0x100 >> factor
    # A reference to before the start finds zeros.
    data, end = bytearray(_WINDOW_BYTES), _WINDOW_BYTES + size
    while len(data) < end:
        byte = next(stream)
        if byte != ESCAPE or not (first := next(stream)):
            data.append(byte)
            continue
        high, length = divmod(first, length_limit)
        length += SHORTEST + (next(stream) if length == length_limit - 1 else 0)
        distance = 1 + (high << 8 | next(stream))
        for _ in range(length):
            data.append(data[-distance])
    return bytes(data[_WINDOW_BYTES:end])


def _decoded(bits: BitReader) -> Iterator[int]:
    """The data starts with each byte's likely followers, from byte 255 down."""
    followers = [[bits.take(8) for _ in range(bits.take(6))] for _ in range(256)][::-1]
    byte = 0
    while True:
        likely = followers[byte]
        if not likely or bits.take(1):
            byte = bits.take(8)
        elif (index := bits.take(max((len(likely) - 1).bit_length(), 1))) < len(likely):
            byte = likely[index]
        else:
            raise ValueError("no such follower")
        yield byte
