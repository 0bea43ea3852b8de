"""Quirks 105 to 109: sound."""

from tests.quirks.props import robot

PIT_HZ = 1_193_181
INTERRUPT = 65_536
MILLISECOND = 1_193
MIDDLE_C = PIT_HZ // 256


def test_105_music_beats_effects(play):
    musician = robot("#play hc", "#play " + "d" * 127)
    run = play(musician, "at 60,23 gem", keys="up up +10")
    assert run.end.world.gems == 1
    assert run.tones == [MIDDLE_C] * 16


def test_106_zero_length_note(play):
    assert play(robot("#play t3c"), keys="up +132", speed=8).tones == [MIDDLE_C] * 256


def test_107_tuning(play):
    # Cut to whole hertz, A is 430 and not 430.5.
    assert play(robot("#play cb#ac!")).tones == [MIDDLE_C, PIT_HZ // 430]


def test_108_drums_block(play):
    times = [time % INTERRUPT for time, _ in play(robot("#play 1")).edges]
    assert times[0] == 0
    assert 13 * MILLISECOND < times[-1] <= 14 * MILLISECOND


def test_109_footstep_click(play):
    (on, high), (off, low) = play(keys="up up +1").edges
    assert (high, low, off - on) == (1, 0, 0)
