"""Quirks 1 to 23: the scheduler, the clocks and the random generator."""

from itertools import pairwise

from engine.layout import elements
from tests.quirks.props import FIDGET, counter, draws, gaps, robot


def test_001_coarse_clock(play):
    run = play(keys="up +10")
    assert set(gaps([moment.pit for moment in run.ticks])) == {2}


def test_002_two_clocks(play):
    # Six hundredths an interrupt would make this two; the DOS clock makes it three.
    for timer_clock, gap in ((False, 3), (True, 2)):
        run = play(keys="+1 up +6", speed=6, timer_clock=timer_clock)
        assert set(gaps([moment.pit for moment in run.ticks])) == {gap}


def test_003_phase_by_index(play):
    run = play(robot(*FIDGET, at="1,1..3,1", settings="cycle=3"))
    assert [{tick % 3 for tick in run.turns(index)} for index in (1, 2, 3)] == [{1}, {2}, {0}]


def test_004_counter_wrap(play):
    run = play(
        robot("#clock:run", "/i", ":a", "#take gems 8 set short", "/i", "#a", settings="cycle=8"),
        robot("@clock", "#end", ":run", "#give gems 1", "/i", "#run", at="7,5"),
        keys="up +4",
        speed=0,
    )
    (wrap,) = [now for then, now in pairwise(run.ticks) if now.tick < then.tick]
    assert run.first(lambda moment: moment.flags).pit == wrap.pit


def test_005_random_phase(play):
    run = play(robot(*FIDGET), keys="up +2 p +2 up +2")
    (restart,) = [now for then, now in pairwise(run.ticks) if now.tick != then.tick + 1]
    assert restart.tick <= 100


def test_006_zero_and_negative_cycles(play):
    run = play(robot(*FIDGET, settings="cycle=0"), robot(*FIDGET, at="7,5", settings="cycle=-3"))
    assert run.turns(1) == []
    assert {tick % 3 for tick in run.turns(2)} == {2}


def test_007_tile_picks_behaviour(play):
    run = play(robot("#set walled", kind="solid"), "at 9,9 object", 'stat 9,9 code="#set stacked"')
    assert run.end.flags == ["STACKED"]


def test_008_newborns_act_at_once(play):
    run = play(robot("#shoot e"))
    assert run.first(lambda moment: moment.stat_count == 2).stat(2).x == 7


def test_009_skipped_neighbour(play):
    run = play(robot("#die"), counter("gems", "7,5"), counter("ammo", "9,5"))
    assert run.end.world.gems == run.end.world.ammo - 1


def test_010_cycle_survives_a_board_change(play):
    run = play("board east=2", "board", counter("gems", "5,5"), keys="up right +2")
    assert run.first(lambda moment: moment.board == 2).world.gems == 1


def test_011_pause_shares_the_timer(play):
    run = play(keys="up +1 p +5")
    paused = run.moments[run.ticks[-1].pit + 1]
    assert (paused.paused, run.end.paused, run.end.tick) == (True, True, paused.tick + 1)


def test_012_pause_trap(play):
    run = play("|@i", "|#", "i = invisible", keys="down right +2")
    assert run.end.paused
    assert run.end.kind(2, 1) == elements.NORMAL


def test_013_move_and_pause_together(play):
    run = play(counter("gems", "5,5"), keys="up +1 mouse:-99:0,p +2", controller="mouse")
    assert (run.end.paused, run.end.stat(0).x) == (True, 59)
    assert run.end.world.gems == run.ticks[-1].world.gems


def test_014_death_speed_up(play):
    run = play(robot("#endgame", "/i/i", "#give health 50", "#play c"), keys="up +3")
    assert (run.end.world.health, run.end.period) == (50, 0)
    assert run.tones == []


def test_015_health_reset(play):
    run = play(robot("#endgame", "#give health 7"))
    assert (run.end.world.health, run.end.period) == (7, 8)


def test_016_wall_clock_time_limit(play):
    run = play("board time=2", keys="up +22", clock=500)
    seconds = [run.first(lambda moment, n=n: moment.world.board_seconds == n).pit for n in (1, 2)]
    hurt = run.first(lambda moment: moment.world.health == 90).pit
    assert gaps([run.ticks[0].pit, *seconds, hurt]) == [0, 20, 20]


def test_017_time_as_a_variable(play):
    run = play("at 6,6 player", robot("#give time 50", "/i", "#shoot e"), keys="up +3")
    assert run.ticks[0].world.board_seconds == 50
    assert (run.end.world.health, run.end.world.board_seconds) == (90, 0)


def test_018_message_lifetime(play):
    run = play("world health=0", keys="+1 up +1")
    shown = run.first(lambda moment: "Game over" in moment.message)
    assert shown.stat(1).param2 < 32000 // 9 % 256
    later = run.moments[shown.pit]
    assert shown.stat(1).param2 - later.stat(1).param2 == later.tick - shown.tick


def test_019_one_shared_stream(play):
    run = play(keys="", seed=1991)
    # The fade order takes 1,500 draws and the tick counter one.
    assert draws(1991, run.moments[0].seed) == 1501


def test_020_fixed_drums(play):
    first, second = (play(robot("#play 4589"), seed=seed).edges for seed in (1, 2))
    assert first == second
    assert len(first) > 100


def test_021_biased_rnd(play):
    sideways = robot("#give ammo 1", "#if blocked rnd give gems 1", "#restart")
    end = play("at 4,5..6,5 solid", sideways, keys="up +40").end.world
    assert 0.6 < end.gems / end.ammo < 0.73


def test_022_seek_always_draws(play):
    run = play("world energizer-ticks=50", robot("/i", "#walk seek", at="30,24"), keys="up +3")
    assert draws(run.ticks[0].seed, run.end.seed) == 1
    assert run.end.stat(1).step_x == -1


def test_023_conditional_draws(play):
    # A gun that decides not to fire skips the draw for its aim.
    for rate, per_tick in ((0, 1), (9, 2)):
        run = play(f"at 5,5 spinning-gun cycle=1 p1=8 p2={rate}", keys="up +2")
        assert draws(run.ticks[0].seed, run.ticks[1].seed) == per_tick
