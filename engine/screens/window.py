"""The scrolling text window: its lines, which live on the heap, and how it is drawn."""

from typing import Final, final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import limits
from engine.layout import offsets as at
from engine.memory.heap import offset_by
from engine.pascal.image import quotient
from engine.screens.sidebar import WHITE_ON_BLUE, YELLOW_ON_BLUE, Label

LINE_BYTES: Final = limits.LINE_TEXT + 1
MAX_LINES: Final = 1024

# How lines are shown.
FORMATTED: Final = 0
AS_FILE: Final = 1
"""Formatted, with a note on the keys above the first line."""
VERBATIM: Final = 2

_FRAME_COLOR: Final = 0x0F
_OPENING_MS: Final = 25
_CLOSING_MS: Final = 18
_LINK_ARROW: Final = 0x10
# Column in the window, line number, colour and text.
_KEY_NOTES: Final[list[Label]] = [
    (2, -4, 0x1A, b"   Use            to view text,"),
    (9, -4, WHITE_ON_BLUE, b"\x18 \x19, Enter"),
    (3, -3, 0x1A, b"                 to print."),
    (14, -3, WHITE_ON_BLUE, b"Alt-P"),
]


@final
class TextWindow:
    def __init__(self, game: Engine, title: bytes) -> None:
        self._game: Final = game
        self.title = title
        self.lines: list[int] = []
        """Heap pointers. Line numbers start at 1."""
        self.position: i64 = 1
        self.file_name = b""
        self._hidden_rows: list[bytes] = []
        self.x: Final = game.image.integer(at.WINDOW_X)
        self.y: Final = game.image.integer(at.WINDOW_Y)
        self.width: Final = game.image.integer(at.WINDOW_WIDTH)
        self.height: Final = game.image.integer(at.WINDOW_HEIGHT)

    def new_line(self) -> i64:
        """Adds a line that holds whatever the heap held."""
        pointer = self._game.heap.allocate(LINE_BYTES)
        self.lines.append(pointer)
        # Quirk 45: the original has room for no more, and overruns its stack.
        if len(self.lines) > MAX_LINES:
            self._game.note_unset_read("a window of over 1,024 lines overruns the stack")
        return pointer

    def append(self, text: bytes) -> None:
        self._game.heap.set_text(self.new_line(), limits.LINE_TEXT, text)

    def line(self, number: i64) -> bytes:
        return self._game.heap.text(self.lines[number - 1])

    def set_line(self, number: i64, text: bytes) -> None:
        self._game.heap.set_text(self.lines[number - 1], limits.LINE_TEXT, text)

    def is_on_link(self) -> bool:
        """Quirk 48: the first character counts even on a blank line, where it is old content."""
        if not 1 <= self.position <= len(self.lines):
            self._game.note_unset_read("a window's cursor is on a line that does not exist")
            return False
        return self._game.heap.read(offset_by(self.lines[self.position - 1], 1), 1) == b"!"

    def free(self) -> None:
        while self.lines:
            self._game.heap.free(self.lines.pop(), LINE_BYTES)
        self.file_name = b""

    def open(self) -> None:
        screen, top, bottom = self._game.screen, self.y, self.y + self.height
        self._game.window_being_read = self
        self._hidden_rows = [screen.copy_row(self.x, y, self.width) for y in range(top, bottom + 1)]
        for inset in range(self._steps() - 1, -1, -1):
            self._frame_row(top + inset + 1, at.WINDOW_SIDES)
            self._frame_row(bottom - inset - 1, at.WINDOW_SIDES)
            self._frame_row(top + inset, at.WINDOW_TOP)
            self._frame_row(bottom - inset, at.WINDOW_BOTTOM)
            self._game.host.delay(_OPENING_MS)
        self._frame_row(top + 2, at.WINDOW_DIVIDER)
        self.draw_title(self.title)
        self._game.window_being_read = None

    def close(self) -> None:
        screen, top, bottom = self._game.screen, self.y, self.y + self.height
        for inset in range(self._steps()):
            self._frame_row(top + inset, at.WINDOW_TOP)
            self._frame_row(bottom - inset, at.WINDOW_BOTTOM)
            self._game.host.delay(_CLOSING_MS)
            screen.paste_row(self.x, top + inset, self._hidden_rows[inset])
            screen.paste_row(self.x, bottom - inset, self._hidden_rows[-1 - inset])

    def page_lines(self) -> i64:
        return self.height - 4

    def cursor_row(self) -> i64:
        return self.y + quotient(self.height, 2) + 1

    def draw_title(self, title: bytes) -> None:
        title = title[: limits.LINE_TEXT]
        self._game.screen.write_stored(self.x + 2, self.y + 1, YELLOW_ON_BLUE, at.WINDOW_BLANK)
        self._game.screen.write(self._centred(title), self.y + 1, YELLOW_ON_BLUE, title)

    def draw(self, style: i64) -> None:
        first = self.position - quotient(self.height, 2) + 2
        for number in range(first, first + self.page_lines() + 1):
            self.draw_line(number, style)
        self.draw_title(self.title)

    def draw_line(self, number: i64, style: i64) -> None:
        screen, y = self._game.screen, self.cursor_row() + number - self.position
        if number == self.position:
            screen.write_stored(self.x + 2, y, 0x1C, at.WINDOW_ARROWS)
        else:
            screen.write_stored(self.x + 2, y, YELLOW_ON_BLUE, at.WINDOW_BLANK)
        if 1 <= number <= len(self.lines):
            self._draw_text(self.line(number), y, style)
        elif number == 0 or number == len(self.lines) + 1:
            screen.write_stored(self.x + 2, y, YELLOW_ON_BLUE, at.WINDOW_DOTS)
        elif style == AS_FILE:
            for column, line, color, text in _KEY_NOTES:
                if line == number:
                    screen.write(self.x + column, y, color, text)

    def _draw_text(self, text: bytes, y: i64, style: i64) -> None:
        screen, x = self._game.screen, self.x + 4
        marker = b"" if style == VERBATIM else text[:1]
        if marker == b"!":
            screen.put(x + 2, y, 0x1D, _LINK_ARROW)
            screen.write(x + 5, y, WHITE_ON_BLUE, text[text.find(b";") + 1 :])
        elif marker == b":":
            screen.write(x, y, WHITE_ON_BLUE, text[text.find(b";") + 1 :])
        elif marker == b"$":
            screen.write(self._centred(text), y, WHITE_ON_BLUE, text[1:])
        else:
            screen.write(x, y, YELLOW_ON_BLUE, text)

    def _centred(self, text: bytes) -> i64:
        return self.x + quotient(self.width - len(text), 2)

    def _steps(self) -> i64:
        return self.height // 2 + 1

    def _frame_row(self, y: i64, text_offset: i64) -> None:
        self._game.screen.write_stored(self.x, y, _FRAME_COLOR, text_offset)
