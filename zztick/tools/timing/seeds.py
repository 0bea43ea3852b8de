"""Plays one tape from many seeds, to find those with which a condition holds soonest."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from zztick.api.game import Game
from zztick.api.opening import open_world, with_settings
from zztick.formats.errors import GameCrash, InputError
from zztick.formats.tape import SEED_COUNT, Tape
from zztick.inspect.conditions import Condition, parse_condition
from zztick.sources import Source


class SeedResult(NamedTuple):
    seed: int
    interrupt: int | None
    """The first timer interrupt at which the condition held, or None if it never did."""
    crashed: bool = False


def ranked(results: Iterable[SeedResult]) -> list[SeedResult]:
    """Those that met the condition. Equals stay in the order in which they were tried."""
    return sorted((each for each in results if each.interrupt), key=lambda r: r.interrupt or 0)


def try_seeds(source: Source, until: str, count: int, **choices: Any) -> Iterator[SeedResult]:
    """Counts up from the tape's own seed. Takes the options of `open_world`, and `length`."""
    condition = parse_condition(until)
    tape = with_settings(choices.pop("tape", None), {"length": choices.pop("length", None)})
    if tape.length is None:
        raise InputError("say how long to run: --length N, or a tape with a length line")
    first = open_world(source, tape=tape, **choices)
    if condition.titles:
        condition.check_titles([board.name for board in first.boards])
    if condition.holds(first.memory):
        raise InputError(f"{condition.text[:60]!r} holds before the tape has started")
    first_seed = first.recording().seed
    for offset in range(count):
        seed = (first_seed + offset) % SEED_COUNT
        choices.update(core=first.core, seed=seed)
        game = open_world(first.content, tape=tape, **choices)
        try:
            result = SeedResult(seed, _play(game, condition, tape.length))
        except GameCrash:
            result = SeedResult(seed, None, crashed=True)
        yield result


def _play(game: Game, condition: Condition, length: int) -> int | None:
    memory = game.memory
    while game.interrupt < length and game.step():
        if condition.holds(memory):
            return game.interrupt
    return None


def record_seed(source: Source, result: SeedResult, **choices: Any) -> Tape:
    """That seed's run, up to where the condition held."""
    choices.update(seed=result.seed)
    game = open_world(source, **choices)
    game.step((result.interrupt or 1) - game.interrupt)
    return game.recording()
