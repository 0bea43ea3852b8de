"""Places in ZZT where a run can be stopped. They are further bits of `Machine.stops`."""

from typing import Final

AT_TICK: Final = 4
"""A game tick has begun: the counter has moved and input is read."""
AT_STAT: Final = 8
"""The scheduler is about to visit a stat, whether or not it is due."""
AT_LINE: Final = 16
"""A line of ZZT-OOP is about to run. Only the native core stops here."""
