"""Taking the keys over from a tape, and undoing a rewind or a load."""

from frontend.live.extension import Extension
from frontend.live.hooks import Hotkey
from frontend.live.key_queue import SHIFT
from frontend.live.keystroke import Keystroke


class Rerecording(Extension):
    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey("ctrl+z", "Undo rewinding or loading", self._undo),
            Hotkey("ctrl+x", "Cut the tape here and take the keys", self._cut),
        ]

    def key(self, stroke: Keystroke) -> bool:
        """A game key, pressed while a tape is frozen, replaces the rest of the tape."""
        session = self.loop.session
        is_plain = not (stroke.key == SHIFT or stroke.ctrl or stroke.alt)
        if session.frozen and session.replaying and is_plain and not self.loop.hotkey_for(stroke):
            self._cut()
        return False

    def _cut(self) -> None:
        session = self.loop.session
        if not session.replaying:
            self.loop.notify("No tape is playing: you have the keys")
            return
        session.rewind(0)
        self.loop.notify(f"The tape is cut at interrupt {session.game.interrupt}; Ctrl+Z undoes it")

    def _undo(self) -> None:
        if self.loop.session.undo():
            self.loop.notify(f"Back at interrupt {self.loop.session.game.interrupt}")
        else:
            self.loop.notify("There is no rewind or load to undo since your last game key")
