"""Changes tiles: plotting, erasing, typing and filling."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.editor.sidebar import pattern_count
from engine.editor.size_limit import has_room
from engine.editor.state import FIRST_COLOR, MOVING, Editor
from engine.layout import elements, keys, limits
from engine.layout import offsets as at
from engine.memory.board import NO_STAT, cell_at, make_tile, on_board
from engine.rules.stat_list import add_copy, remove_stat
from engine.screens.playfield import draw_tile
from hw.ram import signed

ENDLESS_FILL: Final = "the editor's fill never runs out of tiles"

# Moving the player changes two tiles, and each can split a run of three bytes in three.
_TILE_GROWTH: Final = 12
_QUEUE_SLOTS: Final = 256


def draw_with_neighbours(game: Engine, x: i64, y: i64) -> None:
    draw_tile(game, x, y)
    for direction in range(4):
        step_x, step_y = game.compass(direction)
        if on_board(x + step_x, y + step_y):
            draw_tile(game, x + step_x, y + step_y)


def make_way(game: Engine, editor: Editor, x: i64, y: i64, growth: i64 = 0) -> bool:
    """Removes what is there, except a floor. False if the place cannot be used."""
    board = game.board
    index = board.index_at(x, y)
    if (growth or index == NO_STAT) and not has_room(game, growth + _TILE_GROWTH):
        editor.lacks_room = True
        return False
    editor.is_modified = True
    if index > 0:
        remove_stat(game, board.stat(index))
    elif index == NO_STAT and not game.types.default_color(board.element_at(x, y)):
        board.set_element(cell_at(x, y), elements.EMPTY)
    draw_tile(game, x, y)
    draw_with_neighbours(game, x, y)
    return index != 0


def make_way_for_stat(game: Engine, editor: Editor, code_bytes: i64) -> bool:
    """Always at the cursor, even when a fill is about to put the stat elsewhere."""
    if game.board.stat_count >= limits.MAX_STATS:
        return False
    return make_way(game, editor, editor.x, editor.y, at.STAT_BYTES + code_bytes)


def _plots_stats(game: Engine, editor: Editor) -> bool:
    return editor.pattern >= pattern_count(game) and len(editor.copied_record) > 0


def _copied_word(editor: Editor, field: i64) -> i64:
    return signed(editor.copied_record[field] | editor.copied_record[field + 1] << 8)


def plot(game: Engine, editor: Editor, x: i64, y: i64) -> None:
    if _plots_stats(game, editor):
        if make_way_for_stat(game, editor, _copied_word(editor, at.STAT_LENGTH)):
            cycle = _copied_word(editor, at.STAT_CYCLE)
            add_copy(game, x, y, editor.copied_tile, cycle, bytes(editor.copied_record))
    elif make_way(game, editor, x, y):
        tile = editor.copied_tile
        if editor.pattern < pattern_count(game):
            tile = make_tile(game.image.byte(at.PATTERNS + editor.pattern), editor.color)
        game.board.set_tile(cell_at(x, y), tile)
    draw_with_neighbours(game, x, y)


def plot_or_erase(game: Engine, editor: Editor) -> None:
    """On the move it always plots. Standing still, it erases what is in the way."""
    x, y = editor.x, editor.y
    kind = game.board.element_at(x, y)
    takes_stat = game.types.default_color(kind) and _plots_stats(game, editor)
    if kind == elements.EMPTY or takes_stat or game.controls.is_moving():
        plot(game, editor, x, y)
    elif make_way(game, editor, x, y):
        game.board.set_element(cell_at(x, y), elements.EMPTY)


def type_text(game: Engine, editor: Editor) -> None:
    """Uses up the keys that mean something in text, and leaves the rest as commands."""
    controls, x, y = game.controls, editor.x, editor.y
    key = controls.key
    if keys.SPACE <= key < keys.EXTENDED:
        if make_way(game, editor, x, y):
            kind = elements.BLUE_TEXT + editor.color - FIRST_COLOR
            game.board.set_tile(cell_at(x, y), make_tile(kind, key))
            draw_with_neighbours(game, x, y)
            controls.set_direction(1, 0)
        controls.key = keys.NONE
    elif key == keys.BACKSPACE:
        if x > 1 and make_way(game, editor, x - 1, y):
            editor.x -= 1
    elif key == keys.ENTER or key == keys.ESCAPE:
        editor.mode = MOVING
        controls.key = keys.NONE


def fill(game: Engine, editor: Editor) -> None:
    """Breadth first. The queue is a small ring that can lap itself, and so leave patches."""
    board = game.board
    old = board.tile(cell_at(editor.x, editor.y))
    # Empty tiles match whatever their colour.
    mask: i64 = 0xFF if old & 0xFF == elements.EMPTY else 0xFFFF
    ring: list[tuple[i64, i64]] = [(editor.x, editor.y)] * _QUEUE_SLOTS
    head: i64 = 0
    tail: i64 = 1
    while head != tail:
        game.watchdog.loop(ENDLESS_FILL)
        x, y = ring[head]
        before = board.tile(cell_at(x, y))
        plot(game, editor, x, y)
        if board.tile(cell_at(x, y)) != before:
            for direction in range(4):
                step_x, step_y = game.compass(direction)
                if (board.tile(cell_at(x + step_x, y + step_y)) ^ old) & mask == 0:
                    ring[tail] = (x + step_x, y + step_y)
                    tail = (tail + 1) % _QUEUE_SLOTS
        head = (head + 1) % _QUEUE_SLOTS
