"""Tells which stat is which after a turn, from the stat table before and after it.

ZZT gives a stat no identity. But those that survive keep their order and new ones join at the
end, so the cheapest way to line up the two tables says who was removed.
"""

import heapq
from typing import Final, NamedTuple

from engine.layout import elements, limits
from engine.layout import offsets as at
from engine.layout.fields import PARAM_RECORD
from engine.memory.board import cell_at

# A stat can stand anywhere up to (255, 255), and its tile is whatever lies there.
_END: Final = cell_at(0xFF, 0xFF) + at.TILE_BYTES
_TABLE: Final = at.BOARD_PARAMS - at.BOARD_TILES
# Links are renumbered and pointers move when a board is unpacked again, so both are left out.
_RECORD: Final = PARAM_RECORD.packing(
    *("X", "Y", "StepX", "StepY", "Cycle", "Param1", "Param2", "Param3"),
    *("UnderType", "UnderColor", "InstructionPtr", "Length"),
)

_CHANGE_OF_CAST: Final = 1000
"""The cost of one removal or one arrival. A small change to a stat costs a few units."""
_LEAP: Final = 1200
_UNLIKE: Final = 3000


class Row(NamedTuple):
    """A stat, in the parts that each count as one difference."""

    x: int
    y: int
    step: tuple[int, ...]
    cycle: int
    params: tuple[int, ...]
    under: tuple[int, ...]
    instruction_ptr: int
    length: int


class Table:
    """A copy of the stats and the tiles under them."""

    def __init__(self, ram: bytearray, last: int) -> None:
        self._data = ram[at.DATA + at.BOARD_TILES : at.DATA + _END]
        self.size = max(min(last + 1, limits.STAT_SLOTS), 0)

    def row(self, number: int) -> Row:
        record = _RECORD.unpack_from(self._data, _TABLE + number * at.STAT_BYTES)
        x, y, step_x, step_y, cycle, p1, p2, p3, under, color, position, length = record
        return Row(x, y, (step_x, step_y), cycle, (p1, p2, p3), (under, color), position, length)

    def element(self, row: Row) -> int:
        return self._data[cell_at(row.x, row.y) - at.BOARD_TILES]

    def records(self, start: int, end: int) -> bytearray:
        return self._data[_TABLE + start * at.STAT_BYTES : _TABLE + end * at.STAT_BYTES]


def survivors(before: Table, after: Table, acting: int) -> list[int] | None:
    """The old numbers of the stats that remain, in order. None if nobody came or went."""
    size = before.size
    if size == after.size:
        # A removal in the middle would have moved every later record.
        first = acting + 1 if 0 <= acting < size - 1 else 0
        if before.records(first, size) == after.records(first, size):
            return None
    kept = _cheapest(before, after, acting)
    return None if len(kept) == size == after.size else kept


def _cheapest(before: Table, after: Table, acting: int) -> list[int]:
    """An A* search, in which the difference in size is the least that is still to pay."""

    def still_to_pay(old: int, new: int) -> int:
        return abs(before.size - old - after.size + new) * _CHANGE_OF_CAST

    start = min(1, before.size, after.size)
    queue = [(0, -start, 0, list(range(start)))]
    seen = set()
    while True:
        _, depth, paid, kept = heapq.heappop(queue)
        old, new = -depth, len(kept)
        if old == before.size:
            return kept
        if (old, new) in seen:
            continue
        seen.add((old, new))
        moves = [(paid + _CHANGE_OF_CAST, kept)]
        if new < after.size:
            moves.append((paid + _change(before, old, after, new, old == acting), [*kept, old]))
        for cost, way in moves:
            heapq.heappush(queue, (cost + still_to_pay(old + 1, len(way)), depth - 1, cost, way))


def _change(before: Table, old: int, after: Table, new: int, is_acting: bool) -> int:
    was, now = before.row(old), after.row(new)
    if was == now:
        return 0
    seen = {before.element(was), after.element(now)}
    if len(seen) > 1 and seen != {elements.HEAD, elements.SEGMENT}:
        return _UNLIKE
    # Only its own turn changes a message's countdown: this is the next message.
    if elements.MESSAGE in seen and not is_acting:
        return _UNLIKE
    if was.length != now.length and not (is_acting and now.length):
        return _UNLIKE
    differences = sum(one != other for one, other in zip(was, now, strict=True))
    if is_acting or max(abs(was.x - now.x), abs(was.y - now.y)) <= 1:
        return differences
    return _LEAP + differences
