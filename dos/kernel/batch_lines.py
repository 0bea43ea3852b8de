"""The lines of a batch file, taken apart. Each character stands for one byte.

Reference: the MS-DOS 5 User's Guide, on batch programs.
"""

import re
from collections.abc import Mapping
from typing import Final, NamedTuple

PROGRAM_SUFFIXES: Final = (".COM", ".EXE", ".BAT")
"""In the order in which DOS tries them."""

_PERCENT: Final = re.compile(r"%([0-9%])|%([^%]+)%|%")
_REDIRECTION: Final = re.compile(r"\s?(>>?)\s*([^\s<>|]*)")
_COMMAND: Final = re.compile(r"(?i)[\s@]*(echo(?=\.)|(?:cd|chdir)(?=[.\\])|[^\s/=,;+]*)(.*)", re.S)
_LONGEST_LINE: Final = 1024


class Command(NamedTuple):
    word: str
    """In upper case."""
    tail: str
    """The rest, from the character after the word."""
    output: str
    """The file or device that gets what the command writes, or nothing for the screen."""
    appends: bool


def lines_of(batch: bytes) -> list[str]:
    text = batch.partition(b"\x1a")[0].removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    return [line[:_LONGEST_LINE].strip(" \t") for line in re.split(r"\r\n?|\n", text)]


def words_of(tail: str) -> list[str]:
    return [word for word in re.split(r"[\s,;=]+", tail) if word]


def expanded(line: str, arguments: list[str], variables: Mapping[str, str]) -> str:
    """With %0 to %9 and %NAME% filled in."""

    def value(found: re.Match[str]) -> str:
        if found[1] is None or found[1] == "%":
            return found[1] or variables.get((found[2] or "").upper(), "")
        return "".join(arguments[int(found[1]) :][:1])

    return _PERCENT.sub(value, line)[:_LONGEST_LINE]


def parse(line: str) -> Command:
    redirection = _REDIRECTION.search(line)
    parts = _COMMAND.match(_REDIRECTION.sub("", line))
    assert parts is not None
    output, appends = (redirection[2], redirection[1] == ">>") if redirection else ("", False)
    return Command(parts[1].upper(), parts[2], output, appends)
