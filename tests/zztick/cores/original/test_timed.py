"""ZZT 3.2 on a period processor."""

import pytest

from engine.layout.stops import AT_STAT
from hw.clock import CLOCK_HZ
from zztick import GameCrash, InputError, Snapshot, Tape

QUIET = "board\nat 5,5 lion"
HEAVY = "board\nat 1,1..4,1 object cycle=1\n    #change gem ammo\n    #restart"
NOISY = """
board
at 5,5..20,5 tiger
at 9,9 object cycle=1
    #play t01245678
    /i/i/i
    #restart
"""


def processor(game):
    return game.runner.core.processor


def interrupts_for(game, ticks):
    game.step(1, "tick")
    start = game.interrupt
    game.step(ticks, "tick")
    return game.interrupt - start


def window_rows(game):
    return sum(line[:60].strip() != "" for line in game.screen[3:22])


def state(game):
    return game.digest(), game.system.machine.clock.now, processor(game).instructions


@pytest.mark.parametrize("cpu", ["xt", "486"])
def test_a_light_board_keeps_the_usual_pace(original, cpu):
    game = original(QUIET, cpu=cpu)
    game.step(4)
    assert interrupts_for(game, 20) == 40


def test_a_heavy_board_lags_by_its_instructions(original):
    game = original(HEAVY, cpu="1.2")
    game.step(2, "tick")
    clock, count = game.system.machine.clock.now, processor(game).instructions
    game.step(2, "tick")
    seconds = (game.system.machine.clock.now - clock) / CLOCK_HZ
    assert seconds > 1
    assert processor(game).instructions - count == pytest.approx(seconds * 1.2e6, abs=2)


def test_a_stat_that_is_not_due_costs_the_instructions_of_the_loop(original):
    """Counted in the disassembly: 10 to test Cycle, 6 to move on, 5 to end the pass, 6 to begin."""
    game = original("board\nat 1,1..5,1 object cycle=0", cpu="486")
    game.step(3, "tick")
    game.step(2, "stat")
    before = processor(game).instructions
    game.step(1, "stat")
    assert processor(game).instructions - before == 27


def test_drawing_waits_for_the_beam_on_any_processor(original):
    """Each character takes a scan line, and a redraw of the board is 3,000 of them."""
    game = original(QUIET, cpu="100", unpaused=True)
    start = game.system.machine.clock.now
    game.start_play()
    assert (game.system.machine.clock.now - start) / CLOCK_HZ > 3000 / 31_469
    assert processor(game).beam_instructions > 3000 * 100


def test_delay_takes_real_time_and_no_instructions(original):
    """A window opens in nine steps of 25 ms."""
    slow, fast = (original("board", cpu=cpu, tape=Tape.parse("3 press a")) for cpu in ("20", "200"))
    for game in (slow, fast):
        game.step(4)
    assert slow.screen == fast.screen
    assert 2 < window_rows(fast) < 19
    fast.step(6)
    assert window_rows(fast) == 19


@pytest.mark.parametrize("cpu", ["xt", "386"])
def test_stops_and_snapshots_change_nothing(original, cpu):
    tape = Tape.parse("unpaused\n2 press p\n30 press up\n33 press p\n38 press left")
    straight, stepped = (original(NOISY, cpu=cpu, tape=tape) for _ in range(2))
    states = {interrupt: state(straight) for interrupt in range(2, 51) if straight.step()}
    stepped.keep_history()
    while stepped.interrupt < 45:
        stepped.runner.advance(AT_STAT)
    stepped.step()
    assert state(stepped) == states[46]
    restored = original(NOISY)
    restored.restore(Snapshot.from_bytes(stepped.snapshot().to_bytes()))
    restored.step(4)
    assert state(restored) == states[50]
    stepped.step_back(11)
    assert state(stepped) == states[35]


@pytest.mark.parametrize(
    ("world", "cause"),
    [("at 5,5 object code=#", "endless loop"), ("at 5,5 transporter cycle=0", "division by zero")],
)
def test_crashes_are_still_named(original, world, cause):
    with pytest.raises(GameCrash, match=cause):
        original(f"board\n{world}", cpu="486").step(500)


def test_a_speed_of_nothing_is_refused(original):
    with pytest.raises(InputError, match=r"0\.01 to 1000 MIPS"):
        original(QUIET, cpu="0")
