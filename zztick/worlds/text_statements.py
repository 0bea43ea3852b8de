"""Splits the world text format into statements, and turns programs into its lines and back."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Final, NamedTuple

from zztick.worlds import text_values
from zztick.worlds.text_settings import FORMAT

LEGEND: Final = re.compile(r"[^\s|] += ")
_OWNS_PROGRAM: Final = re.compile(rf"{LEGEND.pattern}|at |stat ")
_LINE_END: Final = re.compile(r"\r\n|\r|\n")
_TAB: Final = 4
_EMPTY_LINE: Final = "↵"
_STRAY_COMMAND: Final = "indent a command under its stat; a comment has a space after its '#'"


class TextStatement(NamedTuple):
    line: int
    text: str
    program_lines: list[str]

    @property
    def keyword(self) -> str:
        return "" if LEGEND.match(self.text) else self.text.split()[0]

    def program(self) -> tuple[bytes, list[int]]:
        """Its bytes, and where in the text each of its lines is."""
        code, lines = [], []
        for line, text in enumerate(self.program_lines, self.line + 1):
            with text_values.blaming(line):
                code.append(b"\r" if text == _EMPTY_LINE else text_values.encode(text) + b"\r")
            lines += [line] * code[-1].count(b"\r")
        return b"".join(code), lines


def statements(text: str) -> Iterator[TextStatement]:
    """Each statement, with the lines indented under it if it can have a program."""
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    lines = [line.expandtabs(_TAB).rstrip() for line in _LINE_END.split(text)]
    at, is_versioned = 0, False
    while at < len(lines):
        head, depth = lines[at].lstrip(), _indent(lines[at])
        at = start = at + 1
        if _OWNS_PROGRAM.match(head):
            for after in range(start, len(lines)):
                if lines[after]:
                    if _indent(lines[after]) <= depth:
                        break
                    at = after + 1
        elif not head or head.startswith("#"):
            # A command that has lost its indentation must not pass for a comment.
            if is_versioned and head[1:2].isalpha():
                raise text_values.LineError(start, _STRAY_COMMAND)
            continue
        is_versioned |= head.startswith(FORMAT)
        margin = min((_indent(line) for line in lines[start:at] if line), default=0)
        yield TextStatement(start, head, [line[margin:] for line in lines[start:at]])


def program_lines(code: bytes) -> list[str]:
    """The indented lines of a program, with a mark on each space or line that would be lost."""
    if not code:
        return []
    lines = [text_values.decode(line) for line in code.removesuffix(b"\r").split(b"\r")]
    lines = [line[:-1] + text_values.SPACE if line.endswith(" ") else line for line in lines]
    lines[-1] = lines[-1] or _EMPTY_LINE
    if all(line.startswith(" ") for line in lines if line):
        first = next(at for at, line in enumerate(lines) if line)
        lines[first] = text_values.SPACE + lines[first][1:]
    return [" " * _TAB + line if line else "" for line in lines]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
