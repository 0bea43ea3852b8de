"""The processor clocks that the BIOS and DOS took on an IBM XT, where zztick's own take none.

Each figure runs from the handler's first instruction to the end of its IRET.
"""

from typing import Final

TIMER_HANDLER: Final = 480
KEYBOARD_HANDLER: Final = 900
PEEK_KEY: Final = 250
READ_KEY: Final = 350
SHIFT_FLAGS: Final = 220
DOS_TIME: Final = 4000
BIOS_TIME: Final = 280
OTHER_BIOS_CALL: Final = 600
OTHER_DOS_CALL: Final = 1500
EACH_CHARACTER: Final = 1200

AT_CLOCKS_PERCENT: Final = 35
"""The AT needs this share of the XT's clocks, as it does in TOPBENCH's kernel of game code."""

_DOS_VECTOR: Final = 0x21
_BY_CALL: Final = {
    (0x16, 0x00): READ_KEY,
    (0x16, 0x01): PEEK_KEY,
    (0x16, 0x02): SHIFT_FLAGS,
    (0x1A, 0x00): BIOS_TIME,
    (_DOS_VECTOR, 0x2C): DOS_TIME,
}


def call_clocks(vector: int, function: int) -> int:
    """For an INT with that value in AH."""
    other = OTHER_DOS_CALL if vector == _DOS_VECTOR else OTHER_BIOS_CALL
    return _BY_CALL.get((vector, function), other)
