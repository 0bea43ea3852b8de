"""Addresses of the original's routines, as its function pointers hold them."""

from typing import Final

from dos.bios.faults import Crash
from engine.layout import offsets as at

CONSTANTS: Final = range(at.DATA, at.DATA + at.AIM_X)
"""The part of the data segment that the executable holds. The code ends where it starts."""

ELEMENT_SEGMENT: Final = 0x01A3

NO_TICK: Final = 0x0000
TICK_MESSAGE: Final = 0x0039
TICK_LION: Final = 0x0113
TICK_TIGER: Final = 0x022D
TICK_RUFFIAN: Final = 0x0351
TICK_BEAR: Final = 0x054F
TICK_HEAD: Final = 0x06BF
TICK_SEGMENT: Final = 0x0EED
TICK_BULLET: Final = 0x0F65
TICK_SPINNING_GUN: Final = 0x12A7
TICK_CLOCKWISE: Final = 0x176C
TICK_COUNTER: Final = 0x1817
TICK_BOMB: Final = 0x18DA
TICK_TRANSPORTER: Final = 0x1C85
TICK_STAR: Final = 0x1DE9
TICK_SLIME: Final = 0x20AE
TICK_SHARK: Final = 0x2321
TICK_BLINK_WALL: Final = 0x2445
TICK_OBJECT: Final = 0x2AA5
TICK_DUPLICATOR: Final = 0x2BFF
TICK_SCROLL: Final = 0x2F9F
TICK_PUSHER: Final = 0x358A
TICK_PLAYER: Final = 0x3E2F
TICK_MONITOR: Final = 0x4481

NO_TOUCH: Final = 0x0010
TOUCH_HARMFUL: Final = 0x00F5
TOUCH_BOMB: Final = 0x19F3
TOUCH_TRANSPORTER: Final = 0x1C41
TOUCH_ENERGIZER: Final = 0x2034
TOUCH_SLIME: Final = 0x2295
TOUCH_OBJECT: Final = 0x2BB7
TOUCH_SCROLL: Final = 0x308B
TOUCH_KEY: Final = 0x3169
TOUCH_AMMO: Final = 0x3289
TOUCH_GEM: Final = 0x3306
TOUCH_PASSAGE: Final = 0x3372
TOUCH_DOOR: Final = 0x33DA
TOUCH_PUSHABLE: Final = 0x34E3
TOUCH_TORCH: Final = 0x37B6
TOUCH_INVISIBLE: Final = 0x3848
TOUCH_FOREST: Final = 0x38D0
TOUCH_FAKE: Final = 0x3949
TOUCH_EDGE: Final = 0x3973
TOUCH_WATER: Final = 0x3B03

NO_DRAW: Final = 0x0020
DRAW_SPINNING_GUN: Final = 0x11D0
DRAW_LINE: Final = 0x122A
DRAW_CLOCKWISE: Final = 0x171C
DRAW_COUNTER: Final = 0x17C7
DRAW_BOMB: Final = 0x1872
DRAW_TRANSPORTER: Final = 0x1CC5
DRAW_STAR: Final = 0x1D5D
DRAW_BLINK_WALL: Final = 0x242E
DRAW_DUPLICATOR: Final = 0x2A15
DRAW_OBJECT: Final = 0x2B85
DRAW_PUSHER: Final = 0x3517

STACK_CHECK: Final = 0x14CD_0244
SOUND_HANDLER: Final = 0x133D_0530
COLOR_WRITER: Final = 0x13EA_0000
MONOCHROME_WRITER: Final = 0x13EA_0118


def wild_call(purpose: str, pointer: int) -> Crash:
    """A function pointer that was read from beyond its table, or written over."""
    return Crash(f"wild call: a {purpose} function at {pointer >> 16:04X}:{pointer & 0xFFFF:04X}")
