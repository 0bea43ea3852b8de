"""Keeps the game's own saves, and the quick save."""

from pathlib import PurePath

from frontend.live.extension import Extension
from frontend.live.hooks import Hotkey
from frontend.live.loop import LiveLoop
from zztick import InputError, Snapshot
from zztick.formats.safe_write import Store
from zztick.sources.listing import read_file


class Saves(Extension):
    def __init__(self, loop: LiveLoop, store: Store) -> None:
        super().__init__(loop)
        self._store = store
        self._seen: set[str] | None = set() if loop.session.tape_end else None
        """After a tape or a quick load, the files that the game has written since."""
        store.report = loop.warn
        store.remember(store.path(self._name()))
        loop.session.game.system.drive.on_change = self._keep

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey("f5", "Quick save", self._quick_save),
            Hotkey("f8", "Quick load", self._quick_load),
        ]

    def _keep(self, name: str, data: bytes | None) -> None:
        # What a tape saves is someone else's game, and must not replace the player's.
        if self.loop.session.replaying:
            return
        # A tape or a quick save brings its own drive, so the file on disk may hold more.
        is_first = self._seen is not None and name not in self._seen
        if data and self._seen is not None:
            self._seen.add(name)
        self._store.on_change(name, data, backup=is_first)

    def _name(self) -> str:
        game = self.loop.session.game
        return f"{PurePath(game.content.world).stem}.QS{game.core[0].upper()}"

    def _quick_save(self) -> None:
        session = self.loop.session
        if session.failure:
            raise InputError("A crashed game is not saved: rewind first")
        self._store.write(self._name(), session.game.snapshot().to_bytes())
        self.loop.notify("Quick save done; F8 loads it")

    def _quick_load(self) -> None:
        path = self._store.path(self._name())
        if not path.exists():
            raise InputError("There is no quick save yet: F5 makes one")
        data = read_file(path)
        try:
            self.loop.session.restore(Snapshot.from_bytes(data))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        self._seen = set()
        self.loop.notify("Quick save loaded")
