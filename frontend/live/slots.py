"""The numbered slots of quick saves, each of which holds a branch of the tape."""

from dataclasses import replace
from itertools import zip_longest
from typing import Final

from zztick import Game, Snapshot, Tape

SLOTS: Final = range(10)


def describe_branch(snapshot: Snapshot, game: Game) -> str:
    """How the run that led to the snapshot stands to the one that is being played."""
    theirs, ours, end = snapshot._tape, game.recording(), snapshot.interrupt
    if _start(theirs) != _start(ours):
        return f"interrupt {end} of another game"
    pairs = zip_longest(theirs.events, game.runner.events)
    differing = next((pair for pair in pairs if pair[0] != pair[1]), ())
    fork = min((event.interrupt for event in differing if event), default=end)
    if fork < min(end, game.interrupt):
        return f"interrupt {end}, on a branch that leaves this one at {fork}"
    return f"interrupt {end}, {'ahead ' if end > game.interrupt else ''}on this branch"


def _start(tape: Tape) -> Tape:
    """Without the drive, of which a recording names only what has been used."""
    settings = replace(tape, length=None, events=[], rerecords=0)
    return replace(settings, help_sha256=None, files={}, unlisted=())
