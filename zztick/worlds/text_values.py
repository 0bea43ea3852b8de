"""The words of the world text format: numbers, colours, strings and `name=value` settings."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from engine.layout import elements
from zztick.formats.cp437 import GLYPHS, to_codes
from zztick.formats.errors import InputError
from zztick.worlds.element_defaults import color_of

BYTE: Final = range(0x100)
INT16: Final = range(-0x8000, 0x8000)
COLORS: Final = (
    *("black", "dark-blue", "dark-green", "dark-cyan", "dark-red", "dark-purple", "brown", "gray"),
    *("dark-gray", "blue", "green", "cyan", "red", "purple", "yellow", "white"),
)
KEY_COLORS: Final = COLORS[9:]
STEPS: Final = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}

_WORD: Final = re.compile(r'(?:"(?:\\.|[^"\\])*"|[^\s"])+|"')
_ESCAPE: Final = re.compile(r"(\\x[0-9a-fA-F]{2}|\\.)")
_ESCAPES: Final = {"\\r": b"\r", '\\"': b'"', "\\\\": b"\\"}
_NUMBER: Final = re.compile(r"-?(?:0x[0-9a-fA-F]{1,8}|0|[1-9][0-9]{0,9})")
_SHOWN: Final = frozenset(GLYPHS)


class LineError(InputError):
    def __init__(self, line: int, problem: object) -> None:
        super().__init__(f"line {line}: {problem}")


@contextmanager
def blaming(line: int) -> Iterator[None]:
    """Give `line` to any error that does not name one yet."""
    try:
        yield
    except LineError:
        raise
    except InputError as error:
        raise LineError(line, error) from None


def split(line: str) -> list[str]:
    """A line's words; spaces inside double quotes do not part them."""
    found = _WORD.findall(line)
    if '"' in found:
        raise InputError("a quote is not closed")
    return found


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


def number(word: str, allowed: range = BYTE) -> int:
    if not is_number(word) or int(word, 0) not in allowed:
        raise InputError(f"{word!r} is not a number from {allowed[0]} to {allowed[-1]}")
    return int(word, 0)


def pair(word: str, allowed: range = BYTE) -> tuple[int, int]:
    first, comma, second = word.partition(",")
    if not comma:
        raise InputError(f"{word!r} is not a pair such as 3,4")
    return number(first, allowed), number(second, allowed)


def encode(text: str) -> bytes:
    if not _SHOWN.issuperset(text):
        raise InputError(f"the PC has no character {min(set(text) - _SHOWN)!r}")
    return to_codes(text)


def string(word: str, limit: int) -> bytes:
    """A bare word, or a quoted one with escapes."""
    if word.startswith('"') and word.endswith('"'):
        value = b"".join(map(_piece, _ESCAPE.split(word[1:-1])))
    else:
        value = encode(word)
    if len(value) > limit:
        raise InputError(f"{len(value)} characters are too many; {limit} fit")
    return value


def _piece(piece: str) -> bytes:
    if not piece.startswith("\\"):
        return encode(piece)
    if piece in _ESCAPES:
        return _ESCAPES[piece]
    if len(piece) == len("\\xFF"):
        return hex_bytes(piece[2:])
    raise InputError(f"unknown escape {piece!r}")


def character(word: str) -> int:
    """A character's code, or the character itself (in quotes if it is a digit)."""
    return number(word) if is_number(word) else string(word, 1).ljust(1)[0]


def hex_bytes(digits: str) -> bytes:
    try:
        return bytes.fromhex(digits)
    except ValueError:
        raise InputError(f"{digits[:20]!r} is not pairs of hex digits") from None


def choice(word: str, names: Sequence[str], what: str) -> int:
    if word not in names:
        raise InputError(f"unknown {what} {word!r}")
    return names.index(word)


def element(word: str) -> int:
    return number(word) if is_number(word) else choice(word, elements.NAMES, "element")


def color(word: str, kind: int) -> int:
    """A colour byte from a number, a name, or `foreground/background`."""
    if is_number(word):
        return number(word)
    front, slash, back = word.partition("/")
    if slash:
        return choice(back, COLORS, "colour") % 8 * 16 + choice(front, COLORS, "colour")
    return color_of(kind, choice(word, COLORS, "colour"))


class LineSettings:
    """The `name=value` words and bare words of a statement. Each is taken once."""

    def __init__(self, words: Sequence[str]) -> None:
        self.named: dict[str, str] = {}
        self.bare: list[str] = []
        for word in words:
            name, equals, value = word.partition("=")
            if not equals or word.startswith('"'):
                self.bare.append(word)
            elif not value:
                raise InputError(f"{name!r} has no value")
            elif name in self.named:
                raise InputError(f"{name!r} is set twice")
            else:
                self.named[name] = value

    def take(self, name: str) -> str | None:
        return self.named.pop(name, None)

    def flag(self, name: str) -> bool:
        present = name in self.bare
        if present:
            self.bare.remove(name)
        return present

    def word(self) -> str | None:
        """The first bare word that is left."""
        return self.bare.pop(0) if self.bare else None

    def numbers(self, target: object, fields: dict[str, str], allowed: range) -> None:
        """Store each of the settings that is given in the field of `target` that it names."""
        for name, field in fields.items():
            if (value := self.take(name)) is not None:
                setattr(target, field, number(value, allowed))

    def finish(self) -> None:
        for left in (*self.bare, *self.named):
            raise InputError(f"unknown setting {left!r}")
