"""The speedrunner's timer and input display."""

from typing import Final

from frontend.live.canvas import SIDEBAR_LEFT, Canvas
from frontend.live.extension import Extension
from frontend.live.hooks import Hotkey
from frontend.live.loop import LiveLoop
from hw.clock import CLOCK_HZ
from hw.frame import COLUMNS

_TIMER_ROWS: Final = 3
_TIMER_COLOUR: Final = 0x0F
_INPUT_COLOUR: Final = 0x0E
_INPUT_LINGERS: Final = 3  # timer interrupts
_KEY_PICTURES: Final = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


class SpeedrunTimer(Extension):
    """Covers the sidebar's logo with the machine's time, its counts, and the keys it is given."""

    def __init__(self, loop: LiveLoop, shown: bool) -> None:
        super().__init__(loop)
        self._shown = shown

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey("ctrl+t", "Tick timer and input display", self._toggle)]

    def draw(self, canvas: Canvas) -> None:
        if not self._shown:
            return
        session = self.loop.session
        minutes, hundredths = divmod(int(int(session.machine.clock.now) * 100 / CLOCK_HZ), 6000)
        area = canvas.game.part(SIDEBAR_LEFT, 0, COLUMNS, _TIMER_ROWS)
        area.fill(_TIMER_COLOUR)
        clock = f"{minutes}:{hundredths / 100:05.2f}"
        area.write(1, 0, f"{clock} pit {session.game.interrupt}", _TIMER_COLOUR)
        rerecords = f" rr {session.rerecords}" if session.rerecords else ""
        area.write(1, 1, f"tick {session.game.ticks}{rerecords}", _TIMER_COLOUR)
        area.write(1, 2, " ".join(self._input()), _INPUT_COLOUR)

    def _input(self) -> list[str]:
        session = self.loop.session
        runner, keys = session.game.runner, list(session.machine.keyboard.held)
        for index in reversed(range(runner.next_event)):
            interrupt, action, argument = runner.events[index]
            if interrupt < session.game.interrupt - _INPUT_LINGERS:
                break
            if action != "up":
                keys.append(argument if action in ("press", "down") else action)
        return [_KEY_PICTURES.get(key, key) for key in dict.fromkeys(keys)]

    def _toggle(self) -> None:
        self._shown = not self._shown
