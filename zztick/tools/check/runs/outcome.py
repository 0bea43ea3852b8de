"""What a run came to, in the terms that an author scripted. When it happened does not count."""

from dataclasses import dataclass
from typing import Final

from engine.memory.script import log_entries as entries
from engine.memory.script.log import ScriptLog
from engine.memory.script.log_entries import Thing

COUNTED: Final = (
    *(entries.ENDING, entries.FLAG, entries.COUNTER, entries.TEXT, entries.REMOVAL),
    *(entries.BIRTHS, entries.CELL, entries.LABEL, entries.PLACE),
)
"""The kinds of thing that make an outcome, the most telling first."""


@dataclass(frozen=True)
class Outcome:
    values: dict[Thing, int]
    """Of the things that ended otherwise than they began."""
    restless: frozenset[Thing]
    """Those that were still changing, as the parts of an animation do."""

    def differences(self, other: "Outcome") -> set[Thing]:
        differing = {thing for thing, _ in self.values.items() ^ other.values.items()}
        return differing - self.restless - other.restless


def read_outcome(log: ScriptLog, settled_by: int) -> Outcome:
    """Whatever changed after that tick is restless."""
    values, restless = {}, set()
    for thing, change in log.changes.items():
        kind, subject = thing
        if kind not in COUNTED or not _is_about_one_stat(thing):
            continue
        is_gone = kind == entries.PLACE and (entries.REMOVAL, subject) in log.changes
        if is_gone or change.tick > settled_by:
            restless.add(thing)
        elif change.value != change.first:
            values[thing] = change.value
    return Outcome(values, frozenset(restless))


def by_importance(thing: Thing) -> tuple[int, str]:
    return COUNTED.index(thing[0]), repr(thing[1])


def _is_about_one_stat(thing: Thing) -> bool:
    """The stats that are made during a run cannot be told apart from one run to the next."""
    kind, subject = thing
    if isinstance(subject, bytes) or kind not in (entries.PLACE, entries.REMOVAL, entries.LABEL):
        return True
    actor = subject >> entries.POSITION_BITS if kind == entries.LABEL else subject
    return not actor & entries.MADE_BY
