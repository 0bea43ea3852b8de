"""Takes off the locks with which authors keep their worlds out of the original's editor."""

from typing import Final

from engine.editor.load_save import LOCK_FLAG
from zztick.worlds.header import board_count, without_flag, without_saved_mark
from zztick.worlds.model import HEADER_BYTES, split_boards

_LINK_MARK: Final = b"!"
_NAME_AT: Final = 3
"""In a packed board, after its size and the name's length."""


def unlocked(world: bytes) -> bytes:
    """Every other byte stays. A board name's ! becomes ?, so the list of boards has no links."""
    if len(world) < HEADER_BYTES:
        return world
    data, start = bytearray(without_saved_mark(without_flag(world, LOCK_FLAG))), HEADER_BYTES
    for board in split_boards(world, board_count(world)):
        if board.startswith(_LINK_MARK, _NAME_AT) and board[_NAME_AT - 1]:
            data[start + _NAME_AT] = ord("?")
        start += len(board)
    return bytes(data)
