"""Lets time pass for the tasks that the original would do, so the native core has a period PC."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from dos.kernel.native_cpu import NativeCpu
from engine.layout import tasks
from engine.layout.task_costs import TASK_COSTS
from hw.clock import CLOCK_HZ, Clock
from hw.cpu_models import CpuModel
from hw.state import Stateful

_FREE: Final = (0.0, 0.0, 0.0)
_FRACTION_BITS: Final = 20
_ONE: Final = 1 << _FRACTION_BITS


def _ignore() -> None:
    pass


@final
class Work(Stateful):
    """Made with no processor, it is never on, and work takes no time."""

    def __init__(self, host: NativeCpu | None = None, model: CpuModel | None = None) -> None:
        self.is_on = False
        self.model: Final = model
        self.polls: Final = Clock()
        """Time passes even in an endless loop, so the watchdog goes by these."""
        self.counts: Final = [0] * tasks.TASK_COUNT
        """Of each task, since this was made. They play no part in the game."""
        self.on_clock_check: Callable[[], None] = _ignore
        """Called when the stats are done, and the game asks whether a tick is due."""
        self._host: Final = host
        self._clocks: Final = [
            round(_seconds(task, model) * CLOCK_HZ * _ONE) if model else 0
            for task in range(tasks.TASK_COUNT)
        ]
        self._fraction: i64 = 0
        self._instructions = 0.0

    def state_fields(self) -> str:
        return "is_on polls _fraction"

    @property
    def instructions(self) -> int:
        """An estimate of how many the original has executed."""
        return round(self._instructions)

    @property
    def instructions_per_second(self) -> int:
        return self.model.instructions_per_second if self.model else 0

    def start(self) -> None:
        self.is_on = self.model is not None

    def add(self, task: i64, count: i64 = 1) -> None:
        """Interrupts are taken meanwhile, so the game can be stopped at any call of this."""
        if self.is_on:
            self._spend(task, count)

    def _spend(self, task: i64, count: i64) -> None:
        if count > 0 and self._host is not None:
            self.counts[task] += count
            self._instructions += TASK_COSTS.get(task, _FREE)[2] * int(count)
            time = self._fraction + self._clocks[task] * count
            self._fraction = time & _ONE - 1
            self._host.spend(time >> _FRACTION_BITS)
            if task in (tasks.CELL, tasks.TEXT_CELL):
                seconds = int(self._host.wait_for_line_end()) / CLOCK_HZ
                self._instructions += seconds * self.instructions_per_second


def _seconds(task: int, model: CpuModel) -> float:
    xt_clocks, at_clocks, instructions = TASK_COSTS.get(task, _FREE)
    if model.clock_hz:
        return (at_clocks if model.is_286 else xt_clocks) / model.clock_hz
    return instructions / model.instructions_per_second


UNTIMED: Final = Work()
