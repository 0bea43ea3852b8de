"""A world in the place where it was found, with the files around it."""

import os
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Final

from zztick.formats import dos_names
from zztick.formats.errors import InputError
from zztick.sources import file_kinds, listing, pick_world
from zztick.sources.bundled_style import find_looks
from zztick.sources.drive_contents import Content, header_name
from zztick.sources.executable import executable_beside, is_support
from zztick.sources.listing import ListedFile
from zztick.sources.mounting import Mounts

Source = str | os.PathLike[str] | bytes | Mapping[str, bytes] | Content | None
"""A path, the bytes of a world, board or zip, files by name, or None for the tour."""

_IDENTITY_DIGITS: Final = 12
_LABEL_LETTERS: Final = 24


class WorldSource:
    def __init__(
        self,
        source: Source,
        wanted: str | None,
        *,
        world_sha256: str | None = None,
        any_of_several: bool = False,
    ) -> None:
        self.entries: list[ListedFile] = []
        self.is_one_of_several = False
        self._label = "the source"
        self._zip: bytes | None = None
        self._folder: Path | None = None
        self._is_mapping = isinstance(source, Mapping)
        self._named: ListedFile | None = None
        self._list(source)
        self.world = self._choose(wanted, world_sha256, any_of_several)
        self.title = str(self.world.path or self.world.name)
        """The world's name in messages."""
        self.data = self.world.read()
        self._kind = file_kinds.kind_of(self.title, self.data)
        stem = dos_names.stem_of(self.world.name)
        self.name = dos_names.menu_stem(stem) + self._kind
        if self._kind == dos_names.BOARD:
            # Not TOWN.ZZT for TOWN.BRD: that world and its scores may be there too.
            stem = dos_names.alias(stem, dos_names.BOARD)
            self.name, self.data = (
                stem + dos_names.WORLD,
                file_kinds.world_of_board(stem, self.data),
            )

    @property
    def home(self) -> Path | None:
        """The folder that the world is in, if it is on disk."""
        return self.world.path.parent if self.world.path else None

    def identity(self) -> tuple[str, str]:
        """A label, and a code that stays the same for as long as the saves should."""
        if self._zip is None:
            label = header_name(self.data)
            mark = os.fsencode(self.home.resolve() if self.home else "") + label.encode()
        else:
            label, mark = dos_names.stem_of(self._label), self._zip
        label = dos_names.letters_of(label)[:_LABEL_LETTERS].lower() or "world"
        return label, sha256(mark).hexdigest()[:_IDENTITY_DIGITS]

    def mounts(self, *, with_folder: bool = False) -> Mounts:
        """A file that was named is mounted alone, unless `with_folder`."""
        mounts = Mounts(
            self.name, self.data, None if self._kind == dos_names.BOARD else self.world.path
        )
        if self._named and with_folder and self.home:
            self.entries = listing.in_folder(self.home)
        if self._is_mapping:
            for entry in self.entries:
                if entry is not self.world:
                    mounts.add(entry)
        elif with_folder or not self._named:
            mounts.add_neighbours(self.world, self.entries)
        return mounts

    def content(self, mounts: Mounts) -> Content:
        is_bundle = not self._named and (self._folder is None or not self.is_one_of_several)
        font, palette = find_looks(self.world, self.entries, mounts.notes, is_bundle=is_bundle)
        executable = executable_beside(self.world, self.entries)
        return Content(self.name, mounts.files, executable, font, palette, tuple(mounts.notes))

    def _list(self, source: Source) -> None:
        if source is None:
            from zztick.worlds.tour import tour_world

            self._take_file("ZZTICK.ZZT", tour_world(), None)
        elif isinstance(source, Content):
            self.entries, self._is_mapping = listing.in_memory(source.files), True
            self._named = next(each for each in self.entries if each.name == source.world)
        elif isinstance(source, Mapping):
            self.entries = listing.in_memory(source)
        elif isinstance(source, bytes | bytearray | memoryview):
            self._take_file("WORLD", bytes(source), None)
        elif os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
            self._folder, self._label = Path(source), str(source)
            if not os.access(source, os.R_OK | os.X_OK):
                raise InputError(f"{source}: Permission denied")
            self.entries = listing.in_folder(self._folder)
        else:
            self._take_file(str(source), listing.read_file(Path(source)), Path(source))

    def _take_file(self, label: str, data: bytes, path: Path | None) -> None:
        self._label = label
        if listing.is_zip(label, data):
            self._zip, self.entries = data, listing.in_zip(label, data)
            return
        (entry,) = listing.in_memory({path.name if path else label: data})
        self._named = entry._replace(path=path)
        if path:
            own = dos_names.folded(dos_names.stem_of(path.name)) + "."
            self.entries = listing.in_folder(
                path.parent, lambda name: is_support(name) or dos_names.folded(name).startswith(own)
            )

    def _choose(
        self, wanted: str | None, world_sha256: str | None, any_of_several: bool
    ) -> ListedFile:
        def search(entries: list[ListedFile]) -> list[ListedFile]:
            if wanted:
                return pick_world.called(wanted, entries)
            found = pick_world.recorded(world_sha256, entries) if world_sha256 else []
            return found or pick_world.likely(entries)

        if self._named:
            if wanted and not search([self._named]):
                raise pick_world.refusal(self._label, wanted, [], [self._named])
            return self._named
        found = search(self.entries)
        if not found and self._folder:
            self.entries = listing.under_folder(self._folder)
            found = search(self.entries)
        self.is_one_of_several = len(found) > 1 and not self._is_mapping
        if not found or (self.is_one_of_several and (wanted or not any_of_several)):
            raise pick_world.refusal(self._label, wanted, found, self.entries)
        return pick_world.behind_the_menu(found) if self.is_one_of_several else found[0]
