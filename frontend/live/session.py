"""A game in live play: turns the player's input into tape events, and time into clips."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from engine.main.core import EDITING, NativeCore
from frontend.live.key_queue import SHIFT, KeyQueue
from frontend.live.preferences import Preferences
from hw.clock import CLOCK_HZ, CLOCKS_PER_MS
from hw.machine import AT_INTERRUPT, Machine
from zztick import Game, GameCrash, InputError, Snapshot, Tape
from zztick.media.clip import Clip

# In timer interrupts.
_SLOWEST_TICK: Final = 3
_UNREAD_PATIENCE: Final = 18  # a program may read the keyboard's port and leave the BIOS ring full


@dataclass
class Pointing:
    """A stick's position, or a mouse's motion since the last interrupt; and the buttons down."""

    x: int = 0
    y: int = 0
    buttons: int = 0

    def set_button(self, bit: int, down: bool) -> None:
        self.buttons = self.buttons | bit if down else self.buttons & ~bit


class Session:
    """Anyone may move `game` between calls, forwards or back, or put another in its place."""

    def __init__(self, game: Game, preferences: Preferences) -> None:
        self.game = game
        self.key_queue = KeyQueue()
        self.mouse = Pointing()
        self.stick = Pointing()
        self.frozen = False
        self.turbo = False
        self.played = 0
        """PIT clocks played so far. Unlike the machine's clock, this never jumps."""
        self.step: Callable[[Game], object] = Game.step
        """Runs to the next timer interrupt. A debugger's own may stop short and freeze."""
        self.tape_end = 0
        """Until this interrupt has passed, a tape has the keys."""
        self._preferences = preferences
        self._unread_for = 0
        self._may_lack_files = False
        game.keep_history()

    @property
    def machine(self) -> Machine:
        return self.game.system.machine

    @property
    def failure(self) -> Exception | None:
        """Why the game has crashed, if it has."""
        return self.game.runner.failure

    @property
    def has_quit(self) -> bool:
        return self.game.has_ended and self.failure is None

    @property
    def has_unsaved_edits(self) -> bool:
        """In the title screen's editor. Only the native core can tell."""
        core = self.game.runner.core
        return isinstance(core, NativeCore) and core.phase == EDITING and core.editor.is_modified

    @property
    def replaying(self) -> bool:
        """Whether input is still to come from a tape, or from before a step back."""
        runner = self.game.runner
        return self.game.interrupt <= self.tape_end or runner.next_event < len(runner.events)

    @property
    def player_row(self) -> int:
        return self.game.state.board.player.y - 1

    def advance(self) -> Clip:
        if self.replaying:
            self._forget_input()
        elif self.game.runner.place == AT_INTERRUPT:
            if self._may_lack_files:
                self._may_lack_files = False
                self.game._mount_the_rest()
            self._send_keys()
            self._send_pointing()
        speaker, start = self.machine.speaker, self.machine.clock.now
        speaker.listening = True
        # What sounded while someone else moved the game is not to be heard now.
        stale = [edge for edge in speaker.take_edges() if edge[0] == start]
        with suppress(GameCrash, InputError):  # kept as `failure`
            self.step(self.game)
        self._unread_for = self._unread_for + 1 if self.game.system.bios.has_key() else 0
        if not self._unread_for:
            self.key_queue.note_read()
        offset = self.played - start
        edges = [(time + offset, level) for time, level in stale + speaker.take_edges()]
        self.played = max(self.machine.clock.now + offset, self.played)
        return Clip(start + offset, self.played, self.game.frame(), edges)

    def show_tape(self, tape: Tape) -> None:
        """Leaves the keys to the tape that the game was opened with, until that has run out."""
        last_event = max((event.interrupt for event in tape.events), default=0)
        self.tape_end = tape.length or last_event + _SLOWEST_TICK
        self._may_lack_files = True

    def rewind(self, interrupts: int) -> None:
        """Also ends a tape there, and hands the keys to the player."""
        self.game.rewind(interrupts)
        self._take_over()

    def restore(self, snapshot: Snapshot) -> None:
        self.game.restore(snapshot)
        self.game.runner.drop_future_events()
        self._may_lack_files = True
        self._take_over()

    def _take_over(self) -> None:
        self.tape_end = self._unread_for = 0
        self._forget_input()

    def _forget_input(self) -> None:
        self.key_queue.forget()
        self.mouse.x = self.mouse.y = 0

    def _send_keys(self) -> None:
        keyboard = self.machine.keyboard
        keyboard.repeat_delay = self._preferences.repeat_delay * CLOCKS_PER_MS
        keyboard.repeat_period = round(CLOCK_HZ / self._preferences.repeat_rate)
        ready = not 0 < self._unread_for < _UNREAD_PATIENCE
        for key, down in self.key_queue.take(keyboard.held, ready):
            self.game.send("down" if down else "up", key)
        for key in keyboard.take_repeats()[:1] if ready else []:
            if key != SHIFT:
                self.game.send("down", key)

    def _send_pointing(self) -> None:
        mouse, stick, port = self.mouse, self.stick, self.machine.game_port
        if mouse != Pointing(0, 0, self.machine.mouse.buttons):
            self.game.send("mouse", _mickeys(mouse.x), _mickeys(mouse.y), mouse.buttons)
            mouse.x = mouse.y = 0
        if stick != Pointing(port.x, port.y, port.buttons):
            self.game.send("stick", stick.x, stick.y, stick.buttons)


def _mickeys(motion: int) -> int:
    """Motion piles up while the game is frozen, and the driver counts in 16 bits."""
    return max(min(motion, 0x7FFF), -0x7FFF)
