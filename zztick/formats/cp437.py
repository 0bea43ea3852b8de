"""The PC's character set as Unicode. Every byte becomes a picture, never a control code."""

from typing import Final

from hw.frame import CELL_BYTES, COLUMNS

# Python's codec keeps codes 0-31 and 127 as controls, where the screen shows these.
_LOW_PICTURES: Final = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
GLYPHS: Final = (
    _LOW_PICTURES
    + bytes(range(32, 127)).decode("cp437")
    + "⌂"
    + bytes(range(128, 255)).decode("cp437")
    + " "
)
"""The Unicode character for each code. The blanks 0 and 255 are spaces."""

_CODES: Final = {glyph: code for code, glyph in enumerate(GLYPHS)} | {" ": ord(" ")}


def to_text(raw: bytes) -> str:
    return raw.decode("latin-1").translate(GLYPHS)


def to_codes(text: str) -> bytes:
    """The reverse of `to_text`; a character that the PC lacks becomes a question mark."""
    return bytes(_CODES.get(glyph, ord("?")) for glyph in text)


def screen_lines(cells: bytes) -> list[str]:
    """The characters of a screen, as lines of 80 with their trailing spaces."""
    text = to_text(cells[::CELL_BYTES])
    return [text[start : start + COLUMNS] for start in range(0, len(text), COLUMNS)]
