"""Leads a fork from tick to tick, and gives it each key at the place where ZZT 3.2 read it."""

from collections import deque
from typing import Final

from engine.layout.stops import AT_TICK
from hw.clock import CLOCKS_PER_MS
from zztick.cores.original.fork_watch import ForkWatch
from zztick.formats.tape import Event
from zztick.replay.runner import ENDED
from zztick.tools.compare.side import Side
from zztick.tools.compare.tick_input import Answer, TickInput

WAITS: Final = "waits for a key"
CLOSE_ABOUT: Final = [Event(1, "press", "escape")]
"""ZZT opens its About window at start-up. zztick's ZZT 3.2 skips it, but a fork may not."""
_POLLS_OF_A_TICK: Final = 3
"""An engine that looks for a key more often than this is in a window, a prompt or a pause."""
_LONGEST_WAIT: Final = 2000 * CLOCKS_PER_MS
_LONGEST_TICK: Final = 60_000 * CLOCKS_PER_MS


def give(side: Side, events: list[Event]) -> None:
    """At once, even between two interrupts."""
    runner = side.game.runner
    runner.events += [event._replace(interrupt=side.game.interrupt) for event in events]
    runner.deliver(len(runner.events))


class Follower:
    def __init__(self, side: Side, watch: ForkWatch) -> None:
        self._side = side
        self._watch = watch
        self._system = side.game.system

    def follow(self, tick: TickInput) -> tuple[str, str] | None:
        """Runs to the start of the next tick. Says what each side did, if they did not do alike."""
        watch, clock = self._watch, self._system.machine.clock
        answers, last = deque(tick.answers), None
        has_escaped = False
        start = busy_at = answered_at = clock.now
        watch.empty_polls = 0
        while (place := self._side.advance(AT_TICK)) != ENDED:
            watch.search()
            is_waiting = watch.empty_polls > _POLLS_OF_A_TICK and not self._system.bios.has_key()
            if place == AT_TICK:
                if watch.is_paused and answers and answers[0] == Answer(0, []):
                    self._answer(answers.popleft())
                if not watch.is_paused:
                    break
                # The pause takes no notice of what this tick reads.
                if last and self._system.bios.has_key():
                    answers.appendleft(last)
            elif is_waiting and answers and clock.now - start >= answers[0].delay:
                self._answer(last := answers.popleft())
                answered_at = clock.now
            elif is_waiting and not answers and clock.now - busy_at > _LONGEST_WAIT:
                if watch.has_ticked or has_escaped:
                    return "runs on", WAITS
                self._answer(Answer(0, CLOSE_ABOUT))
                has_escaped = True
            elif not is_waiting and clock.now - answered_at > _LONGEST_TICK:
                return "runs on", "starts no tick for a minute"
            if not is_waiting or answers:
                busy_at = clock.now
        if place == ENDED:
            return None
        if any(answer.events for answer in answers):
            return WAITS, "runs on"
        if tick.luck:
            watch.set_luck(*tick.luck)
        give(self._side, tick.events)
        return None

    def _answer(self, answer: Answer) -> None:
        give(self._side, answer.events)
        if not answer.events:
            self._watch.unpause()
        if answer.luck:
            self._watch.set_luck(*answer.luck)
        self._watch.empty_polls = 0
