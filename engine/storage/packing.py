"""Moves the current board between the data segment and its packed form on the heap.

Nothing is checked, as in the original: a large board runs past the file buffer, and a corrupt
one unpacks over whatever follows the stat table.
"""

from typing import Final, final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import elements, limits, tasks
from engine.layout import offsets as at
from engine.memory.board import cell_at, make_tile
from engine.memory.heap import Heap, offset_by
from hw.ram import signed

FILE_BUFFER_BYTES: Final = 20_000
NAME_BYTES: Final = limits.LINE_TEXT + 1

_TILE_COUNT: Final = limits.BOARD_WIDTH * limits.BOARD_HEIGHT
_RUN_BYTES: Final = 3
_LONGEST_RUN: Final = 255
_RUN_OF_ZERO: Final = 256


@final
class _Stream:
    def __init__(self, heap: Heap, pointer: i64) -> None:
        self._heap: Final = heap
        self.pointer: i64 = pointer

    def skip(self, count: i64) -> i64:
        start, self.pointer = self.pointer, offset_by(self.pointer, count)
        return start

    def read(self, count: i64) -> bytes:
        return self._heap.read(self.skip(count), count)

    def write(self, data: bytes) -> None:
        self._heap.write(self.skip(len(data)), data)


def packed_pointer(game: Engine, number: i64) -> i64:
    return game.image.long(at.BOARD_POINTERS + number * 4)


def packed_length(game: Engine, number: i64) -> i64:
    return game.image.word(length_offset(number))


def length_offset(number: i64) -> i64:
    return at.BOARD_LENGTHS + number * 2


def allocate_packed(game: Engine, number: i64) -> i64:
    """Finds room for a board whose length is already set."""
    pointer = game.heap.allocate(packed_length(game, number))
    game.image.set_long(at.BOARD_POINTERS + number * 4, pointer)
    if not 0 <= number < limits.BOARD_SLOTS:
        game.image.tampered = True
    return pointer


def free_packed(game: Engine, number: i64) -> None:
    game.heap.free(packed_pointer(game, number), packed_length(game, number))


def pack_board(game: Engine) -> None:
    """Also frees the board's code, so it must be unpacked again before it is used."""
    # Quirk 52: a board of over 20,000 bytes runs past the buffer, over the heap.
    image, buffer = game.image, game.image.long(at.FILE_BUFFER)
    stream = _Stream(game.heap, buffer)
    stream.write(image.block(at.BOARD_NAME, NAME_BYTES))
    stream.write(pack_tiles(game))
    stream.write(image.block(at.MAX_SHOTS, at.BOARD_SETTINGS_BYTES))
    stream.write(image.block(at.STAT_COUNT, 2))
    for index in range(game.board.stat_count + 1):
        _pack_stat(game, stream, index)
    number = game.world.current_board
    free_packed(game, number)
    image.set_word(length_offset(number), stream.pointer - buffer)
    game.heap.move(buffer, allocate_packed(game, number), packed_length(game, number))
    image.tampered = True


def pack_tiles(game: Engine) -> bytes:
    runs = bytearray()
    count: i64 = 0
    current: i64 = -1
    for y in range(1, limits.BOARD_HEIGHT + 1):
        for x in range(1, limits.BOARD_WIDTH + 1):
            tile = game.board.tile(cell_at(x, y))
            if tile == current and count < _LONGEST_RUN:
                count += 1
                runs[len(runs) - _RUN_BYTES] = count
            else:
                count, current = 1, tile
                runs.append(count)
                runs.append(tile & 0xFF)
                runs.append(tile >> 8)
    _count_tiles(game, len(runs))
    return bytes(runs)


def _pack_stat(game: Engine, stream: _Stream, index: i64) -> None:
    """Code at the same address as an earlier stat's is stored as that stat's negated index."""
    stat = game.board.stat(index)
    if stat.length > 0:
        game.work.add(tasks.SEARCHED_STAT, index)
        # Quirk 53: the last match wins, so each sharer is bound to the one before it.
        for earlier in range(1, index):
            if game.board.stat(earlier).code == stat.code:
                stat.length = -earlier
    # Quirk 50: the record goes out with its heap address.
    stream.write(stat.record())
    if stat.length > 0:
        game.heap.move(stat.code, stream.skip(stat.length), stat.length)
        game.heap.free(stat.code, stat.length)


def unpack_board(game: Engine, number: i64) -> None:
    """Quirk 60: a number past the last board gives the current one again."""
    image = game.image
    if number > game.world.last_board:
        number = game.world.current_board
    # Quirk 59: only now is a board's data read, so a corrupt one is harmless until entered.
    stream = _Stream(game.heap, packed_pointer(game, number))
    image.set_block(at.BOARD_NAME, stream.read(NAME_BYTES))
    _unpack_tiles(game, stream)
    image.set_block(at.MAX_SHOTS, stream.read(at.BOARD_SETTINGS_BYTES))
    image.set_block(at.STAT_COUNT, stream.read(2))
    for index in range(game.board.stat_count + 1):
        stat = game.board.stat(index)
        # Quirk 44: stats past the table overwrite the settings, and then the boards' pointers.
        stat.set_record(stream.read(at.STAT_BYTES))
        if stat.length > 0:
            stat.code = game.heap.allocate(stat.length)
            game.heap.move(stream.skip(stat.length), stat.code, stat.length)
        elif stat.length < 0:
            # Quirk 54: a later slot still holds what the last board left there.
            owner = game.board.stat(signed(-stat.length))
            stat.code = owner.code
            stat.length = owner.length
    game.world.current_board = number
    image.tampered = True


def _unpack_tiles(game: Engine, stream: _Stream) -> None:
    runs = game.heap.read(stream.pointer, _TILE_COUNT * _RUN_BYTES)
    used: i64 = 0
    left: i64 = 0
    tile: i64 = 0
    for y in range(1, limits.BOARD_HEIGHT + 1):
        for x in range(1, limits.BOARD_WIDTH + 1):
            if left == 0:
                # Quirk 58: a length of 0 counts down from 256.
                left = runs[used] or _RUN_OF_ZERO
                tile = make_tile(runs[used + 1], runs[used + 2])
                used += _RUN_BYTES
            game.image.set_word(cell_at(x, y), tile)
            left -= 1
    stream.skip(used)
    _count_tiles(game, used)


def _count_tiles(game: Engine, packed_bytes: i64) -> None:
    game.work.add(tasks.PACKED_TILE, _TILE_COUNT)
    game.work.add(tasks.PACKED_RUN, packed_bytes // _RUN_BYTES)


def stamp_player(game: Engine, kind: i64) -> None:
    """Makes the tile under stat 0 that element, whatever it was."""
    player = game.board.player
    game.board.set_element(cell_at(player.x, player.y), kind)
    game.board.set_color(cell_at(player.x, player.y), game.types.color(kind))


def change_board(game: Engine, number: i64) -> None:
    stamp_player(game, elements.PLAYER)
    pack_board(game)
    unpack_board(game, number)
