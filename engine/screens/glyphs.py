"""The characters of elements that have a draw function."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import elements, routines, tasks
from engine.layout import offsets as at
from engine.memory.board import cell_at
from engine.memory.stat import Stat
from engine.pascal.image import quotient, remainder
from engine.pascal.watchdog import DIVISION_BY_ZERO, runtime_error

_GUN_ARROWS: Final = b"\x18\x18\x1a\x1a\x19\x19\x1b\x1b"
_CLOCKWISE_SPOKES: Final = b"\xb3/\xc4\\"
_COUNTER_SPOKES: Final = b"\\\xc4/\xb3"
_SWELLING: Final = b"\xfa\xfa\xf9\xf8oO"
_BOMB: Final = 0x0B
_CROSSING: Final = 0xCE
_EAST: Final = 0x10
_WEST: Final = 0x11
_NORTH: Final = 0x1E
_SOUTH: Final = 0x1F


def glyph_of(game: Engine, kind: i64, x: i64, y: i64) -> i64:
    """Calls an element's draw function."""
    game.work.add(tasks.GLYPH)
    routine = game.types.routine(kind, at.TYPE_DRAW_FUNCTION)
    if routine == routines.DRAW_OBJECT:
        return game.board.stat_at(x, y).param1
    if routine == routines.DRAW_LINE:
        return _line(game, x, y)
    if routine == routines.DRAW_STAR:
        glyph = game.image.byte(at.STAR_GLYPHS + 1 + remainder(game.tick, 4))
        # Quirk 99: drawing changes the board.
        next_bright_color(game, cell_at(x, y))
        return glyph
    if routine == routines.DRAW_SPINNING_GUN:
        return _frame(_GUN_ARROWS, remainder(game.tick, 8), len(_GUN_ARROWS) - 1)
    if routine == routines.DRAW_CLOCKWISE:
        return _frame(_CLOCKWISE_SPOKES, _phase(game, game.types.cycle(elements.CLOCKWISE)), 3)
    if routine == routines.DRAW_COUNTER:
        return _frame(_COUNTER_SPOKES, _phase(game, game.types.cycle(elements.COUNTER)), 0)
    if routine == routines.DRAW_BOMB:
        fuse = game.board.stat_at(x, y).param1
        return ord("0") + fuse if fuse > 1 else _BOMB
    if routine == routines.DRAW_TRANSPORTER:
        return _transporter(game, game.board.stat_at(x, y))
    if routine == routines.DRAW_DUPLICATOR:
        return _frame(_SWELLING, game.board.stat_at(x, y).param1, 0)
    if routine == routines.DRAW_PUSHER:
        return _pusher(game.board.stat_at(x, y))
    if routine == routines.DRAW_BLINK_WALL:
        return _CROSSING
    if routine == routines.NO_DRAW:
        return ord("?")
    raise routines.wild_call("draw", game.types.function(kind, at.TYPE_DRAW_FUNCTION))


def next_bright_color(game: Engine, cell: i64) -> None:
    color = game.board.color(cell) + 1 & 0xFF
    game.board.set_color(cell, 0x09 if color > 0x0F else color)


def _frame(frames: bytes, number: i64, otherwise: i64) -> i64:
    return frames[number if 0 <= number < len(frames) else otherwise]


def _phase(game: Engine, cycle: i64) -> i64:
    game.work.add(tasks.GLYPH_PHASE)
    # Quirk 112: the original divides by the cycle unchecked.
    if cycle == 0:
        raise runtime_error(DIVISION_BY_ZERO)
    return remainder(quotient(game.tick, cycle), 4)


def _line(game: Engine, x: i64, y: i64) -> i64:
    game.work.add(tasks.LINE_GLYPH)
    joints: i64 = 0
    for direction in range(4):
        step_x, step_y = game.compass(direction)
        neighbour = game.board.element_at(x + step_x, y + step_y)
        if neighbour == elements.LINE or neighbour == elements.EDGE:
            joints |= 1 << direction
    return game.image.byte(at.LINE_GLYPHS + 1 + joints)


def _transporter(game: Engine, stat: Stat) -> i64:
    """Quirk 41: a long step reads far beyond the eight frames."""
    frames = at.TRANSPORTER_EW_GLYPHS if stat.step_x else at.TRANSPORTER_NS_GLYPHS
    step = stat.step_x if stat.step_x else stat.step_y
    return game.image.byte(frames + 1 + (step + 1) * 2 + _phase(game, stat.cycle))


def _pusher(stat: Stat) -> i64:
    if stat.step_x == 1:
        return _EAST
    if stat.step_x == -1:
        return _WEST
    return _NORTH if stat.step_y == -1 else _SOUTH
