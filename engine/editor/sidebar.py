"""The editor's sidebar and cursor."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.editor.state import FIRST_COLOR, LAST_COLOR, NOWHERE, Editor
from engine.layout import offsets as at
from engine.pascal.image import quotient
from engine.screens.glyphs import glyph_of
from engine.screens.playfield import BLOCK, draw_border, fade_in
from engine.screens.prompts import POINTER
from engine.screens.sidebar import (
    CYAN_KEY,
    GREY_KEY,
    WHITE_ON_BLUE,
    YELLOW_ON_BLUE,
    Label,
    clear_row,
    clear_rows,
    draw_labels,
)

LEFT: Final = 61

_WHITE: Final = 0x0F
_CROSS: Final = 0xC5
_POINTER_ROW: Final = 21
_SWATCH_ROW: Final = 22
_BLINKING_YELLOW: Final = 0x9E
_MODES: Final = [
    (YELLOW_ON_BLUE, b"Drawing off"),
    (_BLINKING_YELLOW, b"Drawing on "),
    (_BLINKING_YELLOW, b"Text entry "),
]


def _key(row: int, color: int, key: bytes, text: bytes) -> list[Label]:
    return [(LEFT, row, color, key), (LEFT + len(key), row, WHITE_ON_BLUE, text)]


_LABELS: Final[list[Label]] = [
    (LEFT, 0, WHITE_ON_BLUE, b"     - - - -       "),
    (62, 1, GREY_KEY, b"  ZZT Editor   "),
    (LEFT, 2, WHITE_ON_BLUE, b"     - - - -       "),
    *_key(4, GREY_KEY, b" L ", b" Load"),
    *_key(5, CYAN_KEY, b" S ", b" Save"),
    (70, 4, GREY_KEY, b" H "),
    (73, 4, YELLOW_ON_BLUE, b" Help"),
    (70, 5, CYAN_KEY, b" Q "),
    (73, 5, WHITE_ON_BLUE, b" Quit"),
    (LEFT, 7, GREY_KEY, b" B "),
    (65, 7, WHITE_ON_BLUE, b" Switch boards"),
    (LEFT, 8, CYAN_KEY, b" I "),
    (65, 8, WHITE_ON_BLUE, b" Board Info"),
    *_key(10, GREY_KEY, b"  f1   ", b" Item"),
    *_key(11, CYAN_KEY, b"  f2   ", b" Creature"),
    *_key(12, GREY_KEY, b"  f3   ", b" Terrain"),
    *_key(13, CYAN_KEY, b"  f4   ", b" Enter text"),
    *_key(15, GREY_KEY, b" Space ", b" Plot"),
    *_key(16, CYAN_KEY, b"  Tab  ", b" Draw mode"),
    *_key(18, GREY_KEY, b" P ", b" Pattern"),
    *_key(19, CYAN_KEY, b" C ", b" Color:"),
    (LEFT, 24, WHITE_ON_BLUE, b" Mode:"),
]


def clear_panel(game: Engine) -> None:
    clear_rows(game, 3, 24)


def pattern_count(game: Engine) -> i64:
    return game.image.integer(at.PATTERN_COUNT)


def draw_panel(game: Engine, editor: Editor) -> None:
    screen = game.screen
    clear_panel(game)
    clear_row(game, 1)
    draw_labels(game, _LABELS)
    for color in range(FIRST_COLOR, LAST_COLOR + 1):
        screen.put(LEFT + color, _SWATCH_ROW, color, BLOCK)
    for pattern in range(pattern_count(game)):
        glyph = game.types.character(game.image.byte(at.PATTERNS + pattern))
        screen.put(LEFT + 1 + pattern, _SWATCH_ROW, _WHITE, glyph)
    glyph = _copied_glyph(game, editor)
    screen.put(LEFT + 1 + pattern_count(game), _SWATCH_ROW, editor.copied_tile >> 8, glyph)


def _copied_glyph(game: Engine, editor: Editor) -> i64:
    """Drawn as if it stood where the last stat or menu choice was copied from."""
    kind = editor.copied_tile & 0xFF
    if not game.types.has_draw_function(kind):
        return game.types.character(kind)
    if editor.copied_x == NOWHERE:
        game.note_unset_read("the editor shows a copied tile for a place that it never noted")
        return glyph_of(game, kind, editor.x, editor.y)
    return glyph_of(game, kind, editor.copied_x, editor.copied_y)


def draw_choices(game: Engine, editor: Editor) -> None:
    screen = game.screen
    color, mode = _MODES[editor.mode]
    screen.write(68, 24, color, mode)
    name = at.COLOR_NAMES + (editor.color - FIRST_COLOR) * (at.COLOR_NAME_TEXT + 1)
    screen.write_stored(72, 19, YELLOW_ON_BLUE, name)
    screen.put(LEFT + 1 + editor.pattern, _POINTER_ROW, WHITE_ON_BLUE, POINTER)
    screen.put(LEFT + editor.color, _POINTER_ROW, WHITE_ON_BLUE, POINTER)


def next_pattern(game: Engine, editor: Editor) -> None:
    game.screen.write(LEFT + 1, _POINTER_ROW, WHITE_ON_BLUE, b" " * 7)
    editor.pattern = editor.pattern + 1 if editor.pattern < pattern_count(game) else 0


def next_color(game: Engine, editor: Editor) -> None:
    game.screen.write(72, 19, YELLOW_ON_BLUE, b" " * 7)
    game.screen.write(69, _POINTER_ROW, WHITE_ON_BLUE, b" " * 8)
    editor.color = editor.color + 1 if editor.color < LAST_COLOR else FIRST_COLOR


def draw_cursor(game: Engine, editor: Editor) -> None:
    game.screen.put(editor.x - 1, editor.y - 1, _WHITE, _CROSS)


def draw_everything(game: Engine, editor: Editor) -> None:
    # Drawing a star changes its colour, so the border's extra pass counts.
    draw_border(game)
    draw_panel(game, editor)
    fade_in(game)
    name = game.image.text(at.BOARD_NAME)
    column: i64 = quotient(59 - len(name), 2) if name else 26
    game.screen.write(column, 0, GREY_KEY, b" %s " % (name or b"Untitled"))
