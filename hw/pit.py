"""The 8253 programmable interval timer: three counters, six modes, latch, BCD and gates.

A counter catches up when touched, leaping from one event to the next. The 8254's read-back
command is ignored, as on the 8253.

Reference: Intel's 8253 datasheet, and Daniel Balsom's tests of a real chip (arduino_8253).
"""

from typing import Final, final

from mypy_extensions import i64

from hw.bus import OPEN_BUS, Device
from hw.clock import BIOS_TIMER_CLOCKS, Clock
from hw.state import Stateful

COUNTER_0_PORT: Final = 0x40
COUNTER_1_PORT: Final = 0x41
COUNTER_2_PORT: Final = 0x42
CONTROL_PORT: Final = 0x43

SELECT_SHIFT: Final = 6
ACCESS_SHIFT: Final = 4
MODE_SHIFT: Final = 1
BCD_BIT: Final = 1

LATCH: Final = 0
LOW_BYTE: Final = 1
HIGH_BYTE: Final = 2
LOW_THEN_HIGH: Final = 3

TERMINAL_COUNT: Final = 0
ONE_SHOT: Final = 1
RATE_GENERATOR: Final = 2
SQUARE_WAVE: Final = 3
SOFTWARE_STROBE: Final = 4
HARDWARE_STROBE: Final = 5

NEVER: Final = 1 << 60
_BINARY_RANGE: Final = 65536
_BCD_RANGE: Final = 10000
_REFRESH_COUNT: Final = 18
_BEEP_COUNT: Final = 1331


def control_word(counter: i64, access: i64, mode: i64) -> i64:
    return counter << SELECT_SHIFT | access << ACCESS_SHIFT | mode << MODE_SHIFT


def _decimal_less(word: i64, clocks: i64) -> i64:
    """Counts a BCD word down. A digit above 9 counts like any other, until it has to borrow."""
    result: i64 = 0
    for shift in range(0, 16, 4):
        digit = (word >> shift & 15) - clocks
        result |= (digit % 10 if digit < 0 else digit) << shift
        clocks = -(digit // 10) if digit < 0 else 0
    return result


@final
class Counter(Stateful):
    def __init__(self, clock: Clock, mode: i64, count: i64, gate: bool) -> None:
        """Starts as the BIOS leaves it, with a period just begun."""
        self._clock: Final = clock
        self._time: i64 = clock.now
        self.mode: i64 = mode
        self.access: i64 = LOW_THEN_HIGH
        self.bcd = False
        self.count: i64 = count % _BINARY_RANGE
        """The count register, as written."""
        self.gate = gate
        self._out = True
        self._element: i64 = count
        """The 16 bits that count down, in binary or BCD alike, with 65,536 for 0."""
        self._has_count = True
        self._loading = False
        self._counting = True
        self._armed = False
        self._low_written: i64 = -1
        self._latch: i64 = -1
        self._reads_high = False

    def state_fields(self) -> str:
        return (
            "_time mode access bcd count gate _out _element _has_count _loading _counting _armed "
            "_low_written _latch _reads_high"
        )

    def out(self) -> bool:
        self._catch_up()
        return self._out

    def value(self) -> i64:
        """The counting element, as a read would give it."""
        self._catch_up()
        return self._element % _BINARY_RANGE

    def period(self) -> i64:
        """The count register in clocks."""
        return self._clocks_in(self.count)

    def is_periodic(self) -> bool:
        return (
            (self.mode == RATE_GENERATOR or self.mode == SQUARE_WAVE)
            and self._counting
            and self.gate
            and self.period() > 1
        )

    def set_control(self, control: i64) -> None:
        self._catch_up()
        access = control >> ACCESS_SHIFT & 3
        if access == LATCH:
            if self._latch < 0:
                self._latch = self.value()
            return
        mode = control >> MODE_SHIFT & 7
        self.mode = mode - 4 if mode > HARDWARE_STROBE else mode
        self.access = access
        self.bcd = control & BCD_BIT != 0
        self.count = 0
        self._out = self.mode != TERMINAL_COUNT
        self._has_count = self._loading = self._counting = self._armed = self._reads_high = False
        self._low_written = self._latch = -1

    def write(self, byte: i64) -> None:
        self._catch_up()
        if self.mode == TERMINAL_COUNT:
            self._out = self._counting = self._loading = False
        if self.access == LOW_BYTE:
            self.count = byte
        elif self.access == HIGH_BYTE:
            self.count = byte << 8
        elif self._low_written < 0:
            self._low_written = byte
            return
        else:
            self.count = byte << 8 | self._low_written
            self._low_written = -1
        self._has_count = True
        if self.mode == TERMINAL_COUNT or self.mode == SOFTWARE_STROBE:
            self._loading = True
        elif self.mode == RATE_GENERATOR or self.mode == SQUARE_WAVE:
            self._loading = self._loading or not self._counting

    def read(self) -> i64:
        word = self._latch if self._latch >= 0 else self.value()
        high = self.access == HIGH_BYTE or self._reads_high
        if self.access == LOW_THEN_HIGH:
            self._reads_high = not self._reads_high
        if not self._reads_high:
            self._latch = -1
        return word >> 8 if high else word & 0xFF

    def set_gate(self, level: bool) -> None:
        self._catch_up()
        if level and not self.gate and self._has_count and not self._gate_pauses():
            self._loading = True
        if not level and (self.mode == RATE_GENERATOR or self.mode == SQUARE_WAVE):
            self._out = True
        self.gate = level

    def clocks_to_rise(self) -> i64:
        """How long until OUT next rises if nothing touches the counter, or NEVER."""
        self._catch_up()
        future = Counter(self._clock, self.mode, 0, self.gate)
        future.load(self.save())
        # A load, a fall and a rise are the most that can come first.
        for _ in range(4):
            was_high = future._out
            gap = future._clocks_to_event()
            if gap == NEVER:
                break
            future._run_to(future._time + gap)
            if future._out and not was_high:
                return future._time - self._time
        return NEVER

    def take_changes(self) -> list[tuple[int, bool]]:
        """Catches up, and lists the time and new level of each change of OUT on the way."""
        changes: list[tuple[int, bool]] = []
        while self._clocks_to_event() <= self._clock.now - self._time:
            before = self._out
            self._run_to(self._time + self._clocks_to_event())
            if self._out != before:
                changes.append((self._time, self._out))
        return changes

    def _range(self) -> i64:
        return _BCD_RANGE if self.bcd else _BINARY_RANGE

    def _clocks_in(self, word: i64) -> i64:
        if self.bcd:
            word = sum([(word >> 4 * digit & 15) * 10**digit for digit in range(4)])
        return word if word else self._range()

    def _reloaded(self) -> i64:
        return self.count if self.count else _BINARY_RANGE

    def _gate_pauses(self) -> bool:
        return self.mode == TERMINAL_COUNT or self.mode == SOFTWARE_STROBE

    def _is_enabled(self) -> bool:
        triggered = self.mode == ONE_SHOT or self.mode == HARDWARE_STROBE
        return self._counting and (self.gate or triggered)

    def _catch_up(self) -> None:
        self._run_to(self._clock.now)

    def _run_to(self, time: i64) -> None:
        while self._time < time:
            gap = self._clocks_to_event()
            if gap > time - self._time:
                self._count_down(time - self._time)
                self._time = time
                return
            self._count_down(gap - 1)
            self._time += gap
            self._event()
            if self._out and self._element == self._reloaded() and self.is_periodic():
                self._time = time - (time - self._time) % self.period()

    def _clocks_to_event(self) -> i64:
        """Clocks up to and including the next one that does more than count."""
        if self._loading or (self.mode >= SOFTWARE_STROBE and not self._out):
            return 1
        if not self._is_enabled():
            return NEVER
        element = self._clocks_in(self._element)
        if self.mode == RATE_GENERATOR:
            return element - 1 if element > 1 else 1
        if self.mode == SQUARE_WAVE:
            left = element - self._first_step()
            return (left if left >= 0 else left + self._range()) // 2 + 1
        return element if self._armed else NEVER

    def _first_step(self) -> i64:
        """Mode 3 makes an odd count even with a step of 1 in the high half and 3 in the low."""
        if self._element & 1 == 0:
            return 2
        return 1 if self._out else 3

    def _count_down(self, clocks: i64) -> None:
        if clocks == 0 or not self._is_enabled():
            return
        if self.mode == SQUARE_WAVE:
            clocks = self._first_step() + 2 * (clocks - 1)
        left = _decimal_less(self._element, clocks) if self.bcd else self._element - clocks
        self._element = (left - 1) % _BINARY_RANGE + 1

    def _event(self) -> None:
        strobing = self.mode >= SOFTWARE_STROBE and not self._out
        if self._loading:
            self._element = self._reloaded()
            self._loading = False
            self._counting = self._armed = True
            if self.mode != TERMINAL_COUNT:
                self._out = self.mode != ONE_SHOT
        elif strobing:
            self._out = True
            self._count_down(1)
        elif self.mode == RATE_GENERATOR:
            self._out = self._element == 1
            self._element = self._reloaded() if self._out else 1
        elif self.mode == SQUARE_WAVE:
            self._out = not self._out
            self._element = self._reloaded()
        else:
            self._count_down(1)
            self._armed = False
            self._out = self.mode < SOFTWARE_STROBE


@final
class Pit(Device):
    def __init__(self, clock: Clock) -> None:
        self.timer: Final = Counter(clock, SQUARE_WAVE, BIOS_TIMER_CLOCKS, True)
        self.refresh: Final = Counter(clock, RATE_GENERATOR, _REFRESH_COUNT, True)
        self.tone: Final = Counter(clock, SQUARE_WAVE, _BEEP_COUNT, False)
        self.counters: Final = [self.timer, self.refresh, self.tone]

    def state_fields(self) -> str:
        return "timer refresh tone"

    def ports(self) -> list[int]:
        return [COUNTER_0_PORT, COUNTER_1_PORT, COUNTER_2_PORT, CONTROL_PORT]

    def read(self, port: i64) -> i64:
        return OPEN_BUS if port == CONTROL_PORT else self.counters[port - COUNTER_0_PORT].read()

    def write(self, port: i64, value: i64) -> None:
        if port != CONTROL_PORT:
            self.counters[port - COUNTER_0_PORT].write(value)
        elif value >> SELECT_SHIFT < len(self.counters):
            self.counters[value >> SELECT_SHIFT].set_control(value)
