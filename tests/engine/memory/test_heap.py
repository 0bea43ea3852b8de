"""Turbo Pascal's heap, and the memory of scanned programs that lies over it."""

import pytest

from dos.bios.faults import Crash
from engine.layout import offsets as at
from engine.memory.script.scan_cache import COMMENT_MARK, LABEL_MARK
from engine.memory.script.words import word_for
from hw.ram import linear
from zztick import open_world
from zztick.worlds.text_reader import build_world


@pytest.fixture
def game():
    """The engine, with no hole in its heap."""
    game = open_world(build_world("at 5,5 object")).runner.core.game
    while game.image.word(at.FREE_LIST):
        game.heap.allocate(1)
    return game


def test_blocks_are_cut_to_the_byte_and_pointers_normalised(game):
    first, second = game.heap.allocate(21), game.heap.allocate(1)
    assert linear(second) - linear(first) == 21
    assert second & 0xFFFF < 16


def test_the_newest_hole_that_fits_is_used_and_keeps_its_bytes(game):
    heap = game.heap
    blocks = [heap.allocate(size) for size in (30, 1, 20, 1, 5, 1)]
    heap.write(blocks[2], b"stale")
    for block, size in zip(blocks[::2], (30, 20, 5), strict=True):
        heap.free(block, size)
    assert heap.allocate(10) == blocks[2]
    assert heap.read(blocks[2], 5) == b"stale"


def test_neighbouring_holes_merge_and_lower_the_top(game):
    before = game.heap.available()
    blocks = [game.heap.allocate(100) for _ in range(3)]
    game.heap.free(blocks[0], 100)
    assert game.heap.available() == before - 200 - 8
    game.heap.free(blocks[2], 100)
    game.heap.free(blocks[1], 100)
    assert (game.heap.available(), game.image.long(at.HEAP_TOP)) == (before, blocks[0])


def test_freeing_twice_passes_only_below_the_top(game):
    low, high = game.heap.allocate(10), game.heap.allocate(10)
    game.heap.free(low, 10)
    game.heap.free(low, 10)
    game.heap.free(high, 10)
    with pytest.raises(Crash, match="error 204"):
        game.heap.free(high, 10)


def test_a_hole_that_wraps_past_the_last_segment_is_used_again(game):
    """An overfull board leaves such a pointer, made of a stat's Param3, Follower and Leader."""
    top = game.image.long(at.HEAP_TOP)
    game.heap.free(0xFFFF_FF00, 5000)
    assert game.heap.allocate(5000) == 0xFFFF_FF00
    assert (game.image.long(at.HEAP_TOP), game.image.word(at.FREE_LIST)) == (top, 0)


def test_running_out(game):
    while game.heap.available() > 60000:
        game.heap.allocate(60000)
    game.heap.allocate(game.heap.available())
    with pytest.raises(Crash, match="error 203"):
        game.heap.allocate(1)


@pytest.mark.parametrize("place", ["heap", "data segment"])
def test_a_scan_is_not_trusted_once_the_text_changes(game, place):
    stat, text = game.board.stat(1), b"#one\r:a\r:b\r"
    stat.code = game.heap.allocate(len(text)) if place == "heap" else at.DATA_SEGMENT << 16 | 0xB000
    stat.length = len(text)

    def scan():
        program = game.programs.of(stat)
        return program.word(1).word.text, program.find_label(LABEL_MARK, word_for(b"B"))

    game.heap.write(stat.code, text)
    assert scan() == (b"ONE", 7)
    game.heap.write(stat.code, b"#two\r:b\r:a\r")
    assert scan() == (b"TWO", 4)
    game.image.ram[linear(stat.code) + 5] = COMMENT_MARK
    assert scan() == (b"TWO", -1)


def test_a_stray_write_can_rename_an_element():
    """A tile far out of bounds lands on the first letter of "Gem"."""
    name = at.TILE_TYPES + 7 * at.TYPE_BYTES + at.TYPE_NAME + 1
    game = open_world(build_world("at 5,5 object cycle=1\n    #put n gem\n    /i\n    #put s jem"))
    game.step(2, "tick")
    game.runner.core.game.board.set_element(name, ord("J"))
    game.step(2, "tick")
    assert game.read("BoardTiles[5][4].Type") == game.read("BoardTiles[5][6].Type") == 7
