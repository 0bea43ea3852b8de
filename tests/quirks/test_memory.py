"""Quirks 46 to 65: stale bytes, the heap and files."""

from engine.layout import elements
from tests.quirks.props import SAVE, robot
from zztick.worlds.model import WorldFile
from zztick.worlds.text_reader import build_world


def saved_board(run, index=1):
    return WorldFile.from_bytes(run.files["SAVED.SAV"]).boards[index]


def test_046_pause_blink_phase(play):
    run = play(keys="+8")
    shown = [moment.glyph(60, 25) for moment in run.moments if moment.paused]
    assert (shown[0], set(shown)) == ("☻", {"☻", " "})


def test_047_bad_kind(play):
    # What the search finds is unset, but nothing here depends on it.
    end = play(robot("#if any teapot set found", "#set after")).end
    assert (end.message, end.flags) == ("ERR: Bad object kind", [])


def test_048_phantom_link(play):
    talker = robot("one", "!a;link", "three", "/i", "one", "", "three")
    end = play(talker, keys="up +4 escape +7 down +1").end
    assert "Press ENTER to select this" in end.text
    assert "link" not in end.text


def test_049_string_tails(play):
    run = play(robot("#set lighthouse", "#clear lighthouse", "#set be"), keys=f"up {SAVE}")
    assert b"\2BEGHTHOUSE" in run.files["SAVED.SAV"]


def test_050_pointers_in_files(play):
    run = play(robot("#end"), "at 9,9 lion cycle=0 pointer=0x12345678", keys=f"up {SAVE}")
    pointers = [stat.pointer for stat in saved_board(run).stats]
    assert pointers == [0, run.ticks[0].stat(1).pointer, 0x12345678]
    assert pointers[1]


def test_051_sidebar_leftovers(play):
    spender = robot("#take gems 12344", "#take ammo 12344")
    text = play("world gems=12345 ammo=12345", spender, keys="up +1").end.text
    assert "Gems:1 345" in text
    assert "Ammo:1  45" in text


def test_052_board_buffer_overrun(play):
    large = robot("#end", *["'" + "overrun␣" * 5] * 480)
    run = play(large, keys=f"up {SAVE}")
    assert run.files["SAVED.SAV"].count(b"overrun") > 480 * 5


def test_053_binding_by_address(play):
    run = play(robot("#end", at="1,1..3,1", settings="shared"), keys=f"up {SAVE}")
    assert [stat.bound_to for stat in saved_board(run).stats] == [0, 0, 1, 2]


def test_054_forward_binding(play):
    first = ["board east=2", "at 1,1 gem cycle=0", robot("'the old program")]
    second = ["board", "at 5,5 object cycle=0 bind=2", robot("'new", at="9,9")]
    run = play(*first, *second, keys="up right +1")
    assert (run.end.board, run.end.stat(1).pointer) == (2, run.ticks[0].stat(2).pointer)
    assert len(run.end.stat(1).code) == len("'the old program\r")


def test_055_bind_frees_blindly(play):
    binder = robot("#bind other", "'" + "padding␣" * 40)
    other = robot("@other", "trespass", at="9,9", settings="cycle=0")
    end = play(binder, "at 7,5 object cycle=0 bind=1", other).end
    assert b"trespass" in end.stat(2).code


def test_056_shared_labels(play):
    zapper = robot("/i/i/i/i", "#zap a", "#end", ":a")
    copier = "at 8,9 duplicator step=west p1=5 cycle=1"
    end = play(zapper, "at 7,9 object cycle=0 bind=1", copier).end
    assert [end.stat(index).code[-3:] for index in (1, 2, 4)] == [b"'a\r", b"'a\r", b":a\r"]


def test_057_memory_ceiling(play):
    def free_memory(*boards):
        end = play("world flags=DEBUG", "board", *boards, keys="up shift+/ enter +1").end
        return int(end.lines[4][70:])

    assert 10_000 < free_memory() - free_memory("board", robot("x" * 10_000)) < 10_300


def test_058_run_length_zero(play):
    tiles = "011b0e" + "001b09" * 6
    player = "0101" + "0000" * 2 + "0100" + "00" * 25
    end = play("bytes " + "00" * 51 + tiles + "00" * 88 + player, keys="+1").end
    assert end.tile(60, 25) == (elements.FAKE, 0x09)
    assert end.stat(0).cycle == 1


def test_059_lazy_boards(play):
    run = play("board east=3", "board", "bytes ffffff", "board", "trailing ff", keys="up right +1")
    assert (run.end.board, run.crash) == (3, None)


def test_060_missing_board(play):
    end = play("board east=9", keys="up right +1").end
    assert (end.board, end.stat(0).x) == (1, 1)


def test_061_internal_name_rules(play):
    # Choosing A.ZZT from the menu and then playing it reloads B.ZZT, which its header names.
    files = {"A.ZZT": build_world("world B saved"), "B.ZZT": build_world("world B gems=7")}
    assert play(title="w +4 enter +4 p +1", keys="", files=files).end.world.gems == 7
    run = play("world INNER score=5", robot("#endgame"), keys="up +1 escape +6 a enter +4")
    assert list(run.files) == ["INNER.HI"]


def test_062_title_only_load(play):
    run = play("board", "board", keys="up")
    assert (run.moments[0].last_board, run.end.last_board) == (0, 2)


def test_063_header_forms(play):
    assert play("world old-header gems=7", keys="up").end.world.gems == 7
    newer = {"A.ZZT": build_world("patch 0 feff")}
    run = play(title="w +4 enter +4", keys="", files=newer)
    # The refusal comes after the version has been stored as the board count.
    assert (run.end.world.name, run.end.last_board) == (b"TEST", -2)


def test_064_error_number_lost(play):
    # A link to a missing file leaves an error pending, which the next save reports.
    run = play(robot("!-absent;link", "two"), keys=f"up +4 enter +4 {SAVE} +3")
    assert "Error # 0" in run.end.text


def test_065_locks(play):
    for lock in ("saved", "flags=SECRET"):
        files = {"A.ZZT": build_world(f"world A {lock}")}
        run = play(title="e a enter l +4 enter +4", keys="", files=files)
        assert any("Can not edit" in moment.text for moment in run.moments)
