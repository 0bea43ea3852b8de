"""Packed data as a stream of bits, the lowest of each byte first."""


class BitReader:
    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data)
        self._held = self._count = 0

    def take(self, count: int) -> int:
        while self._count < count:
            if (byte := next(self._bytes, None)) is None:
                raise EOFError
            self._held |= byte << self._count
            self._count += 8
        self._held, value = divmod(self._held, 1 << count)
        self._count -= count
        return value
