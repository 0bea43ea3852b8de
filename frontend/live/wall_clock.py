"""Keeps the machine's clock in step with the wall's."""

import time
from collections.abc import Callable
from typing import Final

from hw.clock import CLOCK_HZ

# After a longer stall (a suspended laptop, a slow host) the game goes on instead of racing.
MAX_CATCH_UP_SECONDS: Final = 0.5


class Pacer:
    """Measures from one fixed moment, so that late wake-ups never add up to drift."""

    def __init__(self, wall: Callable[[], float] = time.perf_counter) -> None:
        self._wall = wall
        self._origin: float | None = None

    def restart(self) -> None:
        """Call when the machine's time has jumped or stood still."""
        self._origin = None

    def seconds_until(self, clocks: int) -> float:
        """How long until the machine's time `clocks` is due; zero or less when it is."""
        origin_if_due = self._wall() - clocks / CLOCK_HZ
        if self._origin is None or origin_if_due - self._origin > MAX_CATCH_UP_SECONDS:
            self._origin = origin_if_due
        return self._origin - origin_if_due
