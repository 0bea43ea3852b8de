"""Undo, the offer to recover, and the question before quitting."""

from collections.abc import Callable
from contextlib import suppress
from typing import Final

from frontend.live.canvas import ALARM, Canvas
from frontend.live.extension import Extension, Hotkey
from frontend.live.keystroke import Keystroke
from frontend.live.loop import LiveLoop
from zztick import InputError
from zztick.formats.safe_write import Store
from zztick.media.clip import Clip
from zztick.tools.editing.edit_session import EditSession
from zztick.tools.editing.recovery import Recovery

_MOST_WAITING_KEYS: Final = 64
_WINDOW_CLOSES: Final = 8  # timer interrupts


class UndoAndQuit(Extension):
    def __init__(self, player: LiveLoop, bench: EditSession, store: Store) -> None:
        super().__init__(player)
        self.bench = bench
        self.recovery = Recovery(bench, store)
        self.farewells: list[str] = []
        """Lines to print once the screen is closed."""
        self._store = store
        self._asks_to_quit = False
        self._saves_to_quit = False
        self._discards = False
        bench.store = self._keep
        store.report = player.warn
        if notes := bench.game.content.notes:
            player.warn("; ".join(notes))

    @property
    def is_editing(self) -> bool:
        return self.player.session.game is self.bench.game

    def hotkeys(self) -> list[Hotkey]:
        if not self.is_editing:
            return []
        bench = self.bench
        return [
            Hotkey("ctrl+z", "Undo", lambda: self._travel(bench.undo, "undo"), repeats=True),
            Hotkey(
                "ctrl+r ctrl+shift+z",
                "Redo",
                lambda: self._travel(bench.redo, "redo"),
                repeats=True,
            ),
        ]

    def catch_up(self) -> None:
        """A hotkey acts at once, so the keys struck before it must first reach the editor."""
        events = self.bench.game.runner.events
        for _ in range(_MOST_WAITING_KEYS):
            count = len(events)
            self.player.advance()
            if len(events) == count:
                break
        for _ in range(_WINDOW_CLOSES):
            if not self.bench.is_ready:
                self.player.advance()

    def played(self, passage: Clip) -> None:
        if self.is_editing:
            self.bench.observe()
        self.recovery.keep_up()
        if self._saves_to_quit and self.bench.is_ready:
            self._saves_to_quit = False
            if not self.bench.is_unsaved:
                self.player.stop()

    def draw(self, canvas: Canvas) -> None:
        if not self.is_editing:
            return
        canvas.focus_row = self.bench.editor.y - 1
        if self.recovery.found:
            lines = ["The editor last closed with work unsaved.", "", "Y: bring it back"]
            canvas.game.dialog("Recovery", [*lines, "N: throw it away"], ALARM)
        elif self._asks_to_quit:
            lines = ["S: save and quit", "D: discard them and quit", "Esc: go on editing"]
            canvas.game.dialog("There are unsaved changes", lines, ALARM)

    def key(self, stroke: Keystroke) -> bool:
        if self.recovery.found and self.is_editing:
            if stroke.text.lower() == "y":
                self.bench.leave_prompts()
                self.recovery.restore()
            elif stroke.text.lower() == "n":
                self.recovery.reject()
            return stroke.chord not in ("ctrl+q", "ctrl+c")
        if self._asks_to_quit:
            self._answer(stroke.text.lower() or stroke.key)
            return True
        return False

    def may_quit(self) -> bool:
        bench = self.bench
        if bench.game.has_ended:
            self._discards = bench.editor.declined_to_save
            return True
        self.catch_up()
        bench.leave_prompts()
        self.player.session.frozen = False
        self._asks_to_quit = bench.is_unsaved
        return not self._asks_to_quit

    def close(self) -> None:
        """After a signal or a fault of ours, what is unsaved stays in the recovery file."""
        if self._discards:
            self.recovery.discard()
            return
        try:
            self.bench.leave_prompts()
        finally:
            with suppress(InputError):
                self.recovery.keep_up(at_once=True)
            if self.recovery.written:
                self.farewells.append(
                    f"unsaved work is in {self.recovery.written}; edit that world to get it back"
                )

    def _answer(self, key: str) -> None:
        self._asks_to_quit = key not in ("s", "d", "escape")
        if key == "d":
            self._discards = True
            self.player.stop()
        elif key == "s":
            self._saves_to_quit = True
            self.bench.ask_to_save()
            self.player.advance()

    def _travel(self, move: Callable[[], bool], verb: str) -> None:
        self.catch_up()
        if not move():
            self.player.notify(f"Nothing to {verb}")

    def _keep(self, name: str, data: bytes) -> bool:
        problems = len(self._store.problems)
        self._store.on_change(name, data)
        if len(self._store.problems) > problems:
            return False
        self.player.notify(f"Saved {self._store.path(name)}")
        return True
