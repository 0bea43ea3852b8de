"""Leaving a board by its edge or through a passage."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.drivers import sound_effects
from engine.layout import elements, limits
from engine.layout import offsets as at
from engine.memory.board import cell_at, make_tile
from engine.rules.elements import dispatch
from engine.rules.messages import DARK_HINT, show_hint
from engine.rules.stat_list import move_stat
from engine.screens.playfield import fade_to_board
from engine.screens.sidebar import draw_counters
from engine.storage.packing import change_board

_NO_EXIT: Final = 0
_EDGE_FRAME: Final = 28


def enter_board(game: Engine) -> None:
    game.image.set_byte(at.ENTRY_X, game.board.player.x)
    game.image.set_byte(at.ENTRY_Y, game.board.player.y)
    if game.board.is_dark:
        show_hint(game, DARK_HINT)
    game.world.time_passed = 0
    draw_counters(game)


def _way_out(game: Engine) -> tuple[i64, i64, i64]:
    """Which exit the controls point at, and where it comes out. With no direction, it is east."""
    controls, player = game.controls, game.board.player
    if controls.y == -1:
        return 0, player.x, limits.BOARD_HEIGHT
    if controls.y == 1:
        return 1, player.x, 1
    if controls.x == -1:
        return 2, limits.BOARD_WIDTH, player.y
    return 3, 1, player.y


def touch_edge(game: Engine) -> None:
    """The arrival tile is touched on the new board; if it stays solid, play switches back."""
    # Quirk 92: any edge tile is an exit, wherever it lies.
    side, x, y = _way_out(game)
    neighbour, home = game.image.byte(at.EXITS + side), game.world.current_board
    if neighbour == _NO_EXIT:
        return
    change_board(game, neighbour)
    if game.board.element_at(x, y) != elements.PLAYER:
        # Quirks 93 and 114: the touch counts even if the way stays shut, and may be an exit too.
        game.watchdog.descend(_EDGE_FRAME)
        dispatch.touch(game, x, y)
        game.watchdog.ascend(_EDGE_FRAME)
    if game.board.element_at(x, y) != elements.PLAYER:
        if not game.is_passable(x, y):
            change_board(game, home)
            return
        move_stat(game, game.board.player, x, y)
    fade_to_board(game)
    game.controls.set_direction(0, 0)
    enter_board(game)


def touch_passage(game: Engine, passage_x: i64, passage_y: i64) -> None:
    """Quirk 94: leads to the last passage of the same colour, counting column by column."""
    board, player = game.board, game.board.player
    wanted = make_tile(elements.PASSAGE, board.color(cell_at(passage_x, passage_y)))
    # Quirk 35: with no stat here, the number comes from the border, and is 0.
    change_board(game, board.stat_at(passage_x, passage_y).param3)
    old_cell = cell_at(player.x, player.y)
    for x in range(1, limits.BOARD_WIDTH + 1):
        for y in range(1, limits.BOARD_HEIGHT + 1):
            if board.tile(cell_at(x, y)) == wanted:
                player.x, player.y = x, y
    board.set_tile(old_cell, make_tile(elements.EMPTY, 0))
    game.image.set_flag(at.PAUSED, True)
    game.sound.play(sound_effects.PASSAGE)
    fade_to_board(game)
    enter_board(game)
    game.controls.set_direction(0, 0)
