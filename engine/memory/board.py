"""A view of the current board: its tiles, its stats and its settings.

A *cell* is a tile's offset in the data segment. Nothing here checks bounds: any x, y or stat
index reaches what it reached in DOS. A *tile* is the word in a cell: colour << 8 | element.
"""

from typing import Final, final

from mypy_extensions import i64

from engine.layout import limits, tasks
from engine.layout import offsets as at
from engine.memory.stat import Stat
from engine.pascal.image import Image

NO_STAT: Final = -1


def cell_at(x: i64, y: i64) -> i64:
    # Quirk 37: nothing is clipped, so a place below the board lies in the next column.
    return at.BOARD_TILES + x * at.COLUMN_BYTES + y * at.TILE_BYTES & 0xFFFF


def place_of_cell(cell: i64) -> tuple[i64, i64]:
    """The reverse of `cell_at`, for a cell of the grid."""
    offset = cell - at.BOARD_TILES
    return offset // at.COLUMN_BYTES, offset % at.COLUMN_BYTES // at.TILE_BYTES


def make_tile(element: i64, color: i64) -> i64:
    return (color & 0xFF) << 8 | element


def on_board(x: i64, y: i64) -> bool:
    return 1 <= x <= limits.BOARD_WIDTH and 1 <= y <= limits.BOARD_HEIGHT


@final
class Board:
    def __init__(self, image: Image) -> None:
        self._image: Final = image
        self._stats: Final = [Stat(image, index) for index in range(NO_STAT, limits.STAT_SLOTS)]
        self.player: Final = self._stats[-NO_STAT]

    def element(self, cell: i64) -> i64:
        return self._image.byte(cell)

    def color(self, cell: i64) -> i64:
        return self._image.byte(cell + at.TILE_COLOR)

    def tile(self, cell: i64) -> i64:
        return self._image.word(cell)

    def element_at(self, x: i64, y: i64) -> i64:
        return self._image.byte(at.BOARD_TILES + x * at.COLUMN_BYTES + y * at.TILE_BYTES)

    def next_column_with(self, element: i64, x: i64, y: i64) -> i64:
        """Searches row y from column x. With no such element, the column past the last."""
        left = limits.BOARD_WIDTH + 1 - x
        return x + self._image.count_until(element, cell_at(x, y), at.COLUMN_BYTES, left)

    def set_element(self, cell: i64, element: i64) -> None:
        self._note_write(cell)
        self._image.set_byte(cell, element)

    def set_color(self, cell: i64, color: i64) -> None:
        self._note_write(cell)
        self._image.set_byte(cell + at.TILE_COLOR, color)

    def set_tile(self, cell: i64, tile: i64) -> None:
        self._note_write(cell)
        self._image.set_word(cell, tile)

    def _note_write(self, cell: i64) -> None:
        if cell < at.BOARD_TILES or cell >= at.STAT_COUNT:
            self._image.tampered = True

    def stat(self, index: i64) -> Stat:
        if NO_STAT <= index < limits.STAT_SLOTS:
            return self._stats[index - NO_STAT]
        self._image.tampered = True
        return Stat(self._image, index)

    def index_at(self, x: i64, y: i64) -> i64:
        """Quirk 28: of several stats at that place, the lowest index. With none, NO_STAT."""
        index, work = self._search(x, y), self._image.work
        if work.is_on:
            work.add(tasks.STAT_SEARCH)
            work.add(tasks.SEARCHED_STAT, self.stat_count + 1 if index == NO_STAT else index)
        return index

    def _search(self, x: i64, y: i64) -> i64:
        if (x | y) & 0xFF00:
            return NO_STAT
        place = (y & 0xFF) << 8 | x & 0xFF
        for index in range(self.stat_count + 1):
            if self._image.word(at.BOARD_PARAMS + index * at.STAT_BYTES) == place:
                return index
        return NO_STAT

    def stat_at(self, x: i64, y: i64) -> Stat:
        """Quirk 33: where there is none, this is the 33 bytes before the table."""
        return self.stat(self.index_at(x, y))

    def close_gap(self, index: i64) -> None:
        """Moves every later record down over that one, and lowers the count."""
        self._image.work.add(tasks.RENUMBERED_STAT, self.stat_count)
        self._image.work.add(tasks.SHIFTED_STAT, self.stat_count - index)
        count = self.stat_count
        if NO_STAT <= index < count < limits.STAT_SLOTS:
            later = self._image.block(self.stat(index + 1).offset, (count - index) * at.STAT_BYTES)
            self._image.set_block(self.stat(index).offset, later)
        else:
            for slot in range(index, count):
                self.stat(slot).set_record(self.stat(slot + 1).record())
        self.stat_count -= 1

    @property
    def stat_count(self) -> i64:
        """Without the player, so it is also the last index."""
        return self._image.integer(at.STAT_COUNT)

    @stat_count.setter
    def stat_count(self, value: i64) -> None:
        self._image.set_word(at.STAT_COUNT, value)

    @property
    def is_dark(self) -> bool:
        return self._image.flag(at.DARK)

    @property
    def time_limit(self) -> i64:
        return self._image.integer(at.TIME_LIMIT)
