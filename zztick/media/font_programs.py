"""Finds the glyphs in the `.COM` programs that DOS font editors write."""

from typing import Final, NamedTuple

# MOV AX,1100h and MOV AX,1110h, with which a program asks the video BIOS to load a font.
_LOAD_FONT: Final = (b"\xb8\x00\x11", b"\xb8\x10\x11")


class FontProgram(NamedTuple):
    editor: str
    mark: bytes
    mark_at: int
    height_at: int
    glyphs_at: int | None
    """None if the word after the opening jump holds it."""

    def start(self, data: bytes) -> int:
        return self.glyphs_at or int.from_bytes(data[2:4], "little")


_PROGRAMS: Final = (
    FontProgram("Font Mania", b"FONT MANIA", 8, 5, None),
    FontProgram("FONTEDIT", b"PC Magazine \xfe Michael J. Mefford", 10, 50, 99),
    FontProgram("Fontraption", b"VILE\x1a", 0, 21, 25),
    FontProgram("Fontraption", b"VILE\x1a", 40, 93, 99),  # the kind that stays in memory
)


def font_program(data: bytes) -> FontProgram | None:
    return next((each for each in _PROGRAMS if data.startswith(each.mark, each.mark_at)), None)


def may_load_a_font(data: bytes) -> bool:
    return font_program(data) is not None or any(call in data for call in _LOAD_FONT)
