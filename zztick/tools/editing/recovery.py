"""A copy of unsaved work on disk, which only a crash or a kill leaves behind."""

from contextlib import suppress
from pathlib import Path
from typing import Final

from zztick.formats.safe_write import Store
from zztick.sources.listing import read_file
from zztick.tools.editing.edit_session import UNTITLED, EditSession

SUFFIX: Final = ".ZZT.RECOVERY"

_INTERRUPTS_APART: Final = 18


class Recovery:
    def __init__(self, edit_session: EditSession, store: Store) -> None:
        self._edit_session = edit_session
        self._store = store
        self.found: Path | None = None
        """What an earlier run left for this world. It stays until `restore` or `reject`."""
        self.written: Path | None = None
        self._name = ""
        self._world = b""
        self._due = 0

    def keep_up(self, at_once: bool = False) -> None:
        """Writes at most once a second. Raises InputError if it cannot."""
        edit_session = self._edit_session
        name = (edit_session.name or UNTITLED) + SUFFIX
        if name != self._name or not edit_session.is_unsaved:
            self.discard()
        if name != self._name and edit_session.world:
            self._name, path = name, self._store.path(name)
            self.found = path if path.is_file() else None
        is_due = at_once or edit_session.game.interrupt >= self._due
        if (
            is_due
            and edit_session.is_unsaved
            and edit_session.world != self._world
            and not self.found
        ):
            self._world, self._due = (
                edit_session.world,
                edit_session.game.interrupt + _INTERRUPTS_APART,
            )
            self.written = self._store.write(name, edit_session.world)

    def restore(self) -> None:
        """A file that cannot be used is left where it is, under another name."""
        path, self.found = self.found, None
        if path:
            data = read_file(path)
            aside = path.replace(path.with_name(path.name + ".BAD"))
            self._edit_session.replace_world(str(aside), data)
            self.written = aside.replace(path)

    def reject(self) -> None:
        self.written, self.found = self.found, None
        self.discard()

    def discard(self) -> None:
        if self.written:
            with suppress(OSError):
                self.written.unlink()
        self.written, self._world = None, b""
