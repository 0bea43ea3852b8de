"""Reads and changes single fields of a world file's header, and leaves every other byte alone."""

from typing import Final

from engine.layout import limits

VERSION_MARK: Final = b"\xff\xff"
"""All but the oldest worlds start with this, and then with the number of their last board."""

# Offsets from that number.
_START_BOARD: Final = 15
_NAME: Final = 27
_SAVED: Final = 262

_WORD: Final = 2


def board_count(world: bytes) -> int:
    start = _offset(world, 0)
    return int.from_bytes(world[start : start + _WORD], "little", signed=True) + 1


def with_start_board(world: bytes, board: int) -> bytes:
    return _with_bytes(world, _START_BOARD, board.to_bytes(_WORD, "little"))


def header_name(world: bytes) -> str:
    start = _offset(world, _NAME)
    length = min(int.from_bytes(world[start : start + 1]), limits.LINE_TEXT)
    return world[start + 1 : start + 1 + length].decode("latin-1")


def with_name(world: bytes, name: str) -> bytes:
    return _with_bytes(world, _NAME, bytes([len(name)]) + name.encode("latin-1"))


def without_name(world: bytes) -> bytes:
    """Also clears the stale letters after the name."""
    return _with_bytes(world, _NAME, bytes(limits.SHORT_TEXT + 1))


def without_saved_mark(world: bytes) -> bytes:
    return _with_bytes(world, _SAVED, b"\0")


def _offset(world: bytes, field: int) -> int:
    return field + (len(VERSION_MARK) if world.startswith(VERSION_MARK) else 0)


def _with_bytes(world: bytes, field: int, value: bytes) -> bytes:
    start = _offset(world, field)
    return world[:start] + value + world[start + len(value) :]
