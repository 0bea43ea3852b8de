"""Checks each call through TileTypes, so that a wild one is named before it wrecks the machine.

The check is x86 code in ROM: a Python hook would cost more than the stat's whole turn.
"""

import struct
from typing import Final

from dos.bios_data import ROM_SEGMENT
from dos.processor import Processor
from engine import offsets as at
from engine import routines
from engine.element_table import DRAW_ROUTINES, TICK_ROUTINES, TOUCH_ROUTINES
from engine.image import Image
from engine.watchdog import ENDLESS_TURNS, Watchdog
from hw.ram import far
from zztick.original import places

_CHECKS: Final = 0x1000
_CHECK_BYTES: Final = 0x40
# For each offset in the elements' segment, which field may point there.
_ENTRY_TABLE: Final = 0x2000
_ENTRY_TABLE_BYTES: Final = 0x5000
_TURN_COUNTER_SEGMENT: Final = 0xE000
_TURNS_PER_WRAP: Final = 0x10000

_FUNCTIONS: Final = (
    ("tick", at.TYPE_TICK_FUNCTION, places.TICK_CALLS, routines.NO_TICK, TICK_ROUTINES),
    ("touch", at.TYPE_TOUCH_FUNCTION, places.TOUCH_CALLS, routines.NO_TOUCH, TOUCH_ROUTINES),
    ("draw", at.TYPE_DRAW_FUNCTION, places.DRAW_CALLS, routines.NO_DRAW, DRAW_ROUTINES),
)


def _word(value: int) -> bytes:
    return struct.pack("<H", value)


def _check(field: int) -> bytes:
    """Jumps to the function at DS:AX + field if it is one of its kind; else falls off its end."""
    pointer = at.TILE_TYPES + field
    return b"".join(
        [
            b"\x8b\xf8",  # mov di, ax
            b"\x81\xbd" + _word(pointer + 2) + _word(routines.ELEMENT_SEGMENT),  # cmp [di+seg]
            b"\x75\x16",  # jne wild
            b"\x8b\x9d" + _word(pointer),  # mov bx, [di+offset]
            b"\x81\xfb" + _word(_ENTRY_TABLE_BYTES),  # cmp bx, size
            b"\x73\x0c",  # jae wild
            b"\x2e\x80\xbf" + _word(_ENTRY_TABLE) + bytes([field]),  # cmp cs:[bx+table], field
            b"\x75\x04",  # jne wild
            b"\xff\xad" + _word(pointer),  # jmp far [di+pointer]
        ]
    )


_COUNT_TURN: Final = b"".join(
    [
        b"\xbb" + _word(_TURN_COUNTER_SEGMENT),  # mov bx, segment
        b"\x8e\xc3",  # mov es, bx
        b"\x26\xff\x06\x00\x00",  # inc word es:[0]
        b"\x75\x01",  # jnz past the nop
        b"\x90",  # nop, which is watched
    ]
)


def guard_calls(processor: Processor, image: Image, watchdog: Watchdog) -> None:
    table = bytearray(_ENTRY_TABLE_BYTES)
    for number, (purpose, field, calls, default, others) in enumerate(_FUNCTIONS):
        for entry in (default, *others.values()):
            table[entry] = field
        start = far(ROM_SEGMENT, _CHECKS + number * _CHECK_BYTES)
        code = _check(field)
        if field == at.TYPE_TICK_FUNCTION:
            code = _COUNT_TURN + code
            processor.watch(
                start + len(_COUNT_TURN) - 1, lambda: watchdog.loop(ENDLESS_TURNS, _TURNS_PER_WRAP)
            )
        processor.patch(start, code)
        _stop_wild_call(processor, image, start + len(code), purpose, field)
        for call in calls:
            processor.patch(call, b"\x9a" + struct.pack("<I", start) + b"\x90")  # call far; nop
    processor.patch(far(ROM_SEGMENT, _ENTRY_TABLE), bytes(table))


def _stop_wild_call(
    processor: Processor, image: Image, place: int, purpose: str, field: int
) -> None:
    def stop() -> None:
        pointer = image.long(at.TILE_TYPES + processor.registers.di + field)
        raise routines.wild_call(purpose, pointer)

    processor.watch(place, stop)
