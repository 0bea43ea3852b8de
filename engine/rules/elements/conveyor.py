"""Conveyors, which turn the ring of eight tiles around them."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import elements, tasks
from engine.layout import offsets as at
from engine.memory.board import cell_at
from engine.memory.stat import Stat
from engine.rules.stat_list import clear_tile, lay_tile, move_stat
from engine.screens.playfield import draw_tile

CLOCKWISE: Final = 1
COUNTER_CLOCKWISE: Final = -1
_RING: Final = 8


def tick_conveyor(game: Engine, stat: Stat, turn: i64) -> None:
    draw_tile(game, stat.x, stat.y)
    centre_x, centre_y = stat.x, stat.y
    # Tiles are numbered in the order they are dealt with. Each moves to the one before it.
    tiles: list[i64] = []
    has_room = True
    for number in range(_RING):
        x, y = _place(game, centre_x, centre_y, turn, number)
        tiles.append(game.board.tile(cell_at(x, y)))
        has_room = _leaves_room(game, tiles[number] & 0xFF, has_room)
    for number in range(_RING):
        kind = tiles[number] & 0xFF
        if has_room and game.types.pushable(kind):
            x, y = _place(game, centre_x, centre_y, turn, number)
            new_x, new_y = _place(game, centre_x, centre_y, turn, number + _RING - 1)
            _convey(game, tiles[number], x, y, new_x, new_y)
            if not game.types.pushable(tiles[(number + 1) % _RING] & 0xFF):
                clear_tile(game, x, y)
        else:
            has_room = not has_room and _leaves_room(game, kind, False)


def _place(game: Engine, x: i64, y: i64, turn: i64, number: i64) -> tuple[i64, i64]:
    slot = number % _RING if turn == CLOCKWISE else _RING - 1 - number % _RING
    return x + game.image.integer(at.RING_X + slot * 2), y + game.image.integer(
        at.RING_Y + slot * 2
    )


def _leaves_room(game: Engine, kind: i64, has_room: bool) -> bool:
    return kind == elements.EMPTY or (has_room and game.types.pushable(kind))


def _convey(game: Engine, tile: i64, x: i64, y: i64, new_x: i64, new_y: i64) -> None:
    """Quirk 97: a stat is found by its place, which another may have just been moved to."""
    board = game.board
    game.work.add(tasks.CONVEYED_TILE)
    if game.types.cycle(tile & 0xFF) < 0:
        lay_tile(game, new_x, new_y, tile)
        return
    cell, stat = cell_at(x, y), board.stat_at(x, y)
    present = board.tile(cell)
    board.set_tile(cell, tile)
    board.set_element(cell_at(new_x, new_y), elements.EMPTY)
    move_stat(game, stat, new_x, new_y)
    board.set_tile(cell, present)
