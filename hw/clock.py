"""The one clock of the machine: an integer count of PIT input pulses."""

from typing import Final, final

from mypy_extensions import i64

from hw.state import Stateful

# The PIT is fed 315/264 MHz.
CLOCK_HZ_NUMERATOR: Final = 315_000_000
CLOCK_HZ_DENOMINATOR: Final = 264
CLOCK_HZ: Final = CLOCK_HZ_NUMERATOR / CLOCK_HZ_DENOMINATOR
CLOCKS_PER_MS: Final = 1193
BIOS_TIMER_CLOCKS: Final = 65536


@final
class Clock(Stateful):
    def __init__(self) -> None:
        self.now: i64 = 0

    def state_fields(self) -> str:
        return "now"
