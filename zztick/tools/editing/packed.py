"""The world in the editor as the bytes of a file, and what counts as a change to it."""

from contextlib import suppress
from functools import lru_cache
from typing import Final

from engine.context import Engine
from engine.editor.load_save import LOCK_FLAG
from engine.layout import elements, limits
from engine.layout import offsets as at
from engine.storage import packing
from zztick.formats.errors import InputError
from zztick.sources.file_kinds import check_playable
from zztick.worlds.header import VERSION_MARK, with_start_board, without_name
from zztick.worlds.model import HEADER_BYTES, BoardFile, RawBoard, WorldFile, split_boards

Essence = tuple[bytes, ...]
"""A world without what the editor changes in passing: pointers, its name and the open board."""

_SIZE_BYTES: Final = 2


def world_bytes(engine: Engine) -> bytes:
    """What saving would write. Unlike saving, this leaves memory alone."""
    image, world = engine.image, engine.world
    header = VERSION_MARK + image.block(at.BOARD_COUNT, 2)
    parts = [(header + image.block(at.AMMO, at.WORLD_HEADER_BYTES)).ljust(HEADER_BYTES, b"\0")]
    for number in range(world.last_board + 1):
        if number == world.current_board:
            board = _open_board(engine)
        else:
            pointer = packing.packed_pointer(engine, number)
            board = engine.heap.read(pointer, packing.packed_length(engine, number))
        parts += [len(board).to_bytes(_SIZE_BYTES, "little"), board]
    return b"".join(parts)


def _open_board(engine: Engine) -> bytes:
    image = engine.image
    parts = [image.block(at.BOARD_NAME, packing.NAME_BYTES), packing.pack_tiles(engine)]
    parts += [image.block(at.MAX_SHOTS, at.BOARD_SETTINGS_BYTES), image.block(at.STAT_COUNT, 2)]
    owners: dict[int, int] = {}
    for index in range(engine.board.stat_count + 1):
        stat = engine.board.stat(index)
        record, length = stat.record(), stat.length
        if length > 0 and stat.code in owners:
            length = -owners[stat.code]
        parts += [record[: at.STAT_LENGTH], int(length).to_bytes(2, "little", signed=True)]
        parts += [record[at.STAT_UNUSED1 :], engine.heap.read(stat.code, max(length, 0))]
        if index > 0:
            owners[stat.code] = index
    return b"".join(parts)


def essence_of(world: bytes) -> Essence:
    header = without_name(with_start_board(world[:HEADER_BYTES], 0))
    return header, *map(_board_essence, split_boards(world, limits.BOARD_SLOTS))


@lru_cache(maxsize=2 * limits.BOARD_SLOTS)
def _board_essence(packed: bytes) -> bytes:
    with suppress(InputError):
        board = BoardFile.from_bytes(packed)
        for index, stat in enumerate(board.stats):
            stat.pointer = 0
            if 0 < stat.bound_to < index:
                stat.bound_to = board.stats[stat.bound_to].bound_to or stat.bound_to
        # A star changes colour whenever it is drawn.
        for cell, kind in enumerate(board.types):
            if kind == elements.STAR:
                board.colors[cell] = 0
        return board.to_bytes()
    return packed


def check_editable(title: str, data: bytes) -> None:
    check_playable(title, data)
    world = WorldFile.from_bytes(data)
    if world.saved:
        raise InputError(f"{title} is a saved game or is locked, so the editor does not take it")
    if LOCK_FLAG in world.flags:
        raise InputError(f"{title} is locked by its author with the flag SECRET")
    number, packed = world.start_board, split_boards(data, len(world.boards))
    advice = "open another with --board N"
    if not 0 <= number < len(world.boards) or isinstance(world.boards[number], RawBoard):
        raise InputError(f"board {number} of {title} is missing or corrupt; {advice}")
    if len(packed[number]) - _SIZE_BYTES > packing.FILE_BUFFER_BYTES:
        raise InputError(f"board {number} of {title} has more than 20,000 bytes; {advice}")
