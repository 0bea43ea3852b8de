"""The command line at the foot of the debugger, with the list of commands above it."""

from collections.abc import Callable
from typing import Final

from frontend.debugger import theme
from frontend.debugger.console import HELP
from frontend.debugger.layout import PROMPT_ROW, WHOLE_COLUMNS
from frontend.live.canvas import Canvas
from frontend.live.keystroke import Keystroke

_USAGE_COLUMNS: Final = 18
_LONGEST_LINE: Final = WHOLE_COLUMNS - 4


class Prompt:
    def __init__(self, submit: Callable[[str], None]) -> None:
        self.is_open = False
        self._submit = submit
        self._text = ""
        self._earlier: list[str] = []
        self._recalled = 0

    def open(self) -> None:
        self.is_open, self._text, self._recalled = True, "", len(self._earlier)

    def key(self, stroke: Keystroke) -> None:
        if stroke.key in ("enter", "escape"):
            self.is_open = False
            if stroke.key == "enter" and self._text.strip():
                self._earlier.append(self._text)
                self._submit(self._text)
        elif stroke.key == "backspace":
            self._text = self._text[:-1]
        elif stroke.key in ("up", "down"):
            wanted = self._recalled + (1 if stroke.key == "down" else -1)
            self._recalled = max(min(wanted, len(self._earlier)), 0)
            self._text = [*self._earlier, ""][self._recalled]
        elif stroke.text.isprintable():
            self._text = (self._text + stroke.text)[:_LONGEST_LINE]

    def draw(self, canvas: Canvas) -> None:
        """Lists the commands that fit what has been typed."""
        word = self._text.lower().lstrip().partition(" ")[0]
        fitting = [entry for entry in HELP if entry[0].startswith(word)] or HELP
        rows = len(fitting) + 2
        area = canvas.whole.part(0, PROMPT_ROW - rows, WHOLE_COLUMNS, rows)
        inside = theme.panel(area, "Commands: Enter runs one, ↑ recalls one, Esc closes this")
        for row, (usage, meaning) in enumerate(fitting):
            spans = [(usage.ljust(_USAGE_COLUMNS), theme.VALUE), (meaning, theme.PLAIN)]
            theme.write_spans(inside, row, spans)
        line = f" :{self._text}_".ljust(WHOLE_COLUMNS)
        canvas.whole.write(0, PROMPT_ROW, line, theme.VALUE | theme.ON_BLUE)
