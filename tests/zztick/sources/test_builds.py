import pytest

from tests.support.builds import released, unpacked
from tests.support.original import needs_original
from zztick import Tape, open_world
from zztick.sources.builds import Build, build_of
from zztick.tools.compare.lockstep import compare_cores
from zztick.worlds.text_reader import build_world

WORLD = build_world("world start=1\nboard Title\nboard Hall\n|@g\ng = gem\n")
TAPE = Tape.parse("length 30\n2 press p\n8 press right\n")


def compared(tmp_path, program):
    (tmp_path / "GAME.EXE").write_bytes(program)
    return compare_cores(WORLD, TAPE, tmp_path / "GAME.EXE")


@pytest.mark.parametrize(
    "code",
    ["", "c3", "ebfe", "fbf4ebfc", "0fff", "cd60", "b400cd16", "b87d16 8ed8 b430 cd21", "4d5a"],
    ids=[
        "empty",
        "exits",
        "loops",
        "halts",
        "garbage",
        "odd-call",
        "waits",
        "same-data",
        "cut-off",
    ],
)
def test_whatever_another_program_does_it_is_not_zzt(code):
    assert build_of(bytes.fromhex(code)) == Build.OTHER


@needs_original
@pytest.mark.parametrize(
    "make",
    [unpacked, lambda: released() + b"\x1a" * 108, lambda: unpacked(padding=b"\xa5" * 200_000)],
    ids=["unpacked", "padded file", "padded image"],
)
def test_the_same_code_in_another_file_plays_the_same(tmp_path, make):
    assert build_of(make()) == Build.RELEASED
    assert compared(tmp_path, make()).outcome == "same"


@needs_original
def test_a_patched_table_is_named(tmp_path):
    program = unpacked((b"\x06Purple", b"\x06Violet"))
    assert build_of(program) == Build.PATCHED
    first = compared(tmp_path, program).differences[0]
    assert (first.field, first.original) == ("ColorNames[5]", '"Violet"')


@needs_original
def test_a_patched_message_shows_when_the_game_says_it(tmp_path):
    verdict = compared(tmp_path, unpacked((b"give you Health", b"make you Strong")))
    assert (verdict.interrupt, verdict.stat, verdict.differences[0].field) == (9, None, "Message")
    game = open_world(WORLD, tape=TAPE, core="original", exe=tmp_path / "GAME.EXE")
    game.step(12)
    assert game.read("Message") == "Gems make you Strong!"


@needs_original
def test_a_routine_that_has_moved_makes_another_engine():
    opening = bytes.fromhex("5589e5 b80402 9a4402cd14")
    assert build_of(unpacked((opening, opening[3:] + opening[:3]))) == Build.OTHER
