"""What an element gets when it is placed with no settings, as in the original's editor."""

from typing import Final

from engine.layout import elements
from engine.memory.element_table import BASICS
from engine.memory.tile_types import CHOSEN_BACKGROUND, CHOSEN_FOREGROUND, NO_CYCLE

WHITE: Final = 0x0F

CYCLES: Final = {kind: cycle for kind, (*_, cycle, _) in BASICS.items() if cycle != NO_CYCLE}
"""The usual cycle of every element that has a stat."""

_COLORS: Final = {kind: color for kind, (_, _, color, *_) in BASICS.items()} | {
    # The editor places neither of these from the table.
    elements.EMPTY: 0x00,
    elements.MONITOR: CHOSEN_FOREGROUND,
}


def color_of(kind: int, choice: int | None = None) -> int:
    """The colour byte for a colour from 0 to 15; doors and passages wear it as a background."""
    own = _COLORS.get(kind, CHOSEN_FOREGROUND)
    if own == CHOSEN_BACKGROUND:
        return (WHITE if choice is None else choice) % 8 * 16 + WHITE
    if choice is not None:
        return choice
    return WHITE if own == CHOSEN_FOREGROUND else own


def is_text(kind: int) -> bool:
    """Whether the tile's colour byte is its character."""
    return elements.BLUE_TEXT <= kind <= elements.WHITE_TEXT
