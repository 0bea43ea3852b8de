"""Port 61h and the speaker line, which is its bit 1 AND the output of counter 2.

The refresh and OUT2 bits read as on an AT. The cone is not modelled: listeners get edges.

Reference: IBM's PC AT Technical Reference, on the system board's timers and port 61h.
"""

from typing import Final, final

from mypy_extensions import i64

from hw.bus import Device
from hw.clock import Clock
from hw.pit import Counter

SPEAKER_PORT: Final = 0x61
TIMER_GATE: Final = 0x01
SPEAKER_DATA: Final = 0x02
SOUNDING: Final = TIMER_GATE | SPEAKER_DATA
REFRESH_TOGGLE: Final = 0x10
TIMER_OUT: Final = 0x20
_WRITABLE: Final = 0x0F


@final
class Speaker(Device):
    def __init__(self, clock: Clock, tone: Counter, refresh: Counter) -> None:
        self._clock: Final = clock
        self._tone: Final = tone
        self._refresh: Final = refresh
        self.bits: i64 = 0
        self.listening = False
        """Edges are kept only while this is set."""
        self._level = False
        self._edges: list[tuple[int, int]] = []

    def state_fields(self) -> str:
        return "bits"

    def ports(self) -> list[int]:
        return [SPEAKER_PORT]

    def tone_count(self) -> i64:
        """Counter 2's count while it drives the speaker, else 0."""
        return self._tone.count if self.bits & SOUNDING == SOUNDING else 0

    def read(self, port: i64) -> i64:
        refreshes = self._clock.now // self._refresh.period()
        return (
            self.bits
            | (REFRESH_TOGGLE if refreshes & 1 else 0)
            | (TIMER_OUT if self._tone.out() else 0)
        )

    def write(self, port: i64, value: i64) -> None:
        self.bits = value & _WRITABLE
        self._tone.set_gate(value & TIMER_GATE != 0)

    def follow_line(self) -> None:
        """Notes the edges up to now. Needed on both sides of anything that touches counter 2."""
        if not self.bits & SPEAKER_DATA:
            self._set_level(self._clock.now, False)
            return
        for time, level in self._tone.take_changes():
            self._set_level(time, level)
        self._set_level(self._clock.now, self._tone.out())

    def take_edges(self) -> list[tuple[int, int]]:
        """The time and new level of each edge since the last call."""
        self.follow_line()
        edges, self._edges = self._edges, []
        return edges

    def _set_level(self, time: int, level: bool) -> None:
        if level != self._level:
            self._level = level
            self._edges.append((time, int(level)))
