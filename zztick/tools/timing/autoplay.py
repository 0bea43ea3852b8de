"""A game that plays by itself, from its first tick, for an analysis to watch."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final

from engine.layout.stops import AT_TICK
from engine.memory.schedule import LAST_TICK
from hw.machine import AT_INTERRUPT
from zztick.api.game import PATIENCE
from zztick.api.opening import open_world, with_settings
from zztick.formats.errors import InputError
from zztick.inspect.text_window import is_window_open
from zztick.replay.runner import ENDED
from zztick.sources import Source

PHASES: Final = range(1, LAST_TICK + 1)
"""What TickCounter can be in the first tick of play."""

PAUSED: Final = "the game was paused"
OVER: Final = "play ended"
STUCK: Final = "the game waited for input"


class Autoplay:
    """A tape with input is followed. Otherwise play starts at once, and the player stands still.

    When there is no more input to come, each text window is closed with Escape.
    """

    def __init__(self, source: Source, **choices: Any) -> None:
        tape = with_settings(choices.pop("tape", None), {})
        self.is_scripted = any(event.action != "poke" for event in tape.events)
        if not self.is_scripted:
            tape = replace(tape, unpaused=True)
        self.game = game = open_world(source, tape=tape, **choices)
        self.state = game.state
        self.tape_length = tape.length
        self.tick = 0
        """Ticks since `start`, which stops at the beginning of tick 1."""
        self.halt = ""
        """Why `stops` came to an end."""
        self._input_ends = max((event.interrupt for event in tape.events), default=0)
        self.windows = 0
        """How many have opened."""
        self._dismissed = 0
        self._window_was_open = False

    def start(self, phase: int | None = None) -> None:
        """Runs to the first tick in which the stats act, and can set its counter."""
        game = self.game
        if not self.is_scripted and not self.state.is_playing:
            game.start_play()
        while not self.is_at_tick():
            if self.advance(AT_TICK) == ENDED or game.interrupt > self._input_ends + PATIENCE:
                raise InputError("the tape never starts play: it must press P, and then move")
        self.tick, self.halt, self._window_was_open = 1, "", False
        if phase is not None:
            if phase not in PHASES:
                raise InputError(f"the phase is from 1 to {LAST_TICK}, not {phase}")
            self.state.tick_counter = phase

    def give_input(self) -> None:
        """Only at an interrupt. `advance` does this if it has not been done."""
        game = self.game
        game.runner.deliver(len(game.runner.events))
        is_open = is_window_open(game.system.machine.ram)
        self.windows += is_open and not self._window_was_open
        self._window_was_open = is_open
        if is_open and game.interrupt > self._input_ends and self._dismissed != self.windows:
            self._dismissed = self.windows
            game.press("escape")

    def advance(self, finest: int) -> int:
        if self.game.runner.place == AT_INTERRUPT:
            self.give_input()
        place = self.game.runner.advance(finest)
        if place == AT_TICK and self.is_at_tick():
            self.tick += 1
        return place

    def stops(self, finest: int) -> Iterator[int]:
        """Each stop from the next one on, for as long as there can be more ticks."""
        game, last_progress = self.game, self.game.interrupt
        while not self.halt:
            place = self.advance(finest)
            yield place
            if place == ENDED or not self.state.is_playing:
                self.halt = OVER
            elif place != AT_INTERRUPT or game.interrupt <= self._input_ends:
                last_progress = game.interrupt
            elif self.state.is_paused and not game.system.bios.has_key():
                self.halt = PAUSED
            elif game.interrupt > last_progress + PATIENCE:
                self.halt = STUCK

    def is_at_tick(self) -> bool:
        is_running = self.state.is_playing and not self.state.is_paused
        return is_running and self.game.runner.place == AT_TICK
