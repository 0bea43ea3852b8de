"""One board of the world text format while it is being read."""

import re
from dataclasses import replace
from typing import Final, NamedTuple

from engine.layout import elements
from zztick.formats.errors import InputError
from zztick.worlds.element_defaults import color_of
from zztick.worlds.model import HEIGHT, WIDTH, BoardFile, RawBoard, StatRecord, on_board
from zztick.worlds.text_legend import Piece
from zztick.worlds.text_values import LineError

Cell = tuple[int, int]
_RUN: Final = re.compile(r"([^ ])\1*")
_STAT_LIMIT: Final = 2000
"""More records than this cannot fit the 16-bit size of a board."""


class Mark(NamedTuple):
    """A piece, or the symbol of one, repeated along a row."""

    line: int
    cell: Cell
    what: Piece | str
    width: int


class TextBoard:
    """Marks are kept until the board ends, because a legend may follow its picture."""

    def __init__(self, line: int, board: BoardFile, legend: dict[str, tuple[int, Piece]]) -> None:
        self.line = line
        self.board = board
        self.legend = dict(legend)
        """Each symbol's piece, and the line that defines it."""
        self.marks: list[Mark] = []
        self.pen: Cell = (1, 1)
        self.raw: RawBoard | None = None

    def draw_row(self, line: int, row: str) -> None:
        left, y = self.pen
        for run in _RUN.finditer(row):
            self.mark(line, (left + run.start(), y), run[1], len(run[0]))
        self.pen = (left, y + 1)

    def mark(self, line: int, cell: Cell, what: Piece | str, width: int = 1) -> None:
        left, y = cell
        if isinstance(what, str) or what.tile:
            for x in (left, left + width - 1):
                if not on_board(x, y):
                    raise InputError(f"cell {x},{y} is outside the {WIDTH} x {HEIGHT} board")
        self.marks.append(Mark(line, cell, what, width))

    def finish(self) -> RawBoard:
        """The packed board. Packing it here lets a board that is too large be named by line."""
        if self.raw:
            return self.raw
        placed: list[tuple[int, Cell, Piece]] = []
        for line, (left, y), what, width in self.marks:
            if isinstance(what, str) and what not in self.legend:
                raise LineError(line, f"{what!r} is not in the legend")
            rank, piece = self.legend[what] if isinstance(what, str) else (line, what)
            if piece.tile:
                self.board.put(left, y, *piece.tile, width)
            if piece.stat:
                placed += [(rank, (x, y), piece) for x in range(left, left + width)]
        if len(placed) > _STAT_LIMIT:
            raise InputError(f"{len(placed):,} stats do not fit in a board")
        self._list_stats([(cell, piece) for _, cell, piece in sorted(placed, key=lambda p: p[0])])
        return RawBoard(self.board.to_bytes()[2:])

    def _list_stats(self, placed: list[tuple[Cell, Piece]]) -> None:
        players = [
            entry for entry in placed if entry[1].tile and entry[1].tile[0] == elements.PLAYER
        ]
        if players:
            placed.remove(players[0])
        stats = self.board.stats
        owners: dict[int, int] = {}
        for (x, y), piece in [players[0] if players else self._spare_player(), *placed]:
            assert piece.stat
            owner = owners.setdefault(id(piece), len(stats))
            stats.append(replace(piece.stat, x=x, y=y))
            if piece.shared and owner < len(stats) - 1:
                stats[-1].bound_to = owner
        if not self.board.entry_x:
            self.board.entry_x, self.board.entry_y = stats[0].x, stats[0].y

    def _spare_player(self) -> tuple[Cell, Piece]:
        last_empty = self.board.types.rfind(elements.EMPTY)
        if last_empty < 0:
            raise InputError("the board has no player, and no empty cell for one")
        cell = (last_empty % WIDTH + 1, last_empty // WIDTH + 1)
        self.board.put(*cell, elements.PLAYER, color_of(elements.PLAYER))
        return cell, Piece(None, StatRecord(cycle=1))
