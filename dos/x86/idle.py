"""Finds out that a program is only waiting, whatever the program is.

A *poll* is a call that asks about keys, the mouse or the time and changes nothing. If two polls
find every register and all of memory the same, with no interrupt, port access or other call in
between, the program would go round like that until the next interrupt. A plain wait for the video
beam does not count as a port access.
"""

from typing import Final

from dos.x86.registers import Registers
from hw.machine import Machine

_FIRST_SAMPLE: Final = 4
_LONGEST_ROUND: Final = 16


class Polls:
    """The services count their polls here."""

    def __init__(self) -> None:
        self.count = 0

    def note(self) -> None:
        self.count += 1


class IdleDetector:
    def __init__(self, machine: Machine, registers: Registers) -> None:
        self.is_enabled = True
        self._machine = machine
        self._registers = registers
        self._interrupt = 0
        self._polls = 0
        self._sampled_poll = 0
        self._sampled_registers: list[int] = []
        self._sampled_memory = b""

    def reset(self) -> None:
        self._polls = self._sampled_poll = 0

    def is_idle(self) -> bool:
        """Called after each poll. Samples grow rarer, so a busy program pays little for them."""
        if not self.is_enabled:
            return False
        if self._interrupt != self._machine.interrupts:
            self._interrupt = self._machine.interrupts
            self.reset()
        self._polls += 1
        if self._polls >= max(_FIRST_SAMPLE, 4 * self._sampled_poll):
            self._sampled_poll = self._polls
            self._sampled_registers = self._registers.general()
            self._sampled_memory = bytes(self._machine.ram)
            return False
        return (
            self._sampled_poll > 0
            and self._polls - self._sampled_poll <= _LONGEST_ROUND
            and self._registers.general() == self._sampled_registers
            and self._machine.ram == self._sampled_memory
        )
