"""What a legend entry or an `at` line of the world text format describes: a tile and its stat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from engine.layout import elements
from zztick.formats.errors import InputError
from zztick.worlds import text_values
from zztick.worlds.element_defaults import CYCLES, color_of, is_text
from zztick.worlds.model import StatRecord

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
    stat: StatRecord | None = None
    shared: bool = False
    """Whether every copy after the first is bound to the first."""


def read_tile(
    settings: text_values.LineSettings, program: bytes, symbol: str, board: BoardFinder
) -> Piece:
    kind = text_values.element(settings.word() or "")
    statless, shared, blinks = map(settings.flag, ("nostat", "shared", "blink"))
    if is_text(kind):
        glyph = settings.take("char")
        color = text_values.encode(symbol)[0] if glyph is None else text_values.character(glyph)
    else:
        name = settings.word()
        color = color_of(kind) if name is None else text_values.color(name, kind)
    tile = (kind, color | _BLINK * blinks)
    described = bool(settings.named or program)
    if statless and described:
        raise InputError("a tile with 'nostat' takes no stat settings and no program")
    if statless or not (described or kind in CYCLES):
        return Piece(tile)
    return Piece(tile, read_stat(settings, program, kind, board), shared)


def read_stat(
    settings: text_values.LineSettings, program: bytes, kind: int, board: BoardFinder
) -> StatRecord:
    stat = StatRecord(cycle=CYCLES.get(kind, 1), code=program)
    if kind == elements.OBJECT:
        stat.param1 = _SMILEY
    settings.numbers(stat, _BYTE_FIELDS, text_values.BYTE)
    settings.numbers(stat, _INT_FIELDS, text_values.INT16)
    settings.numbers(stat, {"bind": "bound_to"}, range(1, 0x8001))
    settings.numbers(stat, {"pointer": "pointer"}, range(2**32))
    if step := settings.take("step"):
        stat.step_x, stat.step_y = text_values.STEPS.get(step) or text_values.pair(
            step, text_values.INT16
        )
    if glyph := settings.take("char"):
        stat.param1 = text_values.character(glyph)
    if target := settings.take("to"):
        stat.param3 = board(target)
    if under := settings.take("under"):
        name, _, color = under.partition(":")
        stat.under_type = below = text_values.element(name)
        stat.under_color = text_values.color(color, below) if color else color_of(below)
    if unused := settings.take("unused"):
        stat.unused = text_values.hex_bytes(unused)
        if len(stat.unused) != len(StatRecord.unused):
            raise InputError(f"'unused' takes {len(StatRecord.unused)} bytes")
    if code := settings.take("code"):
        stat.code += text_values.string(code, LONGEST_PROGRAM)
    if len(stat.code) > LONGEST_PROGRAM:
        raise InputError(f"a program holds at most {LONGEST_PROGRAM:,} bytes")
    if stat.code and stat.bound_to:
        raise InputError("a bound stat has no program of its own")
    return stat
