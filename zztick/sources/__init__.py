"""Finds worlds and executables in the files that people have. `docs/files.md` has the rules."""

import os

from zztick.sources.drive_contents import Content, Executable
from zztick.sources.executable import executable_beside, named_executable
from zztick.sources.file_kinds import check_playable
from zztick.sources.world_source import Source, WorldSource

__all__ = ["Executable", "Source", "find_executable", "open_source"]


def open_source(source: Source, world: str | None = None, *, check: bool = True) -> Content:
    """What a headless run mounts. Without `check`, a cut-off or a fork's world is let through."""
    if isinstance(source, Content):
        return source
    place = WorldSource(source, world)
    if check:
        check_playable(place.title, place.data)
    return place.content(place.mounts())


def find_executable(exe: str | os.PathLike[str] | None, source: Source) -> Executable | None:
    """The one named by `exe` or ZZTICK_EXE, else a ZZT.EXE beside the world."""
    if named := named_executable(exe):
        return named
    if isinstance(source, Content):
        return source.executable
    place = WorldSource(source, None, any_of_several=True)
    return executable_beside(place.world, place.entries)
