"""Which stats act in which tick: the rule that the game loop and the timing tools share."""

from typing import Final

from mypy_extensions import i64

from engine.pascal.image import remainder

LAST_TICK: Final = 420
"""The tick counter goes on at 1 after this."""
STARTING_PHASES: Final = 100
"""The counter is drawn at random, below this, whenever play starts or leaves a pause."""


def is_due(tick: i64, index: i64, cycle: i64) -> bool:
    """Whether the stat at that index acts on that tick."""
    # Quirks 3 and 6: the index sets the phase; cycle 0 never acts, and a cycle's sign is ignored.
    return cycle == 1 or (cycle != 0 and remainder(tick, cycle) == remainder(index, cycle))
