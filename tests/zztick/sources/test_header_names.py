"""Play reloads a world by the name in its header, which need not be its file's."""

import re
from hashlib import sha256

from click.testing import CliRunner

from frontend.cli.commands import info
from frontend.live.preferences import Preferences
from frontend.live.session import Session
from tests.support.cores import core  # noqa: F401
from tests.support.files import played, private_home, put, type_keys, world  # noqa: F401
from zztick import Snapshot, Tape, open_world
from zztick.api.opening import open_for_play

SEQUEL = {"PART1.ZZT": world("PART2", 1), "PART2.ZZT": world("PART2", 2)}


def test_play_loads_the_world_that_the_header_names(tmp_path, core):  # noqa: F811
    game = played(put(tmp_path, SEQUEL), world="part1", core=core)
    assert game.read("Ammo") == 2
    (note,) = game.content.notes
    assert note.startswith("Play loads PART2.ZZT, which the header of PART1.ZZT names")


def test_a_headless_run_of_one_file_says_what_it_leaves_out(tmp_path):
    game = played(put(tmp_path, SEQUEL) / "PART1.ZZT")
    assert game.read("Ammo") == 1
    assert "names PART2.ZZT, which Play would load" in game.content.notes[0]


def test_its_recording_replays_without_the_other_file():
    game = played(SEQUEL)
    tape = Tape.parse(str(game.recording()))
    replay = open_world({"PART1.ZZT": SEQUEL["PART1.ZZT"]}, tape=tape)
    replay.step(tape.length)
    assert replay.read("Ammo") == 2


def test_a_recording_made_without_the_other_file_does_not_see_it():
    tape = played({"PART1.ZZT": SEQUEL["PART1.ZZT"]}).recording()
    replay = open_world(SEQUEL, tape=tape)
    replay.step(tape.length)
    assert (replay.read("Ammo"), replay.content.notes) == (1, ())


def test_a_chosen_board_is_one_of_the_world_that_was_opened():
    game = played(SEQUEL, board=2)
    assert (game.read("Ammo"), game.read("BoardName")) == (1, "Attic")


def test_saving_the_named_world_does_not_replace_the_opened_one(tmp_path):
    _, store = open_for_play(put(tmp_path / "game", SEQUEL) / "PART1.ZZT")
    assert store.path("PART2.ZZT").name == "PART2.ZZT"


def test_info_warns_of_a_header_that_names_another_file(tmp_path):
    reports = [
        CliRunner().invoke(info.command, [str(put(tmp_path, SEQUEL) / name)]).output
        for name in SEQUEL
    ]
    assert "the header names another file, PART2.ZZT" in reports[0]
    assert "Nothing is odd" in reports[1]


RENAMED = {"ONE.ZZT": world("FIRST", 1), "TWO.ZZT": world("SECOND", 2)}


def menu_after(game, *keys):
    game.step(5)
    type_keys(game, *keys)
    return re.findall(r"\b(?:ONE|TWO|FIRST|SECOND)\b", "".join(row[:58] for row in game.screen))


def test_the_menu_has_each_renamed_world_once_and_it_plays(core):  # noqa: F811
    game = open_world(RENAMED, core=core)
    assert menu_after(game, "w") == ["ONE", "TWO"]
    type_keys(game, "down", "enter", "p")
    assert game.read("Ammo") == 2
    tape = Tape.parse(str(game.recording()))
    replay = open_world({"ONE.ZZT": RENAMED["ONE.ZZT"]}, tape=tape, core=core)
    assert list(replay.digests(tape.length))[-1] == game.digest()


def test_so_it_has_after_a_restore_and_after_a_recording_has_ended():
    first, restored = open_world(RENAMED), open_world(RENAMED)
    restored.restore(Snapshot.from_bytes(first.snapshot().to_bytes()))
    assert menu_after(restored, "w") == ["ONE", "TWO"]
    tape = first.recording()
    assert str(tape).startswith("version 1")
    session = Session(open_world(RENAMED, tape=tape), Preferences())
    session.show_tape(tape)
    for _ in range(3):
        session.advance()
    assert menu_after(session.game, "w") == ["ONE", "TWO"]


def test_a_recording_of_release_0_1_0_keeps_the_menu_that_it_was_made_with():
    tape = Tape(world_sha256=sha256(RENAMED["ONE.ZZT"]).hexdigest())
    assert menu_after(open_world(RENAMED, tape=tape), "w") == ["FIRST", "ONE"]
