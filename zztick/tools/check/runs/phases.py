"""Sweeps a scenario over the phases, and tells what follows the phase from what follows chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Final, NamedTuple

from engine.memory.schedule import LAST_TICK
from engine.memory.script import log_entries as entries
from engine.memory.script.log_entries import Key, Thing
from zztick.tools.check.runs.outcome import by_importance
from zztick.tools.check.runs.playthrough import Playthrough, Run
from zztick.tools.check.runs.scenario import Circumstances, Scenario
from zztick.tools.timing.autoplay import PHASES

_FEWEST_RUNS: Final = 6
_STRIDE: Final = 263
"""It shares no factor with 420, so a sweep that is cut short has still sampled all over."""
_SPREAD_PHASES: Final = [step * _STRIDE % LAST_TICK + 1 for step in range(LAST_TICK)]

# A coin falls the same way in all the first retrials of both phases once in 65,000 times.
_FIRST_RETRIALS: Final = 8
_ALL_RETRIALS: Final = 24
_STRAYS_ALLOWED: Final = 3
"""Of all retrials. A creature may spoil a few runs of a true race."""
_SEEDS_TO_NOTICE: Final = 24
_SEEDS_FOR_ODDS: Final = 400

Value = int | None
"""None for a thing that ended as it began."""


class Split(NamedTuple):
    """Things that go one way in some runs and another way in others."""

    things: list[Thing]
    ways: list[list[Circumstances]]
    """The commonest first. Within each, the earliest first."""

    def share(self, way: int) -> float:
        return len(self.ways[way]) / sum(map(len, self.ways))


def sweep(playthrough: Playthrough, scenario: Scenario, allowance: float) -> dict[int, Run]:
    """The run of each phase, as far as that much work allows. Phases that go alike share one.

    To save memory, a run keeps only the steps that no earlier one with an outcome took.
    """
    runs: dict[int, Run] = {}
    known: set[Key] = set()
    work_limit, run_limit = playthrough.work + allowance, playthrough.runs + _FEWEST_RUNS
    for phase in _SPREAD_PHASES:
        if phase in runs:
            continue
        if playthrough.work > work_limit and playthrough.runs >= run_limit:
            break
        run = playthrough.run(scenario, Circumstances(phase))
        news = {key: step for key, step in run.seen.items() if key not in known}
        run = runs[phase] = replace(run, seen=news)
        known.update(news if run.outcome else ())
        last = LAST_TICK if LAST_TICK % run.period == 0 else LAST_TICK - run.ticks
        if phase <= last:
            for alike in range((phase - 1) % run.period + 1, last + 1, run.period):
                runs.setdefault(alike, run)
    return runs


def phase_splits(runs: dict[int, Run]) -> list[Split]:
    """What may be races. Chance, or the moment at which the player acts, may yet explain them."""
    return _splits({Circumstances(phase): runs[phase] for phase in PHASES if phase in runs})


def confirm(playthrough: Playthrough, scenario: Scenario, split: Split) -> list[Thing]:
    """What differs between two phases whatever the seed, the player's pace and the run's length."""
    first = [playthrough.run(scenario, way[0]) for way in split.ways[:2]]
    if not (first[0].outcome and first[1].outcome):
        return []
    things = first[0].outcome.differences(first[1].outcome).intersection(split.things)
    strays = Counter[tuple[Thing, int]]()
    allowed = _STRAYS_ALLOWED if any(run.has_drawn for run in first) else 0
    for number in range(1, _ALL_RETRIALS + 1):
        if not things or (number > _FIRST_RETRIALS and any(_never_strayed(things, strays))):
            break
        for side, run in enumerate(first):
            varied = _varied(run.circumstances, number, bool(scenario.actions))
            outcome = playthrough.run(scenario, varied).outcome
            assert run.outcome
            spoilt = (
                things if outcome is None else outcome.differences(run.outcome) | outcome.restless
            )
            strays.update((thing, side) for thing in things & spoilt)
        things = {each for each in things if max(strays[each, 0], strays[each, 1]) <= allowed}
    return sorted(list(_never_strayed(things, strays)) or things, key=by_importance)


def chance_splits(
    playthrough: Playthrough, scenario: Scenario, run: Run, allowance: float, explained: set[Thing]
) -> list[Split]:
    """What changes with the seed alone. Where a walker that steers by chance ends up is no news."""
    runs, work_limit = {run.circumstances: run}, playthrough.work + allowance

    def try_seeds(seeds: Iterable[int]) -> list[Split]:
        for seed in seeds:
            if playthrough.work > work_limit and len(runs) > _FEWEST_RUNS:
                break
            varied = run.circumstances._replace(seed=seed)
            runs[varied] = replace(playthrough.run(scenario, varied), seen={})
        splits = _splits(runs, without=entries.PLACE)
        return [split for split in splits if not explained.issuperset(split.things)]

    if not try_seeds(range(1, _SEEDS_TO_NOTICE)):
        return []
    return try_seeds(range(_SEEDS_TO_NOTICE, _SEEDS_FOR_ODDS))


def _never_strayed(things: set[Thing], strays: Counter[tuple[Thing, int]]) -> Iterator[Thing]:
    return (thing for thing in things if not strays[thing, 0] and not strays[thing, 1])


def _varied(circumstances: Circumstances, number: int, has_actions: bool) -> Circumstances:
    delay = number * (number + 1) // 2 if has_actions else 0
    return circumstances._replace(seed=number, delay=delay, patience=1 + number % 5 / 4)


def _splits(runs: dict[Circumstances, Run], without: int | None = None) -> list[Split]:
    """Things that divide the runs in the same way make one split. The most telling comes first."""
    outcomes = {each: run.outcome for each, run in runs.items() if run.outcome is not None}
    distinct = list({id(outcome): outcome for outcome in outcomes.values()}.values())
    differing = set[Thing]().union(*(distinct[0].differences(each) for each in distinct[1:]))
    differing.difference_update(*(outcome.restless for outcome in distinct))
    things_by_pattern = defaultdict[tuple[int, ...], list[Thing]](list)
    for thing in sorted(differing, key=by_importance):
        if thing[0] != without:
            numbers: dict[Value, int] = {}
            values = (outcome.values.get(thing) for outcome in distinct)
            pattern = tuple(numbers.setdefault(value, len(numbers)) for value in values)
            things_by_pattern[pattern].append(thing)
    splits = []
    for things in things_by_pattern.values():
        ways = defaultdict[Value, list[Circumstances]](list)
        for each, outcome in outcomes.items():
            ways[outcome.values.get(things[0])].append(each)
        splits.append(Split(things, sorted(ways.values(), key=len, reverse=True)))
    return splits
