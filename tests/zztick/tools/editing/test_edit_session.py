from contextlib import suppress
from itertools import pairwise

import pytest

from engine.editor.state import MOVING
from tests.fuzz.editing_tapes import editing_case
from tests.support.editing import board_of, open_bench, shop, shows, work
from zztick import GameCrash, InputError, Tape
from zztick.sources.drive_contents import Content
from zztick.tools.editing.edit_session import EditSession
from zztick.tools.editing.packed import world_bytes
from zztick.worlds.model import RawBoard
from zztick.worlds.text_reader import build_world


def saved(bench, name=""):
    """The bytes that the editor's own Save writes."""
    bench.editor.mode = MOVING
    work(bench, f"s {name} enter")
    return bench.game.files[f"{bench.name}.ZZT"]


def edit_at_random(bench, tape):
    """Returns the world's bytes after each step of undo."""
    states = [world_bytes(bench.engine)]

    def watch():
        with suppress(InputError):
            bench.observe()
        if len(bench.steps.past) > len(states):
            states.append(world_bytes(bench.engine))

    for event, following in pairwise(tape.events):
        bench.game.send(event.action, event.argument)
        for _ in range(following.interrupt - event.interrupt):
            with suppress(GameCrash):
                bench.game.step()
            watch()
            if bench.game.has_ended:
                bench.resume()
    bench.game.step(2)
    bench.leave_prompts()
    watch()
    return states


@pytest.mark.parametrize("seed", range(1, 5))
def test_undo_and_redo_restore_the_exact_bytes_after_random_editing(seed):
    files, tape = editing_case(seed)
    content = Content("A.ZZT", {**files, **tape.files})
    bench = EditSession(content)
    states = edit_at_random(bench, tape)
    assert len(states) > 5
    for move, expected in ((bench.undo, states[-2::-1]), (bench.redo, states[1:])):
        for state in expected:
            assert move()
            assert world_bytes(bench.engine) == state
    while bench.undo():
        pass
    assert saved(bench, "a") == saved(EditSession(content), "a")


def test_the_world_is_what_saving_writes():
    bench = open_bench()
    work(bench, "enter enter ~ a escape ~ b ~ down enter ~ left x b ~ up enter ~")
    assert bench.world == saved(bench)


def test_looking_around_is_not_an_edit_and_keeps_what_can_be_redone():
    bench = open_bench()
    work(bench, "up space")
    assert bench.is_unsaved
    assert bench.undo()
    work(bench, "left c p i ~ escape ~ h ~ escape ~")
    assert not bench.is_unsaved
    assert not bench.undo()
    assert bench.redo()
    assert not bench.redo()
    assert board_of(bench).tile(30, 11) == (21, 0x0E)


def test_undo_past_a_save_is_unsaved_and_keeps_the_new_name():
    bench = open_bench()
    work(bench, "up space s b enter")
    assert not bench.is_unsaved
    bench.undo()
    assert (bench.is_unsaved, bench.name) == (True, "B")


def test_undo_brings_back_a_world_that_was_replaced():
    bench = open_bench()
    work(bench, "up space")
    before = bench.world
    work(bench, "n y n")
    assert (bench.name, bench.is_unsaved) == ("", False)
    bench.undo()
    assert (bench.world, bench.name, bench.is_unsaved) == (before, "SHOP", True)


def test_undo_waits_for_a_prompt_to_end():
    bench = open_bench()
    work(bench, "up space i ~")
    with pytest.raises(InputError, match="finish the open prompt"):
        bench.undo()


@pytest.mark.parametrize("keys", ["z y", "i ~ pagedown up enter 9 enter escape ~"])
def test_quit_asks_about_changes_that_the_original_overlooks(keys):
    bench = open_bench()
    work(bench, f"{keys} q")
    assert shows(bench.game, "Save first?")


def test_a_save_that_fails_does_not_quit():
    bench = open_bench()
    bench.store = lambda name, data: False
    with pytest.raises(InputError, match="not saved"):
        work(bench, "up space q y enter")
    work(bench, "up space")
    assert [board_of(bench).tile(30, y)[0] for y in (10, 11)] == [21, 21]


def test_a_missing_help_page_does_not_spoil_the_next_save():
    bench = open_bench(ZZT_DAT=b"")
    work(bench, "h up space")
    assert bench.world == saved(bench)


def test_a_new_help_page_is_stored_with_its_text():
    bench = open_bench()
    work(bench, "+1 a enter ~ h i escape ~")
    assert bench.game.files["A.HLP"] == b"hi\r\n"


def test_a_shared_program_is_edited_for_all():
    bench = open_bench()
    work(bench, "enter enter ~ down a b c enter escape ~")
    stats = bench.game.stats
    assert stats[1].code == stats[3].code == b"@Clerk\rabc\r#end\r"


@pytest.mark.parametrize("program", [b"x" * 51 + b"\r", b"#end", b"\r" * 1100], ids=len)
def test_a_program_that_the_window_would_cut_is_left_alone(program):
    world = shop()
    world.boards[1].stats[1].code = program
    bench = open_bench(world)
    work(bench, "enter right enter ~")
    assert shows(bench.game, "would cut the text short")
    work(bench, "escape ~")
    assert (board_of(bench).stats[1].param1, board_of(bench).stats[1].code) == (66, program)


def test_a_copied_program_outlasts_its_stat_its_board_and_undo():
    bench = open_bench()
    work(bench, "enter enter ~ escape ~ z y")
    bench.undo()
    work(bench, "b ~ down enter ~ i ~ escape ~ p p p p p up space")
    assert board_of(bench).stats[1].code == b"@Clerk\r#end\r"


def test_a_stale_pointer_does_not_swallow_a_program():
    world = shop()
    world.boards[1].stats.insert(1, world.boards[1].stats.pop(2))
    world.boards[1].stats[3].bound_to = 0
    bench = open_bench(world)
    with bench.changing() as engine:
        engine.board.stat(1).code = engine.board.stat(2).code
    work(bench, "s enter")
    assert bench.game.stats[2].code == b"@Clerk\r#end\r"


def test_a_command_that_crashes_the_original_is_taken_back():
    world = shop()
    trap = build_world("at 4,9 transporter step=east cycle=0")
    world.boards[2] = world.from_bytes(trap).boards[-1]
    bench = open_bench(world)
    work(bench, "up space")
    before = bench.world
    with pytest.raises(InputError, match="division by zero"):
        work(bench, "b ~ down enter ~")
    work(bench, "left")
    assert saved(bench) == before


def test_entering_a_corrupt_board_is_taken_back():
    world = shop()
    world.boards[2] = RawBoard(world.boards[2].to_bytes()[2:-35] + b"\x00\x01")
    bench = open_bench(world)
    before = bench.world
    with pytest.raises(InputError, match="taken back"):
        work(bench, "b ~ down enter ~")
    work(bench, "left")
    assert saved(bench) == before


@pytest.mark.parametrize("keys", ["enter enter ~ a", "b ~ pagedown enter ~ y", "s", "f2"])
def test_prompts_can_be_left_from_outside(keys):
    bench = open_bench()
    work(bench, keys)
    bench.leave_prompts()
    assert bench.is_ready
    assert (b"a@Clerk" in bench.world) == keys.endswith(" a")


def test_a_trial_plays_the_unsaved_board_whatever_the_title_does():
    world = shop()
    world.boards[0] = world.from_bytes(build_world("at 4,9 transporter cycle=0")).boards[-1]
    bench = open_bench(world)
    work(bench, "up f1 g")
    before = bench.world
    trial = bench.start_trial(Tape())
    assert (trial.read("BoardName"), trial.screen[10][29]) == ("Shop", "♦")
    trial.press("right")
    trial.step(20, "tick")
    assert world_bytes(bench.engine) == before
