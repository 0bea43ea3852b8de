"""The timer's clock."""

from typing import Final

CLOCK_HZ: Final = 315_000_000 / 264
