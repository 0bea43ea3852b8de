"""Writes files so that a kill or a full disk leaves the old one whole."""

import errno
import os
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Final

from zztick.formats.dos_names import BOARD, SAVE, WORLD, host_name, suffix_of
from zztick.formats.errors import InputError

BACKUP_SUFFIX: Final = ".BAK"

_WRITE_BITS: Final = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def write_atomically(path: str | PathLike[str], data: bytes, *, backup: bool = False) -> None:
    """Raises InputError if it cannot. `backup` keeps what the file held as NAME.EXT.BAK."""
    given = Path(path)
    try:
        if given.exists() and not given.is_file():
            given.write_bytes(data)  # a pipe or a device, which must not be replaced
            return
        target = Path(os.path.realpath(given))
        if target.exists() and not _is_writable(target):
            raise PermissionError(errno.EACCES, "the file is read-only")
        if backup and target.exists() and (old := target.read_bytes()) != data:
            _replace(target.with_name(target.name + BACKUP_SUFFIX), old, target)
        _replace(target, data, target)
    except OSError as error:
        raise InputError(f"{path} was not written: {error.strerror}") from None


def _replace(target: Path, data: bytes, permissions_of: Path) -> None:
    draft = target.with_name(f".zztick-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(permissions_of.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    # Makes the new name last through a power cut, on systems that can open a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _is_writable(path: Path) -> bool:
    """What is marked read-only is left alone even by a user who may write anywhere."""
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & _WRITE_BITS)


class Store:
    """Keeps what the game writes: beside the world if it can, else in `spare`."""

    def __init__(self, home: Path | None, spare: Path, paths: Mapping[str, Path]) -> None:
        """`paths` has the file behind each name on the drive."""
        self.report: Callable[[str], None] = lambda problem: None
        """Told, in one line, of each file of the game's that could not be kept."""
        self.problems: list[str] = []
        """All that `report` has been told."""
        self.aliases: dict[str, str] = {}
        """Second names on the drive, each with the name of the file that it stands for."""
        self._home = home
        self._spare = spare
        self._paths = dict(paths)

    @property
    def folder(self) -> Path:
        """Where new files go. It may not exist yet."""
        return self._home if self._home and _is_writable(self._home) else self._spare

    def path(self, name: str) -> Path:
        """Where the file of that name is written, and read back."""
        name = self.aliases.get(name, name)
        known = self._paths.get(name)
        if known and known.exists() and _is_writable(known) and _is_writable(known.parent):
            return known
        path = self.folder / host_name(name)
        if path.is_symlink() or (path.exists() and not _is_writable(path)):
            return self._spare / path.name
        return path

    def write(self, name: str, data: bytes) -> Path:
        """Raises InputError if it cannot. A world or a board keeps one backup."""
        try:
            path = self.path(name)
            if path.parent == self._spare:
                self._spare.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{name} was not written: {error.strerror}") from None
        write_atomically(path, data, backup=suffix_of(name) in (WORLD, BOARD))
        return path

    def on_change(self, name: str, data: bytes | None) -> None:
        """For `Drive.on_change`. It never raises, and never deletes or empties a user's file."""
        if data is None:
            return
        try:
            # After an earlier I/O error the original creates the file, and then gives up.
            if not data and suffix_of(name) in (WORLD, SAVE, BOARD):
                raise InputError(f"{name} was not written: the game gave up; save again")
            self.write(name, data)
        except InputError as error:
            self.problems.append(str(error))
            self.report(str(error))


def spare_folder(label: str, identity: str) -> Path:
    """A world's lasting folder in the user's data directory. Only `identity` tells them apart."""
    from platformdirs import user_data_path

    worlds = user_data_path("zztick", appauthor=False) / "worlds"
    return min(worlds.glob(f"*-{identity}"), default=worlds / f"{label}-{identity}")
