"""The three menus of elements, which TileTypes describes."""

from mypy_extensions import i64

from engine.context import Engine
from engine.editor.drawing import draw_with_neighbours, make_way, make_way_for_stat
from engine.editor.settings import apply_defaults, edit_stat, page_of
from engine.editor.sidebar import LEFT, draw_cursor
from engine.editor.state import Editor
from engine.layout import elements, keys
from engine.layout import offsets as at
from engine.memory.board import cell_at, make_tile
from engine.memory.tile_types import (
    CHOSEN_BACKGROUND,
    CHOSEN_BOTH,
    CHOSEN_FOREGROUND,
    NO_CYCLE,
    type_offset,
)
from engine.rules.stat_list import add_stat, move_stat, remove_stat
from engine.screens.sidebar import CYAN_KEY, GREY_KEY, WHITE_ON_BLUE, YELLOW_ON_BLUE, clear_rows


def choose_element(game: Engine, editor: Editor, page: i64) -> None:
    draw_cursor(game, editor)
    clear_rows(game, 3, 20)
    _draw_menu(game, editor, page)
    game.controls.wait_for_key()
    for kind in range(1, elements.KIND_COUNT):
        if page_of(game, kind) == page and _key_of(game, kind) == game.controls.letter:
            _place(game, editor, kind)


def _key_of(game: Engine, kind: i64) -> i64:
    return game.image.byte(type_offset(kind) + at.TYPE_EDITOR_KEY)


def _color_of(game: Engine, editor: Editor, kind: i64) -> i64:
    rule, dark = game.types.color(kind), editor.color & 0x07
    if rule == CHOSEN_FOREGROUND:
        return editor.color
    if rule == CHOSEN_BACKGROUND:
        return dark << 4 | 0x0F
    if rule == CHOSEN_BOTH:
        return dark << 4 | editor.color
    return rule


def _draw_menu(game: Engine, editor: Editor, page: i64) -> None:
    screen, types = game.screen, game.types
    row: i64 = 3
    for kind in range(elements.KIND_COUNT):
        if page_of(game, kind) != page:
            continue
        section = types.text(kind, at.TYPE_EDITOR_SECTION)
        if section:
            screen.write(65, row + 1, YELLOW_ON_BLUE, section)
            row += 2
        screen.write(LEFT, row, GREY_KEY if row & 1 else CYAN_KEY, b" %c " % _key_of(game, kind))
        screen.write(65, row, WHITE_ON_BLUE, types.text(kind, at.TYPE_NAME))
        color = _color_of(game, editor, kind)
        on_blue = color if color & 0x70 else color & 0x0F | 0x10
        screen.put(78, row, on_blue, types.character(kind))
        row += 1


def _place(game: Engine, editor: Editor, kind: i64) -> None:
    board, x, y = game.board, editor.x, editor.y
    tile, cycle = make_tile(kind, _color_of(game, editor, kind)), game.types.cycle(kind)
    if kind == elements.PLAYER:
        if make_way(game, editor, x, y):
            move_stat(game, board.player, x, y)
    elif cycle == NO_CYCLE:
        if make_way(game, editor, x, y):
            board.set_tile(cell_at(x, y), tile)
            editor.copy(tile, b"", x, y)
            draw_with_neighbours(game, x, y)
    elif make_way_for_stat(game, editor, 0):
        stat = add_stat(game, x, y, tile, cycle)
        apply_defaults(game, stat, kind)
        edit_stat(game, editor, stat)
        if game.controls.key == keys.ESCAPE:
            remove_stat(game, board.stat(board.stat_count))
