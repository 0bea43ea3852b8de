"""What an element gets when it is placed with no settings, as in the original's editor."""

from typing import Final

from engine.layout import elements

WHITE: Final = 0x0F

CYCLES: Final = {
    elements.PASSAGE: 0,
    **dict.fromkeys(
        (elements.MONITOR, elements.PLAYER, elements.SCROLL, elements.STAR, elements.BULLET), 1
    ),
    **dict.fromkeys((elements.BLINK_WALL, elements.RUFFIAN), 1),
    **dict.fromkeys(
        (elements.DUPLICATOR, elements.COUNTER, elements.TRANSPORTER, elements.SPINNING_GUN), 2
    ),
    **dict.fromkeys((elements.LION, elements.TIGER, elements.HEAD, elements.SEGMENT), 2),
    **dict.fromkeys(
        (elements.CLOCKWISE, elements.BEAR, elements.OBJECT, elements.SLIME, elements.SHARK), 3
    ),
    elements.PUSHER: 4,
    elements.BOMB: 6,
}
"""The usual cycle of every element that has a stat."""

_COLORS: Final = {
    elements.EMPTY: 0x00,
    elements.PLAYER: 0x1F,
    elements.AMMO: 0x03,
    elements.TORCH: 0x06,
    elements.ENERGIZER: 0x05,
    elements.WATER: 0xF9,
    elements.FOREST: 0x20,
    elements.RICOCHET: 0x0A,
    elements.BEAR: 0x06,
    elements.RUFFIAN: 0x0D,
    elements.SHARK: 0x07,
    elements.LION: 0x0C,
    elements.TIGER: 0x0B,
}


def color_of(kind: int, choice: int | None = None) -> int:
    """The colour byte for a colour from 0 to 15; doors and passages wear it as a background."""
    if kind in (elements.DOOR, elements.PASSAGE):
        return (WHITE if choice is None else choice) % 8 * 16 + WHITE
    return _COLORS.get(kind, WHITE) if choice is None else choice


def is_text(kind: int) -> bool:
    """Whether the tile's colour byte is its character."""
    return elements.BLUE_TEXT <= kind <= elements.WHITE_TEXT
