"""Duplicators, pushers and transporters."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.drivers import sound_effects
from engine.layout import elements
from engine.memory.board import NO_STAT, cell_at
from engine.memory.stat import Stat
from engine.rules.elements import dispatch
from engine.rules.pushing import make_way, push, transport
from engine.rules.stat_list import add_copy, lay_tile, move_stat
from engine.screens.playfield import draw_tile

_LAST_SWELLING: Final = 5
_PUSHER_FRAME: Final = 18
# The original's own limit, which is above the size of its table.
_DUPLICATOR_STAT_LIMIT: Final = 174


def tick_duplicator(game: Engine, stat: Stat) -> None:
    """Its step points at the source. Param1 is how far it has swollen, Param2 its rate."""
    if stat.param1 < _LAST_SWELLING:
        stat.param1 += 1
    else:
        stat.param1 = 0
        if game.board.element_at(stat.x - stat.step_x, stat.y - stat.step_y) == elements.PLAYER:
            # Quirks 31 and 91: this may change the board, after which the slot is another stat's.
            dispatch.touch(game, stat.x + stat.step_x, stat.y + stat.step_y)
        else:
            _duplicate(game, stat)
        stat.param1 = 0
    draw_tile(game, stat.x, stat.y)
    stat.cycle = (9 - stat.param2) * 3


def _duplicate(game: Engine, stat: Stat) -> None:
    board = game.board
    if board.element_at(stat.x - stat.step_x, stat.y - stat.step_y) != elements.EMPTY:
        push(game, stat.x - stat.step_x, stat.y - stat.step_y, -stat.step_x, -stat.step_y)
    x, y = stat.x - stat.step_x, stat.y - stat.step_y
    if board.element_at(x, y) != elements.EMPTY:
        game.sound.play(sound_effects.DUPLICATOR_BLOCKED)
        return
    source = board.stat_at(stat.x + stat.step_x, stat.y + stat.step_y)
    tile = board.tile(cell_at(stat.x + stat.step_x, stat.y + stat.step_y))
    if source.index == NO_STAT:
        lay_tile(game, x, y, tile)
    elif source.index > 0 and board.stat_count < _DUPLICATOR_STAT_LIMIT:
        add_copy(game, x, y, tile, source.cycle, source.record())
        draw_tile(game, stat.x - stat.step_x, stat.y - stat.step_y)
    game.sound.play(sound_effects.DUPLICATED)


def tick_pusher(game: Engine, stat: Stat) -> None:
    """Quirk 100: a pusher that moves gives an extra turn to one behind it that faces its way."""
    board = game.board
    x, y = stat.x, stat.y
    make_way(game, x + stat.step_x, y + stat.step_y, stat.step_x, stat.step_y)
    # Crushing something may have renumbered it.
    stat = board.stat_at(x, y)
    if not game.is_passable(stat.x + stat.step_x, stat.y + stat.step_y):
        return
    move_stat(game, stat, stat.x + stat.step_x, stat.y + stat.step_y)
    game.sound.play(sound_effects.PUSH)
    x, y = stat.x - stat.step_x * 2, stat.y - stat.step_y * 2
    if board.element_at(x, y) == elements.PUSHER:
        behind = board.stat_at(x, y)
        if behind.step_x == stat.step_x and behind.step_y == stat.step_y:
            game.watchdog.descend(_PUSHER_FRAME)
            dispatch.tick(game, behind, elements.PUSHER)
            game.watchdog.ascend(_PUSHER_FRAME)


def touch_transporter(game: Engine, x: i64, y: i64) -> None:
    transport(game, x, y, game.controls.x, game.controls.y)
    game.controls.set_direction(0, 0)
