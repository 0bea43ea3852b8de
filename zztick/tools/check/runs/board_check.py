"""Plays the scenarios of one board, within a budget, and turns what they show into findings."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Final

from engine.memory.schedule import LAST_TICK
from engine.memory.script import log_entries as entries
from engine.memory.script.log_entries import LogStep, Thing
from zztick.tools.check.code.faults import shown
from zztick.tools.check.findings import CheckFinding, Kind, Level
from zztick.tools.check.runs import phases
from zztick.tools.check.runs.causes import Cause, find_cause
from zztick.tools.check.runs.explanation import tell_order, tell_reason
from zztick.tools.check.runs.follow_ups import OutsideFlags, first_scenarios, follow_ups
from zztick.tools.check.runs.playthrough import Playthrough, Run
from zztick.tools.check.runs.results import BoardCoverage, BoardResult, Evidence
from zztick.tools.check.runs.scenario import Circumstances, Scenario
from zztick.tools.check.runs.wording import Wording, board_of, number_of, percent, sentence

BOARD_WORK: Final = 20_000_000
"""In stats' turns. It is counted, not timed, so every machine gives the same findings."""
_MOST_SPLITS: Final = 4
_MOST_TAPES: Final = 4
_MOST_CHANCES: Final = 3
_OPEN_TO_CHANCE: Final = (entries.DRAW, entries.CELL, entries.ANY_TILE, entries.NEARNESS)
_BY_CREATURES: Final = (entries.ENDING, entries.FLAG, entries.COUNTER)
"""A creature's doing is told only if it reaches beyond the board."""


class BoardCheck:
    def __init__(self, playthrough: Playthrough, wording: Wording, board: int) -> None:
        self._playthrough = playthrough
        self._wording = wording
        self._board = board
        self._coverage = BoardCoverage(board)
        self._evidence: dict[object, Evidence] = {}
        self._chances = 0

    def check(self, flags: OutsideFlags) -> BoardResult:
        """Simple scenarios come first, so that a cause is told by the shortest way to it."""
        playthrough = self._playthrough
        first = [Scenario()] if playthrough.follows_tape else first_scenarios(flags)
        queue, known = deque((each, set[Thing]()) for each in first), set(first)
        while queue and playthrough.work < BOARD_WORK:
            scenario, explained = queue.popleft()
            allowance = (BOARD_WORK - playthrough.work) / max(len(queue) + 1, 2)
            runs = phases.sweep(playthrough, scenario, allowance)
            distinct = list({id(run): run for run in runs.values() if run.outcome}.values())
            explained = set(explained)
            if distinct and not playthrough.follows_tape and playthrough.is_on_its_board:
                more = dict.fromkeys(follow_ups(playthrough, scenario, distinct, flags))
                queue += ((each, explained) for each in more if each not in known)
                known.update(more)
            self._count(runs, distinct)
            self._find_races(scenario, runs, explained)
            if distinct:
                self._find_chances(scenario, distinct[0], explained, allowance)
            self._find_faults(scenario, runs)
        self._coverage.untried, self._coverage.runs = len(queue), playthrough.runs
        return BoardResult(self._coverage, list(self._evidence.values()))

    def _count(self, runs: dict[int, Run], valid: list[Run]) -> None:
        coverage = self._coverage
        coverage.scenarios += 1
        coverage.impossible += not valid and not any(run.crash for run in runs.values())
        coverage.sampled += len(runs) < LAST_TICK
        coverage.cut_off += any(run.was_cut_off for run in valid)

    def _find_races(self, scenario: Scenario, runs: dict[int, Run], explained: set[Thing]) -> None:
        splits = [
            each for each in phases.phase_splits(runs) if not explained.issuperset(each.things)
        ]
        for split in splits[:_MOST_SPLITS]:
            things = phases.confirm(self._playthrough, scenario, split)
            if not things:
                continue
            explained.update(things)
            pair = self._traced(scenario, split)
            cause = find_cause(things[0], *pair)
            if cause and (self._playthrough.follows_tape or not cause.is_incidental):
                self._note_race(scenario, split._replace(things=things), cause, pair)

    def _note_race(
        self, scenario: Scenario, split: phases.Split, cause: Cause, pair: list[Run]
    ) -> None:
        wording, way = self._wording, 0 if cause.run is pair[0] else 1
        these, others = pair[way].outcome, pair[1 - way].outcome
        assert these and others
        share, other_share = percent(split.share(way)), percent(split.share(1 - way))
        more = f" It can end in {len(split.ways)} ways in all." if len(split.ways) > 2 else ""
        order = sentence(f"{tell_order(wording, cause)} in {share} of {self._occasions(scenario)}")
        message = (
            f"{order} Then {wording.result(split.things, these)}; in {other_share}, "
            f"{wording.result(split.things, others)}.{more} {tell_reason(wording, cause, pair)}"
        )
        # Copies of one program that race in the same way have one cause.
        rivals = frozenset(wording.program(step.actor) or step.actor for step in cause.steps)
        flags = frozenset(step.subject for step in cause.steps if step.kind == entries.FLAG)
        finding = self._finding("race", "warning", message, cause.steps, cause.interrupted)
        ways = [split.ways[way], split.ways[1 - way], *split.ways[2:]]
        self._add(("race", rivals, flags), finding, scenario, (each[0] for each in ways))

    def _find_chances(
        self, scenario: Scenario, run: Run, explained: set[Thing], allowance: float
    ) -> None:
        since = scenario.actions[-1].tick if scenario.actions else 0
        steps = (step for step in run.seen.values() if step.tick >= since and not step.is_write)
        is_open = self._playthrough.follows_tape or any(
            step.kind in _OPEN_TO_CHANCE for step in steps
        )
        if not (run.has_drawn and is_open) or self._chances >= _MOST_CHANCES:
            return
        splits = phases.chance_splits(self._playthrough, scenario, run, allowance, explained)
        for split in splits[:_MOST_SPLITS]:
            pair = self._traced(scenario, split)
            if cause := find_cause(split.things[0], *pair):
                self._note_chance(scenario, split, cause, pair)
        explained.update(thing for split in splits for thing in split.things)

    def _note_chance(
        self, scenario: Scenario, split: phases.Split, cause: Cause, pair: list[Run]
    ) -> None:
        wording, draws = self._wording, _draws_behind(cause)
        if not draws and split.things[0][0] not in _BY_CREATURES:
            return
        steps = draws[-1:] or [step for step in cause.steps if step.actor != entries.CREATURE][:1]
        if draws:
            source = f"{wording.who(draws[-1])} takes a random direction, which decides the outcome"
        elif steps:
            source = f"{wording.who(steps[0])} depends on other stats' random moves"
        else:
            source = "the creatures' random moves decide the outcome"
        odds = [
            f"in about {percent(split.share(way))} {wording.result(split.things, run.outcome)}"
            for way, run in enumerate(pair)
            if run.outcome
        ]
        message = (
            f"{sentence(source)} Of {self._occasions(scenario)}, {', and '.join(odds)}. These odds "
            f"come from {sum(map(len, split.ways))} seeds of the random generator at one phase."
        )
        key = ("chance", *(wording.program(step.actor) for step in steps))
        self._chances += key not in self._evidence
        finding = self._finding("chance", "note", message, steps)
        self._add(key, finding, scenario, (way[0] for way in split.ways))

    def _find_faults(self, scenario: Scenario, runs: dict[int, Run]) -> None:
        """Crashes, and errors that reading the programs cannot foresee."""
        wording, occasions = self._wording, self._occasions(scenario)
        for cause, (crash, circumstances) in self._playthrough.take_crashes().items():
            crashed = sum(
                run.crash is not None and run.crash.cause == cause for run in runs.values()
            )
            share = percent(crashed / len(runs)) if crashed else "some"
            message = f"The game crashes or hangs in {share} of {occasions}: {crash}."
            finding = CheckFinding("crash", "error", self._board, message)
            self._add(("crash", cause), finding, scenario, [circumstances], cause)
        for run in {id(run): run for run in runs.values()}.values():
            for step in (each for each in run.seen.values() if each.kind == entries.FAULT):
                start = f"in some of {occasions}, {wording.who(step)}"
                if step.subject != entries.FLAGS_FULL:
                    assert isinstance(step.subject, bytes)
                    symptom = f"ERR: {shown(step.subject)}"
                    message = sentence(f"{start} stops with {symptom}")
                    finding = self._finding("code", "error", message, [step])
                elif not scenario.flags:
                    message = sentence(f"{start} sets an eleventh flag, which replaces the tenth")
                    finding, symptom = self._finding("limit", "warning", message, [step]), ""
                else:
                    continue
                self._add(("fault", step.subject), finding, scenario, [run.circumstances], symptom)

    def _occasions(self, scenario: Scenario) -> str:
        return self._wording.occasions(scenario, self._playthrough.follows_tape)

    def _traced(self, scenario: Scenario, split: phases.Split) -> list[Run]:
        return [self._playthrough.run(scenario, way[0], traced=True) for way in split.ways[:2]]

    def _finding(
        self,
        kind: Kind,
        level: Level,
        message: str,
        steps: Sequence[LogStep],
        also: int | None = None,
    ) -> CheckFinding:
        actors = [*(step.actor for step in steps), *([] if also is None else [also])]
        actors = [actor for actor in actors if actor != entries.CREATURE]
        board = board_of(actors[0]) if actors else self._board
        stats = tuple(dict.fromkeys(number_of(each) for each in actors if board_of(each) == board))
        line = self._wording.line(steps[0]) if actors and actors[0] == steps[0].actor else None
        return CheckFinding(kind, level, board, message, stats, line)

    def _add(
        self,
        key: object,
        finding: CheckFinding,
        scenario: Scenario,
        ways: Iterable[Circumstances],
        symptom: str = "",
    ) -> None:
        if key not in self._evidence:
            tapes = [self._playthrough.record(scenario, way) for way in list(ways)[:_MOST_TAPES]]
            self._evidence[key] = Evidence(finding, tuple(tapes), symptom)


def _draws_behind(cause: Cause) -> list[LogStep]:
    """The random directions that the actors of a cause took up to then."""
    ticks = {step.actor: step.tick for step in cause.steps}
    draws = (step for step in cause.run.steps if step.kind == entries.DRAW)
    return (
        []
        if cause.is_incidental
        else [step for step in draws if step.tick <= ticks.get(step.actor, -1)]
    )
