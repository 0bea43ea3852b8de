"""What goes on the drive when a game starts."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Final, NamedTuple

from dos.kernel.drive import dos_name
from engine.layout import elements, limits
from engine.layout import offsets as at
from zztick.formats.errors import InputError
from zztick.formats.helpfile import default_help
from zztick.formats.tape import Tape

HELP_FILE: Final = "ZZT.DAT"
CONFIG_FILE: Final = "ZZT.CFG"
VERSION_MARK: Final = b"\xff\xff"

# Brackets keep the name out of the game's menus, and from ever being a user's file.
_LOBBY: Final = "[SAVED]"


class Executable(NamedTuple):
    program: bytes
    is_original: bool
    """Whether it is ZZT 3.2."""
    files: Mapping[str, bytes]
    """What it needs on the drive."""

    @property
    def help(self) -> bytes | None:
        return self.files.get(HELP_FILE)


class Content(NamedTuple):
    world: str
    """The name of the world's or the saved game's file among `files`."""
    files: Mapping[str, bytes]
    """By DOS name."""
    executable: Executable | None = None
    """The ZZT.EXE that came with the world; likewise the font and the palette."""
    font: bytes = b""
    palette: tuple[tuple[int, int, int], ...] = ()
    notes: tuple[str, ...] = ()
    """What could not be used, for the player to read."""

    @property
    def world_data(self) -> bytes:
        return self.files[self.world]

    @property
    def is_saved_game(self) -> bool:
        return self.world.endswith(".SAV")

    @property
    def startup_world(self) -> str:
        """The name on the game's command line."""
        return _LOBBY if self.is_saved_game else self.world.rpartition(".")[0]


def header_offset(world: bytes, offset: int) -> int:
    """Where a field of the world header lies in the file."""
    return (4 if world.startswith(VERSION_MARK) else 2) + offset - at.AMMO


def header_name(world: bytes) -> str:
    start = header_offset(world, at.WORLD_NAME)
    length = min(int.from_bytes(world[start : start + 1]), limits.LINE_TEXT)
    return world[start + 1 : start + 1 + length].decode("latin-1")


def drive_files(content: Content, tape: Tape, users_help: bytes | None) -> dict[str, bytes]:
    """Each world is also mounted under the name in its header, by which Play reloads it."""
    world = content.world_data
    if tape.world_sha256 not in (None, sha256(world).hexdigest()):
        raise InputError(f"the tape was recorded with another world than this {content.world}")
    if tape.board is not None:
        world = _starting_on(world, tape.board)
    # A recording names every file it started with, so that files added since do not disturb it.
    files = {**({} if tape.world_sha256 else content.files), **tape.files}
    files[HELP_FILE] = _choose_help(tape, content.files.get(HELP_FILE), users_help)
    if content.world.endswith(".ZZT"):
        files[reload_name(world)] = world
    files[content.world] = world
    for name, data in list(files.items()):
        if name.endswith(".ZZT") and data.startswith(VERSION_MARK) and name != f"{_LOBBY}.ZZT":
            files.setdefault(reload_name(data), data)
    if content.is_saved_game:
        files.setdefault(reload_name(world), world)
        files[f"{_LOBBY}.ZZT"] = _lobby(world)
    files.pop("", None)  # from a name that starts with a zero byte, which DOS cannot open
    return files


def reload_name(world: bytes) -> str:
    """The file that Play loads, whatever the world's own is called."""
    return dos_name(f"{header_name(world)}.ZZT".partition("\0")[0])


def _lobby(saved_game: bytes) -> bytes:
    """An empty title board to restore from: a real one could take the keys, or crash."""
    from zztick.worlds.model import BoardFile, StatRecord, WorldFile

    board = BoardFile(stats=[StatRecord(1, 1, cycle=1)])
    board.put(1, 1, elements.PLAYER, 0)
    return WorldFile([board], name=header_name(saved_game).encode("latin-1")).to_bytes()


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
