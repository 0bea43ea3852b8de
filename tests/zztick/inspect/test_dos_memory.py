import pytest

from tests.support.files import played
from zztick import GameCrash
from zztick.inspect.dos_memory import PLAYING_ROOM, WORLD_ROOM, memory_needed, memory_warning
from zztick.worlds.model import RawBoard, WorldFile
from zztick.worlds.text_reader import build_world


def needing(total):
    """Its starting board has the most code, and padding makes up the rest."""
    program = "    #end\n" * 400
    world = WorldFile.from_bytes(
        build_world(f"world BIG start=Room\nboard Title\nboard Room\nat 5,5 object\n{program}")
    )
    whole, rest = divmod(total - memory_needed(world.to_bytes()), 15_000)
    world.boards += [RawBoard(bytes(size)) for size in [15_000] * whole + [rest]]
    return world.to_bytes()


def test_a_world_just_over_the_estimate_crashes():
    assert "play will end with runtime error 203" in memory_warning(needing(WORLD_ROOM + 1))
    with pytest.raises(GameCrash, match="203"):
        played(needing(WORLD_ROOM + 1))


def test_a_world_just_under_it_starts():
    world = needing(WORLD_ROOM - 500)
    assert "play may end" in memory_warning(world)
    assert played(world).step(20)


def test_a_world_with_room_to_play_gets_no_warning():
    assert memory_warning(needing(WORLD_ROOM - PLAYING_ROOM)) is None
