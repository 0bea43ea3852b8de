"""The state of one turn of one program. Programs never run inside one another."""

from typing import Final, final

from mypy_extensions import i64

from engine.memory.stat import Stat

NO_TILE: Final = -1


@final
class Turn:
    def __init__(self, stat: Stat) -> None:
        self.stat = stat
        self.commands: i64 = 0
        self.is_over = False
        self.retries = False
        """The line is to be run again next turn."""
        self.becomes: i64 = NO_TILE
        # The last kinds that were named. A misspelt one leaves these in force.
        self.first_kind: i64 = NO_TILE
        self.second_kind: i64 = NO_TILE

    def begin(self, stat: Stat) -> None:
        self.stat = stat
        self.first_kind = self.second_kind = NO_TILE
        self.renew()

    def renew(self) -> None:
        self.commands = 0
        self.is_over = self.retries = False
        self.becomes = NO_TILE
