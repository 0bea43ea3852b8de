"""Places in the code of ZZT 3.2 once it has unpacked itself, as far pointers."""

from typing import Final

from dos.kernel.system import LOAD_SEGMENT
from engine.pascal import watchdog
from hw.ram import far


def _unit(segment: int) -> int:
    return far(LOAD_SEGMENT + segment, 0)


_ELEMENTS: Final = _unit(0x0093)
_SCRIPTS: Final = _unit(0x08F3)
_GAME: Final = _unit(0x0B40)
_WINDOWS: Final = _unit(0x0FBA)
_INPUT: Final = _unit(0x1191)
_VIDEO: Final = _unit(0x12DA)
_CRT: Final = _unit(0x135B)
_RUNTIME: Final = _unit(0x13BD)

PROGRAM: Final = _unit(0x0000)
CALIBRATION_WAIT: Final = _CRT + 0x0074
DELAY: Final = _CRT + 0x029E
RANDOMIZE: Final = _RUNTIME + 0x11D7
RUNTIME_ERROR: Final = _RUNTIME + 0x00D1
CONTROLLER_QUESTION: Final = _INPUT + 0x08C5
VIDEO_QUESTION: Final = _VIDEO + 0x0327
POLL: Final = _INPUT + 0x0409
OPEN_WINDOW: Final = _WINDOWS + 0x011B
READ_WINDOW: Final = _WINDOWS + 0x0998

TITLE_LOOP: Final = _GAME + 0x43D0
ABOUT_CALL: Final = _GAME + 0x3F00
LOOP_SET_UP: Final = _GAME + 0x3FD6
PAUSED_PASS: Final = _GAME + 0x3FF7
AFTER_PAUSED_POLL: Final = _GAME + 0x40A6
STAT_VISIT: Final = _GAME + 0x4268
CLOCK_CHECKED: Final = _GAME + 0x42FC
END_OF_PASS: Final = _GAME + 0x431F
FAREWELL_KEY_LOOP: Final = _GAME + 0x4748
BLINK_FLAG_BELOW_BP: Final = 2

SCRIPT_ERROR_SHOWN: Final = _SCRIPTS + 0x0078
"""The ERR: message is up, and the stat's instruction pointer is about to become -1."""
ERRING_STAT_ABOVE_BP: Final = 8

RETRACE_WAITS: Final = (_VIDEO + 0x005F, _VIDEO + 0x01A8)
RETRACE_WAIT_BYTES: Final = 11

# Each is `mov di, ax` and then a far call through a TileType's field.
TICK_CALLS: Final = (_GAME + 0x42D1,)
TOUCH_CALLS: Final = (_ELEMENTS + 0x2CF7, _ELEMENTS + 0x3A47, _ELEMENTS + 0x4166, _GAME + 0x410B)
DRAW_CALLS: Final = (_unit(0x05F9) + 0x0456, _GAME + 0x0A2A)

ENDLESS_LOOPS: Final = {
    _INPUT + 0x0438: watchdog.ENDLESS_KEYS,
    _SCRIPTS + 0x175B: watchdog.EMPTY_COMMAND,
    _ELEMENTS + 0x0A9D: watchdog.CENTIPEDE_RING,
    _ELEMENTS + 0x0EE4: watchdog.CENTIPEDE_RING,
    _ELEMENTS + 0x1B13: watchdog.TRANSPORTER_SEARCH,
    _ELEMENTS + 0x2702: watchdog.RAY_DAMAGE,
}
