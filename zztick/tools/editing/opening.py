"""Finds the world to edit, the files around it, and where saves go."""

from pathlib import Path
from typing import Final

from zztick.content import Content
from zztick.editing.workbench import Workbench
from zztick.errors import GameCrash, InputError
from zztick.sources import names, shelf
from zztick.sources.mounting import Mounts
from zztick.sources.place import Place
from zztick.storage import Store, spare_folder
from zztick.tape import Tape

_NEIGHBOURS: Final = (names.WORLD, names.BOARD, ".HLP")


def open_for_editing(source: Path | None, world: str | None, tape: Tape) -> tuple[Workbench, Store]:
    """A file that does not exist is a new world of that name. With none, it is untitled."""
    if source is not None and not source.exists():
        source = _namesake(source) or source
    if source is None or not source.exists():
        content, store = _new_world(source)
    else:
        place = Place(source, world)
        if not place.name.endswith(names.WORLD):
            raise InputError(f"{place.title} is not a ZZT world, which is all the editor takes")
        spare = spare_folder(*place.identity())
        mounts = place.mounts(with_folder=True)
        mounts.add_kept(shelf.in_folder(spare))
        content, store = place.content(mounts), Store(place.home, spare, mounts.paths)
    try:
        return Workbench(content, tape), store
    except GameCrash as crash:
        raise InputError(f"the board crashes ZZT: {crash}; open another with --board N") from None


def _namesake(path: Path) -> Path | None:
    """`town` means TOWN.ZZT, which saving a new world of that name would replace."""
    for entry in shelf.in_folder(path.parent):
        if names.drive_name(entry.name) == _drive_name(path):
            return entry.path
    return None


def _drive_name(path: Path) -> str:
    return names.menu_stem(path.stem) + names.WORLD


def _new_world(path: Path | None) -> tuple[Content, Store]:
    folder, name = (path.parent, _drive_name(path)) if path else (Path(), names.WORLD)
    if path:
        if not folder.is_dir() or path.suffix.upper() not in ("", names.WORLD):
            raise InputError(f"{path}: no such file; a new world needs a folder and a .ZZT name")
        if "~" in name and name != path.stem.upper() + names.WORLD:
            raise InputError(f"{path}: a new world's name has up to 8 letters, digits or dashes")
    mounts = Mounts(name, b"", None)
    for entry in shelf.in_folder(folder):
        if names.suffix_of(entry.name) in _NEIGHBOURS:
            mounts.add(entry)
    store = Store(folder, spare_folder("new", "worlds"), mounts.paths)
    return Content(name, mounts.files, notes=tuple(mounts.notes)), store
