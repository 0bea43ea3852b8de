"""Draws the board: one tile, the border, the torch's circle, and the fades."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import elements, limits, tasks
from engine.layout import offsets as at
from engine.memory.board import cell_at, on_board
from engine.screens.glyphs import glyph_of
from hw.ram import signed

# The rectangle that holds the circle of a torch or a blast.
CIRCLE_REACH_X: Final = 9
CIRCLE_REACH_Y: Final = 6
_CIRCLE_SIZE: Final = 50

BLOCK: Final = 0xDB
_SHADE: Final = 0xB0
_WHITE: Final = 0x0F
_GREY: Final = 0x07
_PURPLE: Final = 0x05


def in_circle(across: i64, down: i64) -> bool:
    return signed(across * across + down * down * 2) < _CIRCLE_SIZE


def draw_tile(game: Engine, x: i64, y: i64) -> None:
    board, screen = game.board, game.screen
    game.work.add(tasks.TILE)
    cell = cell_at(x, y)
    kind = board.element(cell)
    if board.is_dark and not _is_lit(game, kind, x, y):
        screen.put(x - 1, y - 1, _GREY, _SHADE)
    elif kind == elements.EMPTY:
        screen.put(x - 1, y - 1, _WHITE, ord(" "))
    elif game.types.has_draw_function(kind):
        glyph = glyph_of(game, kind, x, y)
        screen.put(x - 1, y - 1, board.color(cell), glyph)
    elif kind < elements.BLUE_TEXT:
        screen.put(x - 1, y - 1, board.color(cell), game.types.character(kind))
    else:
        screen.put(x - 1, y - 1, _text_color(game, kind), board.color(cell))


def _is_lit(game: Engine, kind: i64, x: i64, y: i64) -> bool:
    game.work.add(tasks.DARK_TILE)
    player = game.board.player
    return (
        game.types.visible_in_dark(kind)
        or (game.world.torch_ticks > 0 and in_circle(player.x - x, player.y - y))
        or game.image.flag(at.ALWAYS_LIT)
    )


def _text_color(game: Engine, kind: i64) -> i64:
    if kind == elements.WHITE_TEXT:
        return _WHITE
    background = kind - elements.BLUE_TEXT + 1 << 4
    return background if game.image.flag(at.MONOCHROME) else background | _WHITE


def draw_border(game: Engine) -> None:
    for x in range(1, limits.BOARD_WIDTH + 1):
        draw_tile(game, x, 1)
        draw_tile(game, x, limits.BOARD_HEIGHT)
    for y in range(1, limits.BOARD_HEIGHT + 1):
        draw_tile(game, 1, y)
        draw_tile(game, limits.BOARD_WIDTH, y)


def draw_around(game: Engine, centre_x: i64, centre_y: i64) -> None:
    for x in range(centre_x - CIRCLE_REACH_X, centre_x + CIRCLE_REACH_X + 1):
        for y in range(centre_y - CIRCLE_REACH_Y, centre_y + CIRCLE_REACH_Y + 1):
            if on_board(x, y):
                game.work.add(tasks.CIRCLE_TILE)
                draw_tile(game, x, y)


def move_torchlight(game: Engine, old_x: i64, old_y: i64, new_x: i64, new_y: i64) -> None:
    """After a single step, draws only the tiles that have entered or left the light."""
    x, y = game.board.player.x, game.board.player.y
    if signed((old_x - x) * (old_x - x) + (old_y - y) * (old_y - y)) != 1:
        draw_around(game, old_x, old_y)
        draw_around(game, x, y)
        return
    for column in range(x - CIRCLE_REACH_X - 2, x + CIRCLE_REACH_X + 3):
        for row in range(y - CIRCLE_REACH_Y - 2, y + CIRCLE_REACH_Y + 3):
            if not on_board(column, row):
                continue
            game.work.add(tasks.TORCH_TILE)
            if in_circle(column - old_x, row - old_y) != in_circle(column - new_x, row - new_y):
                draw_tile(game, column, row)


def _fade_place(game: Engine, step: i64) -> tuple[i64, i64]:
    game.work.add(tasks.FADED_TILE)
    entry = at.FADE_ORDER + step * at.FADE_ENTRY_BYTES
    return game.image.integer(entry), game.image.integer(entry + 2)


def fade_out(game: Engine, color: i64) -> None:
    for step in range(game.image.integer(at.FADE_LENGTH)):
        x, y = _fade_place(game, step)
        game.screen.put(x - 1, y - 1, color, BLOCK)


def fade_in(game: Engine) -> None:
    draw_border(game)
    for step in range(game.image.integer(at.FADE_LENGTH)):
        x, y = _fade_place(game, step)
        draw_tile(game, x, y)


def fade_to_board(game: Engine) -> None:
    fade_out(game, _PURPLE)
    fade_in(game)
