"""What an element gets when it is placed with no settings, as in the original's editor."""

from typing import Final

from engine import kinds

WHITE: Final = 0x0F

CYCLES: Final = {
    kinds.PASSAGE: 0,
    **dict.fromkeys((kinds.MONITOR, kinds.PLAYER, kinds.SCROLL, kinds.STAR, kinds.BULLET), 1),
    **dict.fromkeys((kinds.BLINK_WALL, kinds.RUFFIAN), 1),
    **dict.fromkeys((kinds.DUPLICATOR, kinds.COUNTER, kinds.TRANSPORTER, kinds.SPINNING_GUN), 2),
    **dict.fromkeys((kinds.LION, kinds.TIGER, kinds.HEAD, kinds.SEGMENT), 2),
    **dict.fromkeys((kinds.CLOCKWISE, kinds.BEAR, kinds.OBJECT, kinds.SLIME, kinds.SHARK), 3),
    kinds.PUSHER: 4,
    kinds.BOMB: 6,
}
"""The usual cycle of every element that has a stat."""

_COLORS: Final = {
    kinds.EMPTY: 0x00,
    kinds.PLAYER: 0x1F,
    kinds.AMMO: 0x03,
    kinds.TORCH: 0x06,
    kinds.ENERGIZER: 0x05,
    kinds.WATER: 0xF9,
    kinds.FOREST: 0x20,
    kinds.RICOCHET: 0x0A,
    kinds.BEAR: 0x06,
    kinds.RUFFIAN: 0x0D,
    kinds.SHARK: 0x07,
    kinds.LION: 0x0C,
    kinds.TIGER: 0x0B,
}


def color_of(kind: int, choice: int | None = None) -> int:
    """The colour byte for a colour from 0 to 15; doors and passages wear it as a background."""
    if kind in (kinds.DOOR, kinds.PASSAGE):
        return (WHITE if choice is None else choice) % 8 * 16 + WHITE
    return _COLORS.get(kind, WHITE) if choice is None else choice


def is_text(kind: int) -> bool:
    """Whether the tile's colour byte is its character."""
    return kinds.BLUE_TEXT <= kind <= kinds.WHITE_TEXT
