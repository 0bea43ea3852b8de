"""The processor clocks that the BIOS and DOS took on an IBM XT, where zztick's own take none.

Each figure runs from the handler's first instruction to the end of its IRET, with memory refresh.
The first eight are the usual path through a listing, timed on the 8088 of `hw.cpu`: IBM's XT BIOS
of November 1982, and for DOS_TIME Microsoft's source of MS-DOS 4.0. The rest are estimates.
"""

from typing import Final

from dos.bios.data_area import USER_TIMER_VECTOR

TIMER_HANDLER: Final = 420
"""Without its INT 1Ch, which is run."""
KEYBOARD_HANDLER: Final = 1180
"""For each byte: the mean of an arrow key's press, 1,540, and its release, 820."""
EMPTY_HANDLER: Final = 45
PEEK_KEY: Final = 330
READ_KEY: Final = 490
SHIFT_FLAGS: Final = 290
BIOS_TIME: Final = 360
DOS_TIME: Final = 6270

OTHER_BIOS_CALL: Final = 600
OTHER_DOS_CALL: Final = 2300
"""What MS-DOS 4.0 takes to enter and leave a call that does nothing. The disk takes no time."""
EACH_CHARACTER: Final = 1200
"""That the BIOS or DOS writes to the screen. Moving a row counts as one."""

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
    if vector == USER_TIMER_VECTOR:
        return EMPTY_HANDLER
    other = OTHER_DOS_CALL if vector == _DOS_VECTOR else OTHER_BIOS_CALL
    return _BY_CALL.get((vector, function), other)
