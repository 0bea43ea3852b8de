"""What a recording carries of the drive."""

import pytest

from frontend.live.preferences import Preferences
from frontend.live.session import Session
from tests.support.cores import core  # noqa: F401
from tests.support.files import private_home, put, saved_game, type_keys, world  # noqa: F401
from zztick import Snapshot, Tape, open_world
from zztick.api.opening import open_for_play

FILES = {
    "A.ZZT": world("A", 1),
    "B.ZZT": world("B", 2),
    "C.ZZT": world("C", 3),
    "MINE.SAV": saved_game(world("A", 4)),
    "C.HI": b"private",
}
# Creates OK.TXT, writes to it and closes it, and then spins.
WRITES_AT_ONCE = "b43c 31c9 ba1801 cd21 89c3 b440 b90400 cd21 b43e cd21 ebfe 4f4b2e54585400"


def assert_replays(game, core="native"):  # noqa: F811
    tape = Tape.parse(str(game.recording()))
    replay = open_world({"A.ZZT": FILES["A.ZZT"]}, tape=tape, core=core)
    assert list(replay.digests(tape.length))[-1] == game.digest()


def test_files_that_the_run_did_not_use_are_left_out():
    game = open_world(FILES, world="A")
    type_keys(game, "p", "right", "s", *["backspace"] * 5, *"mine", "enter")
    assert game.files["MINE.SAV"] != FILES["MINE.SAV"]
    assert game.recording().files == {}
    assert_replays(game)


def test_a_menu_needs_only_the_names_of_what_was_not_picked(core):  # noqa: F811
    game = open_world(FILES, world="A", core=core)
    type_keys(game, "w", "down", "enter", "p")
    assert game.read("Ammo") == 2
    blank = bytes(len(FILES["C.ZZT"]))
    assert game.recording().files == {"B.ZZT": FILES["B.ZZT"], "C.ZZT": blank}
    assert_replays(game)
    assert_replays(game, core)


def test_what_was_used_is_known_after_a_restore_and_forgotten_by_a_rewind():
    game = open_world(FILES, world="A")
    game.keep_history()
    type_keys(game, "r", "enter", "left", "left")
    later = open_world(FILES, world="A")
    later.restore(Snapshot.from_bytes(game.snapshot().to_bytes()))
    assert later.recording().files == {"MINE.SAV": FILES["MINE.SAV"]}
    game.rewind(game.interrupt)
    assert game.recording().files == {}


@pytest.mark.parametrize("keys", [(), ("w", "escape")], ids=["unlisted", "listed"])
def test_a_player_who_takes_over_from_a_recording_has_all_files_again(keys):
    first = open_world(FILES, world="A")
    first.step(5)
    type_keys(first, *keys)
    tape = first.recording()
    session = Session(game := open_world(FILES, world="A", tape=tape), Preferences())
    session.show_tape(tape)
    while game.interrupt < tape.length + 3:
        session.advance()
    type_keys(game, "w", "down", "enter", "p")
    assert game.read("Ammo") == 2
    digest = game.digest()
    game.step_back(52)
    game.step(52)
    assert game.digest() == digest
    assert_replays(game)


def test_a_file_written_before_the_first_interrupt_is_stored(tmp_path):
    put(tmp_path, {"in/A.ZZT": FILES["A.ZZT"], "EARLY.COM": bytes.fromhex(WRITES_AT_ONCE)})
    choices = {"core": "original", "exe": tmp_path / "EARLY.COM"}
    open_for_play(tmp_path / "in", tape=Tape(length=9), **choices)
    assert not (tmp_path / "in" / "OK.TXT").exists()
    open_for_play(tmp_path / "in", **choices)
    assert (tmp_path / "in" / "OK.TXT").read_bytes() == b"OK.T"
