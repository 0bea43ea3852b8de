"""A file that is written under a temporary name, and takes its place only when it is whole."""

import os
import stat
import weakref
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO


class DraftFile:
    """Write to `file`, then `commit` or `discard`. Every failure is an OSError.

    A pipe or a device must not be replaced, so it is written directly.
    """

    def __init__(self, path: Path, permissions_of: Path | None = None) -> None:
        self._is_direct = path.exists() and not path.is_file()
        self._target = path if self._is_direct else Path(os.path.realpath(path))
        self._permissions_of = permissions_of or self._target
        self._draft = self._target.with_name(f".zztick-{os.urandom(6).hex()}.tmp")
        self.file: BinaryIO = path.open("wb") if self._is_direct else self._draft.open("xb")
        self.discard = weakref.finalize(self, _remove, self.file, self._draft)
        """Also happens by itself, to a draft that is dropped."""

    @property
    def would_replace(self) -> bool:
        return not self._is_direct and self._target.exists()

    def commit(self) -> None:
        try:
            self.file.flush()
            if not self._is_direct:
                os.fsync(self.file.fileno())
                self.file.close()
                with suppress(OSError):
                    self._draft.chmod(stat.S_IMODE(self._permissions_of.stat().st_mode))
                self._draft.replace(self._target)
                _sync_folder(self._target.parent)
        finally:
            self.discard()


def _remove(file: BinaryIO, draft: Path) -> None:
    with suppress(OSError):
        file.close()
    with suppress(OSError):
        draft.unlink()


def _sync_folder(path: Path) -> None:
    """Makes a new name last through a power cut, on systems that can open a folder."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
