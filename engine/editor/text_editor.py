"""Edits the lines of an open window."""

from typing import Final, final

from mypy_extensions import i64

from engine.context import Engine
from engine.editor.sidebar import LEFT, clear_panel
from engine.layout import keys
from engine.screens.sidebar import CYAN_KEY, GREY_KEY, WHITE_ON_BLUE, YELLOW_ON_BLUE
from engine.screens.window import LINE_BYTES, MAX_LINES, VERBATIM, TextWindow

_KEY_LIST: Final = [
    (b" Return ", b" Insert line"),
    (b" Ctrl-Y ", b" Delete line"),
    (b" Cursor keys ", b" Move cursor"),
    (b" Insert ", b" Insert mode: "),
    (b" Delete ", b" Delete char"),
    (b" Escape ", b" Exit editor"),
]
_MARGINS: Final = 8


def texts_of(window: TextWindow) -> list[bytes]:
    return [window.line(number) for number in range(1, len(window.lines) + 1)]


def edit_text(game: Engine, window: TextWindow) -> None:
    """Until Escape. A blank last line is dropped."""
    clear_panel(game)
    for place, (key, purpose) in enumerate(_KEY_LIST):
        game.screen.write(LEFT, 4 + place * 3, GREY_KEY if place & 1 else CYAN_KEY, key)
        game.screen.write(64, 5 + place * 3, WHITE_ON_BLUE, purpose)
    if not window.lines:
        window.append(b"")
    window.position = 1
    window.draw(VERBATIM)
    caret = _Caret(game, window)
    while caret.take_key() != keys.ESCAPE:
        pass
    if not window.line(len(window.lines)):
        game.heap.free(window.lines.pop(), LINE_BYTES)


@final
class _Caret:
    def __init__(self, game: Engine, window: TextWindow) -> None:
        self._game: Final = game
        self._window: Final = window
        self._column: i64 = 0
        self._inserts = True

    def take_key(self) -> i64:
        window = self._window
        self._show()
        key = self._game.controls.wait_for_key()
        target = window.position + self._obey(key)
        target = max(1, min(int(target), len(window.lines)))
        if target == window.position:
            window.draw_line(target, VERBATIM)
        else:
            window.position = target
            window.draw(VERBATIM)
        return key

    def _show(self) -> None:
        screen, window = self._game.screen, self._window
        screen.write(77, 14, YELLOW_ON_BLUE, b"on " if self._inserts else b"off")
        line = window.line(window.position)
        self._column = min(int(self._column), len(line))
        covered = (line + b" ")[self._column]
        screen.put(window.x + 4 + self._column, window.cursor_row(), GREY_KEY, covered)

    def _obey(self, key: i64) -> i64:
        """Returns how many lines to go down."""
        window = self._window
        line = window.line(window.position)
        before, after = line[: self._column], line[self._column :]
        if key == keys.UP or key == keys.DOWN:
            return -1 if key == keys.UP else 1
        if key == keys.PAGE_UP or key == keys.PAGE_DOWN:
            return -window.page_lines() if key == keys.PAGE_UP else window.page_lines()
        if key == keys.RIGHT:
            self._column = self._column + 1 if after else 0
            return 0 if after else 1
        if key == keys.LEFT:
            self._column = self._column - 1 if before else window.width - 1
            return 0 if before else -1
        if key == keys.ENTER:
            return self._split(before, after)
        if key == keys.BACKSPACE and not line:
            self._delete_line()
            self._column = window.width - 1
            return -1
        if key == keys.CTRL_Y:
            self._delete_line()
        else:
            self._change_line(key, before, after)
        return 0

    def _change_line(self, key: i64, before: bytes, after: bytes) -> None:
        """Any other key from Space up is typed as its code, even F1 or Home."""
        window = self._window
        if key == keys.INSERT:
            self._inserts = not self._inserts
        elif key == keys.DELETE:
            window.set_line(window.position, before + after[1:])
        elif key == keys.BACKSPACE and before:
            window.set_line(window.position, before[:-1] + after)
            self._column -= 1
        elif key >= keys.SPACE:
            taken = len(before + after) if self._inserts else len(before)
            if taken < window.width - _MARGINS:
                rest = after if self._inserts else after[1:]
                window.set_line(window.position, before + b"%c" % key + rest)
                self._column += 1

    def _split(self, before: bytes, after: bytes) -> i64:
        window = self._window
        if len(window.lines) >= MAX_LINES:
            return 0
        window.lines.insert(window.position, self._game.heap.allocate(LINE_BYTES))
        window.set_line(window.position + 1, after)
        window.set_line(window.position, before)
        self._column = 0
        return 1

    def _delete_line(self) -> None:
        window = self._window
        if len(window.lines) == 1:
            window.set_line(1, b"")
            return
        self._game.heap.free(window.lines.pop(window.position - 1), LINE_BYTES)
        window.draw(VERBATIM)
