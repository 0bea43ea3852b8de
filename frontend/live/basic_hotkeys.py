"""The list of hotkeys, quitting, the picture's switches, and the speedrunner's timer."""

from dataclasses import replace
from typing import Final

from frontend.live.canvas import DIALOG_KEY, SIDEBAR_LEFT, Canvas
from frontend.live.extension import Extension, Hotkey
from frontend.live.key_queue import SHIFT
from frontend.live.keystroke import Keystroke
from frontend.live.loop import LiveLoop
from hw.clock import CLOCK_HZ
from hw.frame import COLUMNS, ROWS

_LIST_CHORDS: Final = "f10 ctrl+k"
_TIMER_ROWS: Final = 3
_TIMER_COLOUR: Final = 0x0F
_INPUT_COLOUR: Final = 0x0E
_INPUT_LINGERS: Final = 3  # timer interrupts
_KEY_PICTURES: Final = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


class BasicHotkeys(Extension):
    def __init__(self, player: LiveLoop) -> None:
        super().__init__(player)
        self._page: int | None = None
        player.notify("F10 lists the hotkeys")

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey("ctrl+b", "Blinking or bright backgrounds", self._toggle_blink),
            Hotkey("ctrl+g", "Colour or grey", self._toggle_grey),
            Hotkey(_LIST_CHORDS, "This list", self._turn_page),
            Hotkey("ctrl+q ctrl+c", "Quit", self.player.quit),
        ]

    def key(self, stroke: Keystroke) -> bool:
        if self._page is None or stroke.key == SHIFT or stroke.chord in _LIST_CHORDS.split():
            return False
        self._show_page(None)
        return self.player.hotkey_for(stroke) is None

    def draw(self, canvas: Canvas) -> None:
        if self._page is None:
            return
        pages = self._pages()
        hotkeys = pages[min(self._page, len(pages) - 1)]
        chords = [hotkey.chords.replace(" ", ", ").title() for hotkey in hotkeys]
        width = max(map(len, chords)) + 2
        lines = [" " * width + hotkey.label for hotkey in hotkeys]
        title = "Hotkeys (F10 for more)" if self._page + 1 < len(pages) else "Hotkeys"
        inside = canvas.game.dialog(title, lines)
        for row, chord in enumerate(chords):
            inside.write(0, row, chord, DIALOG_KEY)

    def _pages(self) -> list[list[Hotkey]]:
        hotkeys, size = self.player.hotkeys(), ROWS - 4
        return [hotkeys[start : start + size] for start in range(0, len(hotkeys), size)]

    def _turn_page(self) -> None:
        page = 0 if self._page is None else self._page + 1
        self._show_page(page if page < len(self._pages()) else None)

    def _show_page(self, page: int | None) -> None:
        self._page = page
        self.player.hold(self, page is not None)

    def _toggle_blink(self) -> None:
        self.player.style = replace(self.player.style, blink=not self.player.style.blink)
        self.player.notify("Blinking" if self.player.style.blink else "Bright backgrounds")

    def _toggle_grey(self) -> None:
        self.player.style = replace(self.player.style, grey=not self.player.style.grey)


class SpeedrunTimer(Extension):
    """Covers the sidebar's logo with the machine's time, its counts, and the keys it is given."""

    def __init__(self, player: LiveLoop, shown: bool) -> None:
        super().__init__(player)
        self._shown = shown

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey("ctrl+t", "Tick timer and input display", self._toggle)]

    def draw(self, canvas: Canvas) -> None:
        if not self._shown:
            return
        session = self.player.session
        minutes, hundredths = divmod(int(int(session.machine.clock.now) * 100 / CLOCK_HZ), 6000)
        area = canvas.game.part(SIDEBAR_LEFT, 0, COLUMNS, _TIMER_ROWS)
        area.fill(_TIMER_COLOUR)
        clock = f"{minutes}:{hundredths / 100:05.2f}"
        area.write(1, 0, f"{clock} pit {session.game.interrupt}", _TIMER_COLOUR)
        area.write(1, 1, f"tick {session.game.ticks}", _TIMER_COLOUR)
        area.write(1, 2, " ".join(self._input()), _INPUT_COLOUR)

    def _input(self) -> list[str]:
        session = self.player.session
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
