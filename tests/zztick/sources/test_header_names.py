"""Play reloads a world by the name in its header, which need not be its file's."""

from click.testing import CliRunner

from frontend.cli.commands import info
from tests.support.cores import core  # noqa: F401
from tests.support.files import played, private_home, put, world  # noqa: F401
from zztick import Tape, open_world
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
