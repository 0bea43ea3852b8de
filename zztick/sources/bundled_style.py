"""The font and the palette that come with a world."""

from collections.abc import Callable
from typing import TypeVar

from zztick.formats.dos_names import folded, stem_of, suffix_of
from zztick.formats.errors import InputError
from zztick.media import font_palette
from zztick.sources.listing import ListedFile

Asset = TypeVar("Asset")


def find_font_and_palette(
    world: ListedFile, entries: list[ListedFile], notes: list[str], *, is_bundle: bool
) -> tuple[bytes, font_palette.Palette]:
    """Those named as the world is; in a bundle of one game, also the only one of its kind."""

    def pick(suffixes: tuple[str, ...], load: Callable[[str, bytes], Asset]) -> Asset | None:
        fitting = [each for each in entries if suffix_of(each.name).lower() in suffixes]
        own = [each for each in fitting if _stem(each) == _stem(world)]
        found = {}
        for entry in own or (fitting if is_bundle else []):
            if entry.size <= font_palette.MAX_ASSET_BYTES:
                try:
                    found[load(entry.name, entry.read())] = entry.name
                except InputError as error:
                    # Most .COM files are programs, and no one's mistake.
                    if suffix_of(entry.name) != ".COM":
                        notes.append(str(error))
        if len(found) > 1 and not own:
            notes.append(f"none of {', '.join(found.values())} is used: choose with an option")
            return None
        return next(iter(found), None)

    font = pick(font_palette.FONT_SUFFIXES, font_palette.load_font)
    return font or b"", pick(font_palette.PALETTE_SUFFIXES, font_palette.load_palette) or ()


def _stem(entry: ListedFile) -> str:
    return folded(stem_of(entry.name))
