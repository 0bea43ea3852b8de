"""What goes on the drive when a game starts."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Final, NamedTuple

from dos.drive import dos_name
from engine import offsets as at
from zztick.errors import InputError
from zztick.helpfile import default_help
from zztick.tape import Tape

HELP_FILE: Final = "ZZT.DAT"

_VERSION_MARK: Final = b"\xff\xff"


class Content(NamedTuple):
    world: str
    """The name of the world's file among `files`."""
    files: Mapping[str, bytes]
    """By DOS name."""

    @property
    def world_data(self) -> bytes:
        return self.files[self.world]


def header_offset(world: bytes, offset: int) -> int:
    """Where a field of the world header lies in the file."""
    return (4 if world.startswith(_VERSION_MARK) else 2) + offset - at.AMMO


def header_name(world: bytes) -> str:
    start = header_offset(world, at.WORLD_NAME)
    length = int.from_bytes(world[start : start + 1])
    return world[start + 1 : start + 1 + length].decode("latin-1")


def drive_files(content: Content, tape: Tape, users_help: bytes | None) -> dict[str, bytes]:
    """The world is also mounted under the name in its header, by which Play reloads it."""
    world = content.world_data
    if tape.world_sha256 not in (None, sha256(world).hexdigest()):
        raise InputError(f"the tape was recorded with another world than this {content.world}")
    if tape.board is not None:
        world = _starting_on(world, tape.board)
    # A recording names every file it started with, so that files added since do not disturb it.
    files = {**({} if tape.world_sha256 else content.files), **tape.files}
    files[HELP_FILE] = _choose_help(tape, content.files.get(HELP_FILE), users_help)
    extension = content.world.rpartition(".")[2]
    files[dos_name(f"{header_name(world)}.{extension}"[: at.LINE_TEXT + 4])] = world
    files[content.world] = world
    return files


def _starting_on(world: bytes, board: int) -> bytes:
    count_at = header_offset(world, at.AMMO) - 2
    last = int.from_bytes(world[count_at : count_at + 2], "little")
    if board > last:
        raise InputError(f"there is no board {board}: the world's boards are 0 to {last}")
    start = header_offset(world, at.CURRENT_BOARD)
    return world[:start] + board.to_bytes(2, "little") + world[start + 2 :]


def _choose_help(tape: Tape, *users: bytes | None) -> bytes:
    for pages in (*users, default_help()):
        if pages is not None and tape.help_sha256 in (None, sha256(pages).hexdigest()):
            return pages
    raise InputError("the tape opens help pages from a ZZT.DAT that is not here")
