"""Access to a period processor, on which a turn takes time and so has an end."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from zztick.api.game import Game
from zztick.cores.protocol import NATIVE

if TYPE_CHECKING:
    from dos.x86.period_processor import PeriodProcessor

_FAR_CALL_BYTES: Final = 5


def watch_clock_checks(game: Game, hook: Callable[[], None]) -> "PeriodProcessor | None":
    """Calls `hook` whenever the stats are done and the game asks whether a tick is due.

    Returns None, and does nothing, unless this is ZZT 3.2 on a period processor.
    """
    if game.core == NATIVE:
        return None
    from zztick.cores.original import addresses
    from zztick.cores.original.timed import TimedZzt32

    core = game.runner.core
    if not isinstance(core, TimedZzt32):
        return None
    processor = core.processor

    def on_check() -> None:
        processor.catch_up()
        hook()

    processor.emulator.watch(addresses.CLOCK_CHECKED - _FAR_CALL_BYTES, on_check)
    return processor
