import random

import pytest

from frontend.live.wall_clock import Pacer

SECOND = 315e6 / 264


class Wall:
    now = 100.0

    def __call__(self):
        return self.now


def test_late_wake_ups_do_not_add_up():
    wall, rng = Wall(), random.Random(1)
    pacer = Pacer(wall)
    for interrupt in range(65_543):
        wall.now += max(pacer.seconds_until(interrupt * 65536), 0) + rng.uniform(0, 0.03)
    assert wall.now - 100 == pytest.approx(3600, abs=0.1)


@pytest.mark.parametrize(("stall", "wait"), [(0.3, -0.2), (60, 0)])
def test_only_a_short_stall_is_caught_up(stall, wait):
    wall = Wall()
    pacer = Pacer(wall)
    pacer.seconds_until(0)
    wall.now += stall
    assert pacer.seconds_until(round(SECOND / 10)) == pytest.approx(wait, abs=1e-5)
