"""Compares what two engines play: the same pitches in the same order, at about the same time."""

from collections import deque
from math import isclose
from typing import Final

from hw.clock import CLOCK_HZ_DENOMINATOR, CLOCK_HZ_NUMERATOR
from hw.machine import Machine
from hw.pit import COUNTER_2_PORT
from zztick.tools.compare.differences import Difference

_CLOCK_HZ: Final = CLOCK_HZ_NUMERATOR / CLOCK_HZ_DENOMINATOR
_FOOTSTEP_COUNT: Final = int(_CLOCK_HZ / 110)
"""A step clicks only if no tune is playing, which can turn on less than a millisecond."""
_SAME_PITCH: Final = 0.015
"""A quarter of a semitone. Forks work out their tables of notes in other ways."""


class _Heard:
    def __init__(self, machine: Machine) -> None:
        self.tones = deque[tuple[int, float]]()
        """The time and the pitch of each that is not yet matched."""
        self._machine = machine
        self._low_byte: int | None = None
        machine.speaker_writes = []

    def listen(self, time: int) -> None:
        writes, self._machine.speaker_writes = self._machine.speaker_writes or [], []
        for value in (value for _, port, value in writes if port == COUNTER_2_PORT):
            if self._low_byte is None:
                self._low_byte = value
                continue
            count, self._low_byte = value << 8 | self._low_byte, None
            if count not in (0, _FOOTSTEP_COUNT):
                self.tones.append((time, _CLOCK_HZ / count))


class ToneComparison:
    def __init__(self, ours: Machine, theirs: Machine, slack: int) -> None:
        """One side may be `slack` late with a tone, in the unit of the time given to `check`."""
        self._sides = _Heard(ours), _Heard(theirs)
        self._slack = slack
        self._matched = 0

    def check(self, time: int) -> list[Difference]:
        for side in self._sides:
            side.listen(time)
        ours, theirs = (side.tones for side in self._sides)
        while ours and theirs and isclose(ours[0][1], theirs[0][1], rel_tol=_SAME_PITCH):
            self._matched += 1
            ours.popleft()
            theirs.popleft()
        ahead = ours or theirs
        if (ours and theirs) or (ahead and ahead[0][0] + self._slack <= time):
            texts = (f"{tones[0][1]:.0f} Hz" if tones else "none" for tones in (ours, theirs))
            return [Difference(f"sound, tone {self._matched + 1}", *texts)]
        return []
