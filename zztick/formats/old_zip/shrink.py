"""Shrink: LZW, with orders in the stream to widen the codes and to free the unused ones."""

from typing import Final

from zztick.formats.old_zip.bits import BitReader

ORDER: Final = 256
WIDEN: Final = 1
FREE_LEAVES: Final = 2
WIDTHS: Final = range(9, 14)
STRING_CODES: Final = range(ORDER + 1, 1 << WIDTHS[-1])

# A packer frees codes when it has run out. Data that does so far more often would only waste time.
_BYTES_A_FREEING: Final = 512


def unshrink(packed: bytes, size: int) -> bytes:
    bits, strings, data = BitReader(packed), _Strings(), bytearray()
    width, freeings = WIDTHS[0], 0
    while len(data) < size:
        code = bits.take(width)
        if code != ORDER:
            data += strings.read(code)
        elif (order := bits.take(width)) == WIDEN and width < WIDTHS[-1]:
            width += 1
        elif order == FREE_LEAVES and freeings <= len(data) // _BYTES_A_FREEING:
            freeings += 1
            strings.free_leaves()
        else:
            raise ValueError("no such order")
    return bytes(data[:size])


class _Strings:
    """Each code above ORDER stands for another code's string and one more byte."""

    def __init__(self) -> None:
        self._entries: dict[int, tuple[int, int]] = {}
        self._free = list(reversed(STRING_CODES))
        self._previous: tuple[int, int] | None = None
        """The last code that was read, and its first byte."""

    def read(self, code: int) -> bytearray:
        """Also gives the lowest free code to the previous string with this one's first byte."""
        if self._previous and self._free:
            # The new code may be needed at once. Then both strings start with the same byte.
            new = self._free.pop()
            self._entries[new] = self._previous
            string = self._spell(code)
            self._entries[new] = self._previous[0], string[0]
        else:
            string = self._spell(code)
        self._previous = code, string[0]
        return string

    def free_leaves(self) -> None:
        prefixes = {prefix for prefix, _ in self._entries.values()}
        self._entries = {code: entry for code, entry in self._entries.items() if code in prefixes}
        self._free = [code for code in reversed(STRING_CODES) if code not in self._entries]

    def _spell(self, code: int) -> bytearray:
        backwards = bytearray()
        while code > ORDER:
            if code not in self._entries or len(backwards) > len(STRING_CODES):
                raise ValueError("no such code")
            code, byte = self._entries[code]
            backwards.append(byte)
        backwards.append(code)
        return backwards[::-1]
