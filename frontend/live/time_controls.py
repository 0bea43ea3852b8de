"""The player's hold on time: turbo, freeze, frame advance, rewind, and the way out of a crash."""

import textwrap
import time
from typing import Final

from frontend.live.canvas import ALARM, Canvas
from frontend.live.extension import Extension
from frontend.live.hooks import Hotkey
from frontend.live.loop import LiveLoop

# In timer interrupts: a second for a press, a little for each repeat, five to escape a crash.
_REWIND_PRESS: Final = 18
_REWIND_REPEAT: Final = 4
_REWIND_CRASH: Final = 91
# After a rewind, time stands still for long enough to find the keys, or for the key to repeat.
_REST_SECONDS: Final = 0.6
_REPEAT_SECONDS: Final = 0.15
_CRASH_COLUMNS: Final = 52


class TimeControls(Extension):
    def __init__(self, loop: LiveLoop) -> None:
        super().__init__(loop)
        self._rewound_at = -_REST_SECONDS

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey("f6", "Rewind", self._rewind, repeats=True),
            Hotkey("f7", "Freeze; advance one timer interrupt", self._advance, repeats=True),
            Hotkey("ctrl+p pause", "Freeze or go on", self._toggle_frozen),
            Hotkey("f9", "Turbo", lambda: self._set_turbo(True), lambda: self._set_turbo(False)),
        ]

    def draw(self, canvas: Canvas) -> None:
        self.loop.hold(self, self._since_rewind() < _REST_SECONDS)
        if failure := self.loop.session.failure:
            lines = textwrap.wrap(str(failure), _CRASH_COLUMNS)
            offer = "F6: rewind five seconds    Ctrl+Q: quit"
            canvas.game.dialog("The game has crashed", ["", *lines, "", offer, ""], ALARM)

    def badge(self) -> str:
        session = self.loop.session
        if session.frozen:
            return "FROZEN"
        if self._since_rewind() < _REST_SECONDS:
            return "REWIND"
        return "TURBO" if session.turbo else "TAPE" if session.replaying else ""

    def _since_rewind(self) -> float:
        return time.monotonic() - self._rewound_at

    def _rewind(self) -> None:
        session = self.loop.session
        if session.failure:
            session.rewind(_REWIND_CRASH)
            session.frozen = True
            self.loop.notify("F6 goes further back; Ctrl+P goes on from here")
        else:
            repeating = self._since_rewind() < _REPEAT_SECONDS
            session.rewind(_REWIND_REPEAT if repeating else _REWIND_PRESS)
        self._rewound_at = time.monotonic()
        self.loop.hold(self)

    def _advance(self) -> None:
        if self.loop.session.frozen:
            self.loop.advance()
        self.loop.session.frozen = True

    def _toggle_frozen(self) -> None:
        self.loop.session.frozen = not self.loop.session.frozen

    def _set_turbo(self, on: bool) -> None:
        self.loop.session.turbo = on
