"""The editor's world as a file, for those who watch the editor from outside."""

from typing import Final

from engine.context import Engine
from engine.layout import limits
from engine.layout import offsets as at
from engine.menus.load_save import header_bytes
from engine.storage import packing

_SIZE_BYTES: Final = 2


def file_name(engine: Engine) -> str:
    """The name that the world was loaded or saved under, if any."""
    return engine.image.text(at.WORLD_FILE).decode("latin-1")


def set_file_name(engine: Engine, name: str) -> None:
    engine.image.set_text(at.WORLD_FILE, limits.LINE_TEXT, name.encode("latin-1"))


def world_bytes(engine: Engine) -> bytes:
    """What saving would write. Unlike saving, this leaves memory alone."""
    world, parts = engine.world, [header_bytes(engine)]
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
