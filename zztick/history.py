"""Checkpoints of the whole machine, and travel to any earlier moment by replaying from one."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Final, NamedTuple

from hw.machine import AT_INTERRUPT
from hw.ram import RAM_BYTES
from hw.state import State
from zztick.errors import GameCrash
from zztick.runner import ENDED, Moment, Runner

PAGE_BYTES: Final = 4096
BLANK_PAGE: Final = bytes(PAGE_BYTES)

_TICKS_APART: Final = 8
_INTERRUPTS_APART: Final = 64
_MAX_CHECKPOINTS: Final = 512


class Checkpoint(NamedTuple):
    interrupt: int
    tick: int
    system: State
    core: State
    pages: list[bytes]
    """Memory. A page that has not changed is shared with the checkpoint before."""
    files: dict[str, bytes]


class History:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._machine = runner.system.machine
        self.checkpoints = [self._capture([BLANK_PAGE] * (RAM_BYTES // PAGE_BYTES))]

    def keep(self) -> None:
        """Takes checkpoints from now on. Without them, travel replays from the very start."""
        self._runner.wants_checkpoint = self._is_due
        self._runner.on_checkpoint = self._add

    def latest_before(self, interrupt: int) -> Checkpoint:
        return self.checkpoints[max(self._count_before(interrupt) - 1, 0)]

    def forget_from(self, interrupt: int) -> None:
        """What happens from that interrupt on has changed."""
        del self.checkpoints[max(self._count_before(interrupt), 1) :]

    def go_to(self, target: Moment) -> None:
        with self._replaying():
            self._load(self.latest_before(target.interrupt))
            self._runner.run_to(target)

    def go_back(self, finest: int, holds: Callable[[bool], bool]) -> bool:
        """Goes to the last earlier stop, of that kind or a coarser one, at which `holds`.

        The stretches between checkpoints are replayed, the latest first. `holds` is asked at
        each of their stops in order, and told whether that is the first. False if there is none.
        """
        runner = self._runner
        now = end = runner.moment
        found = None
        with self._replaying():
            while found is None:
                checkpoint = self.latest_before(end.interrupt)
                self._load(checkpoint)
                runner.advance(AT_INTERRUPT)
                start = runner.moment
                found = self._last_until(finest, holds, end, now)
                if checkpoint.interrupt == 0:
                    break
                end = start._replace(interrupt=checkpoint.interrupt)
        with suppress(GameCrash):
            self.go_to(found or now)
        return found is not None

    def _last_until(
        self, finest: int, holds: Callable[[bool], bool], end: Moment, now: Moment
    ) -> Moment | None:
        """Looks as far as the first stop of the interrupt after `end`, but stays before `now`."""
        runner, found, is_first = self._runner, None, True
        with suppress(GameCrash):
            while runner.place != ENDED and runner.moment < now:
                if holds(is_first):
                    found = runner.moment
                if runner.moment.interrupt > end.interrupt:
                    break
                is_first = False
                runner.advance(finest)
        return found

    def _count_before(self, interrupt: int) -> int:
        return bisect_left(self.checkpoints, interrupt, key=lambda point: point.interrupt)

    def _is_due(self) -> bool:
        now = self._runner.moment
        last = self.latest_before(now.interrupt + 1)
        ticks, interrupts = now.tick - last.tick, now.interrupt - last.interrupt
        return ticks >= _TICKS_APART or interrupts >= _INTERRUPTS_APART

    def _add(self) -> None:
        place = self._count_before(self._machine.interrupts + 1)
        self.checkpoints.insert(place, self._capture(self.checkpoints[place - 1].pages))
        if len(self.checkpoints) > _MAX_CHECKPOINTS:
            self._thin_out()

    def _thin_out(self) -> None:
        """Drops the one that is least needed: in the smallest gap for its distance from now."""
        points, now = self.checkpoints, self._machine.interrupts

        def need(place: int) -> float:
            gap = points[place + 1].interrupt - points[place - 1].interrupt
            return gap / (abs(now - points[place].interrupt) + 1)

        del points[min(range(1, len(points) - 1), key=need)]

    def _capture(self, old_pages: list[bytes]) -> Checkpoint:
        runner, ram = self._runner, self._machine.ram
        pages = [
            old if ram.startswith(old, start) else bytes(ram[start : start + PAGE_BYTES])
            for old, start in zip(old_pages, range(0, RAM_BYTES, PAGE_BYTES), strict=True)
        ]
        system, (interrupt, tick, _, _) = runner.system, runner.moment
        files = dict(system.drive.files)
        return Checkpoint(interrupt, tick, system.save(), runner.core.save(), pages, files)

    def _load(self, checkpoint: Checkpoint) -> None:
        runner = self._runner
        self._machine.ram[:] = b"".join(checkpoint.pages)
        runner.system.load(checkpoint.system)
        runner.core.load(checkpoint.core)
        runner.system.drive.files = dict(checkpoint.files)
        runner.restart()

    @contextmanager
    def _replaying(self) -> Iterator[None]:
        """What has happened once is neither stored nor heard again."""
        drive, speaker = self._runner.system.drive, self._machine.speaker
        on_change, listening = drive.on_change, speaker.listening
        drive.on_change, speaker.listening = lambda name, data: None, False
        if listening:
            speaker.take_edges()
        try:
            yield
        finally:
            self._machine.pit.tone.out()
            drive.on_change, speaker.listening = on_change, listening
