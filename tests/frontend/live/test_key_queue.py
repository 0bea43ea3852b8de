import pytest

from frontend.live.key_queue import KeyQueue
from frontend.live.keystroke import Keystroke, stroke_for


@pytest.fixture
def key_queue():
    return KeyQueue()


def interrupts(key_queue, count, held=(), poll_every=1):
    """What each of the next interrupts gets, written as `+shift +a -a`."""
    held, batches = set(held), []
    for interrupt in range(count):
        changes = key_queue.take(held, ready=interrupt % poll_every == 0)
        for key, down in changes:
            (held.add if down else held.remove)(key)
        batches.append(" ".join("-+"[down] + key for key, down in changes))
    return batches


def test_keys_struck_together_enter_one_an_interrupt(key_queue):
    for key in "ab":
        key_queue.down(stroke_for(key))
    for key in "ab":
        key_queue.up(key)
    assert interrupts(key_queue, 3) == ["+a", "+b -a -b", ""]


def test_a_held_key_stays_down(key_queue):
    key_queue.down(Keystroke("left"))
    assert interrupts(key_queue, 2) == ["+left", ""]


def test_shift_outlasts_a_quick_shot_until_it_is_read(key_queue):
    key_queue.tap(Keystroke("left", shift=True))
    assert interrupts(key_queue, 4, poll_every=3) == ["+shift +left -left", "", "", "-shift"]


def test_a_move_after_a_shot_is_not_a_shot(key_queue):
    key_queue.tap(Keystroke("left", shift=True))
    key_queue.tap(Keystroke("left"))
    assert interrupts(key_queue, 2)[1] == "-shift +left -left"


def test_a_digit_that_the_layout_shifts_is_typed_without_shift(key_queue):
    key_queue.down(Keystroke("shift", shift=True))
    key_queue.down(stroke_for("1"))
    assert interrupts(key_queue, 2, held=["shift"]) == ["-shift +1 -1", "+shift"]


def test_alt_wraps_its_key(key_queue):
    key_queue.down(Keystroke("p", alt=True))
    assert interrupts(key_queue, 1) == ["+alt +p -p -alt"]


def test_keys_left_down_by_a_jump_in_time_are_let_go(key_queue):
    assert interrupts(key_queue, 1, held=["shift", "up"]) == ["-up -shift"]


def test_a_flood_of_repeats_builds_no_lag(key_queue):
    for _ in range(30):
        key_queue.tap(Keystroke("up"))
    assert interrupts(key_queue, 1) == ["+up -up"]
    key_queue.tap(Keystroke("up"))
    assert interrupts(key_queue, 1) == [""]
    key_queue.note_read()
    key_queue.tap(Keystroke("up"))
    assert interrupts(key_queue, 1) == ["+up -up"]


def test_keys_typed_ahead_all_arrive(key_queue):
    keys = ["space", "right"] * 12
    for key in keys:
        key_queue.tap(Keystroke(key))
    assert interrupts(key_queue, len(keys)) == [f"+{key} -{key}" for key in keys]
