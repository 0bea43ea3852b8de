"""The prompts for a stat's parameters. An element has those that TileTypes has a text for."""

from typing import Final, final

from mypy_extensions import i64

from engine.context import Engine
from engine.editor.boards import add_board, board_name, choose_board
from engine.editor.programs import edit_program
from engine.editor.sidebar import clear_panel
from engine.editor.state import Editor
from engine.layout import keys
from engine.layout import offsets as at
from engine.memory.board import cell_at
from engine.memory.stat import Stat
from engine.memory.tile_types import type_offset
from engine.screens.playfield import draw_tile
from engine.screens.prompts import pick_character, pick_direction, pick_word, slider
from engine.screens.sidebar import WHITE_ON_BLUE, YELLOW_ON_BLUE

_COLUMN: Final = 63
_FIRST_ROW: Final = 9
_ROWS_EACH: Final = 4
# Param2 holds a rate, and above it whether stars are fired.
_RATE: Final = 0x7F
_STAR_SHIFT: Final = 7
_PROMPT_ORDER: Final = [
    *(at.TYPE_PARAM1_PROMPT, at.TYPE_TEXT_PROMPT, at.TYPE_PARAM2_PROMPT),
    *(at.TYPE_PARAM3_PROMPT, at.TYPE_DIRECTION_PROMPT, at.TYPE_BOARD_PROMPT),
]


def page_of(game: Engine, kind: i64) -> i64:
    return game.image.integer(type_offset(kind) + at.TYPE_EDITOR_PAGE)


def _defaults_of(kind: i64) -> i64:
    return at.EDITOR_DEFAULTS + kind * at.DEFAULT_BYTES


def apply_defaults(game: Engine, stat: Stat, kind: i64) -> None:
    """A new stat starts with what was last chosen for its element."""
    image, types, defaults = game.image, game.types, _defaults_of(kind)
    if types.text(kind, at.TYPE_PARAM1_PROMPT):
        stat.param1 = image.byte(defaults + at.DEFAULT_PARAM1)
    if types.text(kind, at.TYPE_PARAM2_PROMPT):
        stat.param2 = image.byte(defaults + at.DEFAULT_PARAM2)
    if types.text(kind, at.TYPE_DIRECTION_PROMPT):
        stat.step_x = image.integer(defaults + at.DEFAULT_STEP_X)
        stat.step_y = image.integer(defaults + at.DEFAULT_STEP_Y)
    if types.text(kind, at.TYPE_BOARD_PROMPT):
        stat.param3 = image.byte(defaults + at.DEFAULT_PARAM3)


def edit_stat(game: Engine, editor: Editor, stat: Stat) -> None:
    """Unless it ends with Escape, the stat is also copied."""
    clear_panel(game)
    editor.is_modified = True
    kind = game.board.element_at(stat.x, stat.y)
    game.screen.write(64, 6, YELLOW_ON_BLUE, _section_of(game, kind))
    game.screen.write(64, 7, WHITE_ON_BLUE, game.types.text(kind, at.TYPE_NAME))
    _Form(game, editor, stat, kind, False).go_through()
    _Form(game, editor, stat, kind, True).go_through()
    if game.controls.key != keys.ESCAPE:
        editor.copy(game.board.tile(cell_at(stat.x, stat.y)), stat.record(), stat.x, stat.y)


def _section_of(game: Engine, kind: i64) -> bytes:
    """The nearest heading above it in its menu."""
    for other in range(kind, -1, -1):
        section = game.types.text(other, at.TYPE_EDITOR_SECTION)
        if section and page_of(game, other) == page_of(game, kind):
            return section
    return b""


@final
class _Form:
    """One pass over the prompts, which either shows them all or asks each in turn."""

    def __init__(self, game: Engine, editor: Editor, stat: Stat, kind: i64, asks: bool) -> None:
        self._game: Final = game
        self._editor: Final = editor
        self._stat: Final = stat
        self._kind: Final[i64] = kind
        self._asks: Final = asks
        self._row: i64 = _FIRST_ROW

    def go_through(self) -> None:
        game = self._game
        game.controls.key = keys.NONE
        for field in _PROMPT_ORDER:
            prompt = game.types.text(self._kind, field)
            if not prompt or game.controls.key == keys.ESCAPE:
                continue
            if field != at.TYPE_TEXT_PROMPT:
                self._prompt(field, prompt)
                self._row += _ROWS_EACH
            elif self._asks:
                edit_program(game, self._editor, self._stat, prompt)

    def _prompt(self, field: i64, prompt: bytes) -> None:
        game, stat, asks, row = self._game, self._stat, self._asks, self._row
        if field == at.TYPE_PARAM1_PROMPT:
            self._param1(prompt)
        elif field == at.TYPE_PARAM2_PROMPT:
            rate = slider(game, asks, _COLUMN, row, prompt, stat.param2 & _RATE)
            stat.param2 = stat.param2 & ~_RATE | rate
            self._remember(at.DEFAULT_PARAM2, at.STAT_PARAM2, 1)
        elif field == at.TYPE_PARAM3_PROMPT:
            stars = pick_word(game, asks, row, prompt, b"Bullets Stars", stat.param2 >> _STAR_SHIFT)
            stat.param2 = stat.param2 & _RATE | stars << _STAR_SHIFT
            self._remember(at.DEFAULT_PARAM2, at.STAT_PARAM2, 1)
        elif field == at.TYPE_DIRECTION_PROMPT:
            x, y = pick_direction(game, asks, row, prompt, stat.step_x, stat.step_y)
            stat.set_step(x, y)
            self._remember(at.DEFAULT_STEP_X, at.STAT_STEP_X, 4)
        elif asks:
            self._destination(prompt)
        else:
            name = board_name(game, stat.param3, True)
            game.screen.write(_COLUMN, row, WHITE_ON_BLUE, b"Room: " + name[:10])

    def _param1(self, prompt: bytes) -> None:
        game, stat = self._game, self._stat
        home = stat.offset + at.STAT_PARAM1
        if game.types.has_code(self._kind):
            if stat.param1 == 0:
                stat.param1 = game.image.byte(_defaults_of(self._kind) + at.DEFAULT_PARAM1)
            draw_tile(game, stat.x, stat.y)
            pick_character(game, self._asks, _COLUMN, self._row, prompt, home)
            draw_tile(game, stat.x, stat.y)
        else:
            slider(game, self._asks, _COLUMN, self._row, prompt, stat.param1, home)
        self._remember(at.DEFAULT_PARAM1, at.STAT_PARAM1, 1)

    def _destination(self, prompt: bytes) -> None:
        """Choosing no board counts as Escape."""
        game, stat = self._game, self._stat
        number = choose_board(game, prompt, stat.param3, True) & 0xFF
        if number == 0:
            game.controls.key = keys.ESCAPE
            return
        stat.param3 = number
        if number > game.world.last_board:
            default = _defaults_of(self._kind) + at.DEFAULT_PARAM3
            game.image.set_byte(default, game.world.current_board)
            add_board(game)
        self._remember(at.DEFAULT_PARAM3, at.STAT_PARAM3, 1)

    def _remember(self, default: i64, field: i64, size: i64) -> None:
        if self._asks:
            chosen = self._game.image.block(self._stat.offset + field, size)
            self._game.image.set_block(_defaults_of(self._kind) + default, chosen)
