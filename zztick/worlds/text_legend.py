"""What a legend entry or an `at` line of the world text format describes: a tile and its stat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from engine import kinds
from zztick.errors import InputError
from zztick.worlds import words
from zztick.worlds.elements import CYCLES, color_of, is_text
from zztick.worlds.model import Stat

BoardFinder = Callable[[str], int]

LONGEST_PROGRAM: Final = 0x7FFF
_BLINK: Final = 0x80
_SMILEY: Final = 1
_BYTE_FIELDS: Final = {"p1": "param1", "p2": "param2", "p3": "param3"}
_INT_FIELDS: Final = {
    "cycle": "cycle",
    "follower": "follower",
    "leader": "leader",
    "ip": "instruction_ptr",
}


@dataclass
class Piece:
    tile: tuple[int, int] | None
    """Element and colour; None leaves the cell as it is."""
    stat: Stat | None = None
    shared: bool = False
    """Whether every copy after the first is bound to the first."""


def read_tile(settings: words.Settings, program: bytes, symbol: str, board: BoardFinder) -> Piece:
    kind = words.element(settings.word() or "")
    statless, shared, blinks = map(settings.flag, ("nostat", "shared", "blink"))
    if is_text(kind):
        glyph = settings.take("char")
        color = words.encode(symbol)[0] if glyph is None else words.character(glyph)
    else:
        name = settings.word()
        color = color_of(kind) if name is None else words.color(name, kind)
    tile = (kind, color | _BLINK * blinks)
    described = bool(settings.named or program)
    if statless and described:
        raise InputError("a tile with 'nostat' takes no stat settings and no program")
    if statless or not (described or kind in CYCLES):
        return Piece(tile)
    return Piece(tile, read_stat(settings, program, kind, board), shared)


def read_stat(settings: words.Settings, program: bytes, kind: int, board: BoardFinder) -> Stat:
    stat = Stat(cycle=CYCLES.get(kind, 1), code=program)
    if kind == kinds.OBJECT:
        stat.param1 = _SMILEY
    settings.numbers(stat, _BYTE_FIELDS, words.BYTE)
    settings.numbers(stat, _INT_FIELDS, words.INT16)
    settings.numbers(stat, {"bind": "bound_to"}, range(1, 0x8001))
    settings.numbers(stat, {"pointer": "pointer"}, range(2**32))
    if step := settings.take("step"):
        stat.step_x, stat.step_y = words.STEPS.get(step) or words.pair(step, words.INT16)
    if glyph := settings.take("char"):
        stat.param1 = words.character(glyph)
    if target := settings.take("to"):
        stat.param3 = board(target)
    if under := settings.take("under"):
        name, _, color = under.partition(":")
        stat.under_type = below = words.element(name)
        stat.under_color = words.color(color, below) if color else color_of(below)
    if unused := settings.take("unused"):
        stat.unused = words.hex_bytes(unused)
        if len(stat.unused) != len(Stat.unused):
            raise InputError(f"'unused' takes {len(Stat.unused)} bytes")
    if code := settings.take("code"):
        stat.code += words.string(code, LONGEST_PROGRAM)
    if len(stat.code) > LONGEST_PROGRAM:
        raise InputError(f"a program holds at most {LONGEST_PROGRAM:,} bytes")
    if stat.code and stat.bound_to:
        raise InputError("a bound stat has no program of its own")
    return stat
