import pytest

from engine.layout import elements
from tests.engine.editor.recordings import TAPES, transcript
from tests.fuzz.editing import try_case
from tests.fuzz.editing_tapes import KEYS_PER_TAPE, editing_case, events_for
from tests.support.editing import shop, shows, strike
from tests.support.original import needs_original
from zztick import Snapshot, Tape, open_world
from zztick.tools.compare.lockstep import compare_cores
from zztick.worlds.model import StatRecord

# What random keys hardly ever reach.
LIMITS = {
    "full line": f"enter enter ~ {'a ' * 40} insert {'b ' * 10} right right f1 escape ~",
    "long and unended lines": "down enter ~ down down left delete backspace a escape ~",
    "bound code": "enter enter ~ a enter escape ~ right right right right enter enter ~ escape ~",
    "stat limit": "enter enter ~ escape ~ p p p p p up x up f2 l space tab left tab",
    "board limit": "b ~ "
    + "pagedown " * 8
    + "enter ~ y ~ i ~ down down down enter ~ pagedown enter",
    "negative time": "i ~ pagedown up enter backspace enter escape ~",
    "empty board file": "t left enter enter ~ enter ~",
    "dark after a new world": "n y i ~ down down enter escape ~ f3 i",
}


@pytest.mark.parametrize("tape", TAPES, ids=lambda path: path.stem)
def test_the_editor_does_what_the_original_was_recorded_doing(tape):
    assert transcript(tape, "native") == tape.with_suffix(".txt").read_text().splitlines()


@needs_original
@pytest.mark.parametrize("seed", range(3))
def test_random_editing_is_the_same_on_both_cores(seed):
    verdict, seen, _ = try_case(seed)
    assert verdict.outcome in ("same", "indeterminate"), verdict.differences
    assert seen


@needs_original
@pytest.mark.parametrize("case", LIMITS)
def test_the_limits_are_the_same_on_both_cores(case):
    world = shop()
    board = world.boards[1]
    board.time_limit = -5
    board.put(30, 13, elements.SCROLL, 0x0F)
    board.stats.append(StatRecord(30, 13, cycle=1, code=b"a\r\r" + b"long " * 60 + b"\runended"))
    world.boards += world.boards[2:] * 98
    events = events_for(f"w ~ enter ~ ~ e ~ b ~ down enter ~ {LIMITS[case]} s z enter".split())
    tape = Tape(length=events[-1].interrupt + 3, events=events, files={"TEMP.BRD": b""})
    verdict = compare_cores(world.to_bytes(), tape)
    assert verdict.outcome == "same", (verdict.summary(), verdict.differences)
    game = open_world(world.to_bytes(), tape=tape)
    game.step(tape.length)
    assert "Z.ZZT" in game.files


def test_a_random_tape_has_200_keys():
    events = editing_case(7)[1].events
    assert sum(event.action == "press" for event in events) == KEYS_PER_TAPE


def in_editor():
    game = open_world(shop().to_bytes())
    game.keep_history()
    strike(game, "e ~ a enter")
    return game


def test_a_snapshot_keeps_the_cursor_the_colour_and_the_copied_stat():
    game = in_editor()
    strike(game, "left c f2 l enter p p p p p up ~ ~ ~ ~ ~ ~ ~")
    other = open_world(shop().to_bytes())
    other.restore(Snapshot.from_bytes(game.snapshot().to_bytes()))
    for each in (game, other):
        strike(each, "space left f1 g")
    assert [(stat.element, stat.x, stat.y) for stat in other.stats[1:]] == [
        ("lion", 29, 12),
        ("lion", 29, 11),
    ]
    assert other.digest() == game.digest()


def test_quitting_leads_back_to_the_title_and_play_starts_on_the_open_board():
    game = in_editor()
    strike(game, "q ~")
    assert shows(game, "Pick a command")
    game.start_play()
    assert game.read("BoardName") == "a"


def test_copying_a_line_before_any_menu_choice_is_an_unset_read():
    game = in_editor()
    strike(game, "left p p p p space enter")
    assert not game.runner.core.unset_read()
    strike(game, "`")
    assert "copied tile" in game.runner.core.unset_read()
