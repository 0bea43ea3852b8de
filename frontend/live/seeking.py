"""`play --seek`: races through a tape to one timer interrupt, and waits there."""

from frontend.live.extension import Extension
from frontend.live.loop import LiveLoop
from frontend.live.session import end_of_tape
from zztick import Game, InputError, Tape
from zztick.media.clip import Clip


def seek_goal(wanted: int | str, game: Game, tape: Tape) -> int:
    """Any text stands for the end. The game's input is later than the tape's after a restore."""
    end = max([end_of_tape(tape), *(event.interrupt for event in game.runner.events)])
    if isinstance(wanted, int) and wanted > end:
        raise InputError(f"--seek {wanted} is past the tape's end, which is interrupt {end}")
    return wanted if isinstance(wanted, int) else end


class Seeking(Extension):
    def __init__(self, loop: LiveLoop, interrupt: int) -> None:
        super().__init__(loop)
        self._goal: int | None = interrupt
        loop.session.turbo = True
        self._check()

    def played(self, clip: Clip) -> None:
        self._check()

    def _check(self) -> None:
        session = self.loop.session
        if self._goal is None:
            return
        if session.game.interrupt >= self._goal:
            session.frozen = True
            self.loop.notify(f"Interrupt {self._goal}. F7 goes on, F6 back, a game key takes over")
        elif session.replaying and not session.game.has_ended:
            return
        self._goal, session.turbo = None, False
