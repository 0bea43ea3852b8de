"""Counts the instructions of each tick and each stat, and finds where a period PC falls behind."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import Any, Final, NamedTuple

from engine.layout.stops import AT_STAT, AT_TICK
from hw.clock import CLOCK_HZ
from zztick.cores.protocol import ORIGINAL
from zztick.formats.errors import InputError
from zztick.formats.values import whole_number
from zztick.sources import Source
from zztick.tools.timing.autoplay import Autoplay
from zztick.tools.timing.period_pc import watch_clock_checks
from zztick.tools.timing.speeds import measure_speed
from zztick.tools.timing.turns import Actor, TurnRecorder

DEFAULT_CPU: Final = "xt"
LAG_TICKS: Final = 100

_Payer = tuple[int, int | None, str]


class TickCost(NamedTuple):
    tick: int
    instructions: int
    """From the first stat to the end of the last, with interrupt handlers and beam waits."""
    busy_milliseconds: float
    milliseconds: float
    """Until the next tick began."""
    late: bool
    """The next tick was already due when this one's work was done."""
    window: bool
    """A text window held the game up, so the tick is left out of all else."""
    heaviest_stat: int


class StatCost(NamedTuple):
    board: int
    stat: int | None
    """Its number at the start. Those that came later have none, and are added up by name."""
    name: str
    instructions: int
    worst: int
    """In one tick."""


class Lag(NamedTuple):
    cpu: str
    instructions_per_second: int
    speed: int
    ideal_milliseconds_per_tick: float
    milliseconds_per_tick: float
    late_ticks: list[int]
    stopped: str
    """Why there are fewer ticks than were asked for."""
    ticks: list[TickCost]
    stats: list[StatCost]
    """The dearest first."""


def measure_lag(
    source: Source = None,
    *,
    cpu: str = DEFAULT_CPU,
    ticks: int = LAG_TICKS,
    phase: int | None = None,
    **choices: Any,
) -> Lag:
    """Needs ZZT.EXE. The counts are exact; the times rest on an estimate of the PC's speed."""
    ticks = whole_number("ticks", ticks, 1)
    play = Autoplay(source, **{"core": ORIGINAL, "cpu": cpu} | choices)
    play.start(phase)
    speed = play.state.speed
    meter = _Meter(play)
    meter.run(ticks)
    counted = [tick for tick in meter.ticks if not tick.window]
    if not counted:
        raise InputError(f"no tick could be measured: {play.halt or 'each opened a window'}")
    stats = [StatCost(*payer, sum(costs), max(costs)) for payer, costs in meter.costs.items()]
    # The first tick starts when the board has been drawn, part of the way into its period.
    whole_ticks = counted[1:] or counted
    ideal = measure_speed(speed, timer_clock=play.game.recording().timer_clock)
    return Lag(
        *(cpu, meter.processor.instructions_per_second, speed, ideal.milliseconds_per_tick),
        round(fmean(tick.milliseconds for tick in whole_ticks), 1),
        [tick.tick for tick in counted if tick.late],
        play.halt,
        meter.ticks,
        sorted(stats, key=lambda stat: -stat.instructions),
    )


def _milliseconds(clocks: int) -> float:
    return round(clocks * 1000 / CLOCK_HZ, 2)


class _Meter:
    def __init__(self, play: Autoplay) -> None:
        processor = watch_clock_checks(play.game, self._on_clock_check)
        if processor is None:
            raise InputError("only ZZT 3.2 itself can be measured, not another program")
        self.processor = processor
        self.ticks: list[TickCost] = []
        self.costs: dict[_Payer, list[int]] = defaultdict(list)
        self._play = play
        self._clock = play.game.system.machine.clock
        self._recorder = TurnRecorder(play.game)
        self._starters = set(self._recorder.actors)
        self._visiting: Actor | None = None
        self._visit_began = 0
        self._begin_tick()

    def run(self, count: int) -> None:
        play, recorder = self._play, self._recorder
        for place in play.stops(AT_STAT):
            recorder.observe()
            if place == AT_STAT:
                self._end_visit()
                number = play.state.current_stat
                if 0 <= number < len(recorder.actors):
                    self._visiting = recorder.actors[number]
            elif place == AT_TICK:
                self._end_tick()
                if len(self.ticks) == count:
                    return
                self._begin_tick()
            elif play.state.is_paused:
                self._visiting = None
                self._shares.clear()

    def _begin_tick(self) -> None:
        self._tick, self._windows = self._play.tick, self._play.windows
        self._began = self._done = self._clock.now
        self._shares: Counter[Actor] = Counter()
        self._checks = 0

    def _end_visit(self) -> None:
        if self._visiting is not None:
            self._shares[self._visiting] += self.processor.instructions - self._visit_began
        self._visiting, self._visit_began = None, self.processor.instructions

    def _on_clock_check(self) -> None:
        if self._checks == 0:
            self._end_visit()
            self._done = self._clock.now
        self._checks += 1

    def _end_tick(self) -> None:
        """A tick that a pause cut into has no shares, and is dropped."""
        if not self._shares:
            return
        window = self._play.windows != self._windows
        late = self._checks == 1 and not window and not self._play.state.is_uncapped
        self.ticks.append(
            TickCost(
                *(self._tick, self._shares.total(), _milliseconds(self._done - self._began)),
                *(_milliseconds(self._clock.now - self._began), late, window),
                self._shares.most_common(1)[0][0].first_number,
            )
        )
        if not window:
            bills: Counter[_Payer] = Counter()
            for actor, cost in self._shares.items():
                number = actor.first_number if actor in self._starters else None
                bills[actor.board, number, str(actor)] += cost
            for payer, cost in bills.items():
                self.costs[payer].append(cost)
