"""A view of TileTypes. An element above 53 reads whatever lies beyond the table."""

from typing import Final, final

from mypy_extensions import i64

from engine.layout import offsets as at
from engine.layout.routines import ELEMENT_SEGMENT
from engine.pascal.image import Image

# A Color from F0h up is no colour, but says how the chosen one is applied.
FIRST_COLOR_RULE: Final = 0xF0
CHOSEN_BOTH: Final = 0xFD
CHOSEN_BACKGROUND: Final = 0xFE
CHOSEN_FOREGROUND: Final = 0xFF
NO_CYCLE: Final = -1


def type_offset(kind: i64) -> i64:
    # Quirk 40: an element above 53 has no entry, and reads the variables that follow.
    return at.TILE_TYPES + kind * at.TYPE_BYTES


@final
class TileTypes:
    def __init__(self, image: Image) -> None:
        self._image: Final = image

    def character(self, kind: i64) -> i64:
        return self._image.byte(type_offset(kind) + at.TYPE_CHARACTER)

    def set_character(self, kind: i64, character: i64) -> None:
        self._image.set_byte(type_offset(kind) + at.TYPE_CHARACTER, character)

    def color(self, kind: i64) -> i64:
        return self._image.byte(type_offset(kind) + at.TYPE_COLOR)

    def destructible(self, kind: i64) -> bool:
        return self._image.flag(type_offset(kind) + at.TYPE_DESTRUCTIBLE)

    def pushable(self, kind: i64) -> bool:
        return self._image.flag(type_offset(kind) + at.TYPE_PUSHABLE)

    def visible_in_dark(self, kind: i64) -> bool:
        return self._image.flag(type_offset(kind) + at.TYPE_VISIBLE_IN_DARK)

    def default_color(self, kind: i64) -> bool:
        """Whether what is placed on it keeps its background."""
        return self._image.flag(type_offset(kind) + at.TYPE_DEFAULT_COLOR)

    def passable(self, kind: i64) -> bool:
        return self._image.flag(type_offset(kind) + at.TYPE_PASSABLE)

    def has_draw_function(self, kind: i64) -> bool:
        return self._image.flag(type_offset(kind) + at.TYPE_HAS_DRAW_FUNCTION)

    def cycle(self, kind: i64) -> i64:
        return self._image.integer(type_offset(kind) + at.TYPE_CYCLE)

    def score(self, kind: i64) -> i64:
        return self._image.integer(type_offset(kind) + at.TYPE_SCORE)

    def has_code(self, kind: i64) -> bool:
        return self._image.flag(type_offset(kind) + at.TYPE_TEXT_PROMPT)

    def text(self, kind: i64, field: i64) -> bytes:
        return self._image.text(type_offset(kind) + field)

    def function(self, kind: i64, field: i64) -> i64:
        return self._image.long(type_offset(kind) + field)

    def routine(self, kind: i64, field: i64) -> i64:
        """A function field as one of `routines`; a wild pointer gives none of them."""
        return self.function(kind, field) - (ELEMENT_SEGMENT << 16)
