"""Which files a recording carries, and what becomes of them when it is played."""

from hashlib import sha256

from zztick.formats.dos_names import SAVE, WORLD, stem_of
from zztick.formats.tape import Tape
from zztick.sources.drive_contents import Content


def recorded_content(content: Content, tape: Tape) -> Content:
    """If the world's file has been replaced, a tape that carries the old one is played with that.

    A saved game stands for the world of the same name, because the two share a quick save.
    """
    names = (content.world, stem_of(content.world) + WORLD, stem_of(content.world) + SAVE)
    carried = [name for name in names if name in tape.files]
    if not carried or tape.world_sha256 in (None, sha256(content.world_data).hexdigest()):
        return content
    for name in carried:
        if sha256(tape.files[name]).hexdigest() == tape.world_sha256:
            return content._replace(world=name, files={**content.files, name: tape.files[name]})
    return content
