"""Bombs. Param1 is the fuse: 0 unlit, then 9 down to 1, when the blast shows for one turn."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.drivers import sound_effects
from engine.layout import elements, tasks
from engine.memory.board import cell_at, make_tile, on_board
from engine.memory.stat import Stat
from engine.rules.combat import damage_tile
from engine.rules.messages import show_message
from engine.rules.oop.labels import BOMBED, notify
from engine.rules.pushing import push
from engine.rules.stat_list import lay_tile, remove_stat
from engine.screens.playfield import CIRCLE_REACH_X, CIRCLE_REACH_Y, draw_tile, in_circle

_FUSE: Final = 9


def touch_bomb(game: Engine, x: i64, y: i64) -> None:
    # Quirk 36: with no stat here, the fuse is written into the border.
    bomb = game.board.stat_at(x, y)
    if bomb.param1 != 0:
        push(game, bomb.x, bomb.y, game.controls.x, game.controls.y)
        return
    bomb.param1 = _FUSE
    draw_tile(game, bomb.x, bomb.y)
    show_message(game, b"Bomb activated!")
    game.sound.play(sound_effects.BOMB_LIT)


def tick_bomb(game: Engine, bomb: Stat) -> None:
    if bomb.param1 == 0:
        return
    bomb.param1 -= 1
    x, y = bomb.x, bomb.y
    draw_tile(game, x, y)
    if bomb.param1 == 1:
        game.sound.play(sound_effects.EXPLOSION)
        _sweep(game, x, y, True)
    elif bomb.param1 == 0:
        remove_stat(game, bomb)
        _sweep(game, x, y, False)
    else:
        game.sound.play(sound_effects.BOMB_TOCK if bomb.param1 & 1 else sound_effects.BOMB_TICK)


def _sweep(game: Engine, centre_x: i64, centre_y: i64, exploding: bool) -> None:
    for x in range(centre_x - CIRCLE_REACH_X, centre_x + CIRCLE_REACH_X + 1):
        for y in range(centre_y - CIRCLE_REACH_Y, centre_y + CIRCLE_REACH_Y + 1):
            if not on_board(x, y):
                continue
            game.work.add(tasks.CIRCLE_TILE)
            if in_circle(x - centre_x, y - centre_y):
                if exploding:
                    _blast(game, x, y)
                elif game.board.element_at(x, y) == elements.BREAKABLE:
                    game.board.set_element(cell_at(x, y), elements.EMPTY)
            draw_tile(game, x, y)


def _blast(game: Engine, x: i64, y: i64) -> None:
    board = game.board
    game.work.add(tasks.BLASTED_TILE)
    kind = board.element_at(x, y)
    if game.types.has_code(kind) and (index := board.index_at(x, y)) > 0:
        notify(game, index, BOMBED)
    if game.types.destructible(kind) or kind == elements.STAR:
        damage_tile(game, x, y)
    if board.element_at(x, y) == elements.EMPTY or board.element_at(x, y) == elements.BREAKABLE:
        lay_tile(game, x, y, make_tile(elements.BREAKABLE, 0x09 + game.random.below(7)))
