"""The .TXT files that come with a world, for the player to read."""

from zztick.formats.dos_names import folded, stem_of, suffix_of
from zztick.sources.listing import ListedFile
from zztick.sources.text_files import TEXT_SUFFIX


def find_documents(
    world: ListedFile, entries: list[ListedFile], *, is_bundle: bool
) -> tuple[ListedFile, ...]:
    """The one named as the world is; in a bundle of one game, then all the others."""
    texts = [
        each for each in entries if suffix_of(each.name) == TEXT_SUFFIX and each.name != world.name
    ]
    own = [each for each in texts if folded(stem_of(each.name)) == folded(stem_of(world.name))]
    return (*own, *(each for each in texts if is_bundle and each not in own))
