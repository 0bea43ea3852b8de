"""Whether a pointer leads into ZZT.EXE depends on where the heap is, not on what HeapStart says."""

import pytest

from engine.editor.boards import board_name
from engine.editor.programs import _read_lines
from engine.layout import offsets as at
from zztick import open_world
from zztick.worlds.text_reader import build_world


@pytest.mark.parametrize(
    ("heap_start", "pointer", "is_wild"),
    [(0, 0x0200_0000, True), (0x9000_0000, at.HEAP_SEGMENT << 16, False)],
)
@pytest.mark.parametrize(
    "read",
    [lambda game: board_name(game, 1, False), lambda game: _read_lines(game, game.board.player)],
    ids=["board", "program"],
)
def test_a_stray_write_to_heap_start_changes_nothing(read, heap_start, pointer, is_wild):
    game = open_world(build_world("|@")).runner.core.game
    game.image.set_long(at.HEAP_START, heap_start)
    game.image.set_long(at.BOARD_POINTERS + 4, pointer)
    game.board.player.code = pointer
    read(game)
    assert bool(game.unset_read) == is_wild
