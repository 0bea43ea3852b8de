"""Gives time to calls of the BIOS and DOS that do more than a PC could between two interrupts.

A call counts as one instruction. Without this, a loop that prints a whole segment at each call
would keep the host busy for hours before the next timer interrupt came.
"""

from typing import Final

from dos.kernel.system import System
from hw.clock import BIOS_TIMER_CLOCKS
from hw.state import Stateful

_FREE_WORK: Final = 1 << 14
"""From one timer interrupt to the next, in characters written: about eight screens."""


class BulkWork(Stateful):
    def __init__(self, system: System) -> None:
        self._system = system
        self._interrupt = 0
        self._work = 0
        """Since that interrupt."""

    def state_fields(self) -> str:
        return "_interrupt _work"

    def begin_call(self) -> None:
        self._system.video.work = self._system.files.work = 0

    def end_call(self) -> int:
        """The timer clocks that the call takes, which is 0 for all but a flood."""
        system = self._system
        work = system.video.work + system.files.work
        if not work:
            return 0
        if self._interrupt != system.machine.interrupts:
            self._interrupt, self._work = system.machine.interrupts, 0
        self._work += work
        return min(max(self._work - _FREE_WORK, 0), work) * BIOS_TIMER_CLOCKS // _FREE_WORK
