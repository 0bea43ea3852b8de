"""One way for a player to meet a board, and the circumstances that one run of it gets."""

from typing import Final, NamedTuple

TOUCH: Final = "touch"
SHOOT: Final = "shoot"
BOMB: Final = "bomb"
APPROACH: Final = "approach"
ENERGIZE: Final = "energize"


class Action(NamedTuple):
    verb: str
    target: int
    """An actor, as the script log numbers them."""
    tick: int
    """By then, whatever came before has run its course."""


class Choice(NamedTuple):
    window: tuple[bytes, ...]
    """Its lines."""
    row: int
    """The link's line, from 0."""


class Scenario(NamedTuple):
    """With no settings, the player enters and stands still."""

    flags: frozenset[bytes] = frozenset()
    """Those that start the other way than in the world's header."""
    counters: frozenset[bytes] = frozenset()
    """Those that start with plenty."""
    actions: tuple[Action, ...] = ()
    choices: tuple[Choice, ...] = ()
    """Each is made once. Any other window is closed with Escape."""

    @property
    def last_action_tick(self) -> int:
        return self.actions[-1].tick if self.actions else 0


class Circumstances(NamedTuple):
    """Of these, only the phase may decide the outcome for it to be a race."""

    phase: int
    """The tick counter in the first tick, or what it would be there with no delay."""
    seed: int = 0
    """0 leaves the generator as it is."""
    delay: int = 0
    """Ticks by which the player enters earlier, and so waits longer before acting."""
    patience: float = 1
    """Stretches how long the run goes on while nothing new happens."""
