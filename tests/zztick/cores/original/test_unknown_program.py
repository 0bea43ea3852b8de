"""Programs other than ZZT 3.2, given as the executable."""

import pytest

from zztick import InputError, open_world
from zztick.sources import find_executable
from zztick.worlds.text_reader import build_world

ROOM = "world start=1\nboard Title\nboard Room\n|@.g\ng = gem"
ECHO_COMMAND_LINE = "bb0100 8a0e8000 ba8100 b440 cd21 b408 cd21 b44c cd21"


def open_program(folder, program):
    (folder / "OTHER.COM").write_bytes(program)
    return open_world(build_world(ROOM), core="original", exe=folder / "OTHER.COM")


def test_a_com_program_gets_the_world_and_keys(tmp_path):
    game = open_program(tmp_path, bytes.fromhex(ECHO_COMMAND_LINE))
    assert game.step(5)
    assert game.screen[0].strip() == "WORLD"
    snapshot = game.snapshot()
    game.press("a")
    assert not game.step()
    game.restore(snapshot)
    assert game.step(5)


def test_a_broken_executable_is_refused(tmp_path):
    with pytest.raises(InputError, match="cut off"):
        open_program(tmp_path, b"MZ" + b"\xff" * 40)


def test_a_fork_is_played_by_its_keys(original, tmp_path):
    game = open_program(tmp_path, find_executable(None, None).program + b"patched")
    for key, sight in {
        "k": "controller",
        "c": "Video mode",
        "escape": "About",
        "p": "Play",
    }.items():
        game.step(25)
        assert sight in "".join(game.screen)
        game.press(key)
    game.step(25)
    for _ in range(2):
        game.press("right")
        game.step(4)
    assert game.read("Gems") == 1
    game.step_back(6)
    assert game.read("Gems") == 0
    game.step(6)
    assert game.read("Gems") == 1
