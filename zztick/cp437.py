"""Code page 437 as the screen shows it: bytes below 32 are pictures, never control codes."""

import codecs
from typing import Final

_PICTURES: Final = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
GLYPHS: Final = _PICTURES + bytes(range(32, 256)).decode("cp437").replace("\x7f", "⌂")
_CODES: Final = {ord(glyph): code for code, glyph in enumerate(GLYPHS)}


def decode(data: bytes) -> str:
    """Printable text, with one character for each byte."""
    return data.decode("latin-1").translate(GLYPHS)


def encode(text: str) -> bytes:
    """Raises UnicodeEncodeError for a character that the code page lacks."""
    return codecs.charmap_encode(text, "strict", _CODES)[0]
