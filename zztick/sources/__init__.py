"""Finds worlds and executables in the files that people have."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dos.drive import dos_name
from zztick.content import HELP_FILE, Content
from zztick.errors import InputError

Source = str | os.PathLike[str] | bytes | Mapping[str, bytes] | Content | None
"""A path, a world's bytes, files by name, or None for the tour."""


class Executable(NamedTuple):
    program: bytes
    help: bytes | None


def open_source(source: Source, world: str | None = None) -> Content:
    if isinstance(source, Content):
        return source
    if source is None:
        from zztick.worlds.tour import tour_world

        source = {"ZZTICK.ZZT": tour_world()}
    elif isinstance(source, bytes):
        source = {"WORLD.ZZT": source}
    elif not isinstance(source, Mapping):
        try:
            source = {Path(source).name: Path(source).read_bytes()}
        except OSError as error:
            raise InputError(f"{source}: {error.strerror}") from None
    files = {dos_name(name): data for name, data in source.items()}
    return Content(dos_name(world) if world else next(iter(files)), files)


def find_executable(exe: str | os.PathLike[str] | None, source: Source) -> Executable | None:
    place = exe or os.environ.get("ZZTICK_EXE")
    if not place:
        return None
    help_file = Path(place).with_name(HELP_FILE)
    return Executable(
        Path(place).read_bytes(), help_file.read_bytes() if help_file.exists() else None
    )
