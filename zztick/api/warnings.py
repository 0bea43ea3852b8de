"""What the player should know about a world that opens, but will not play as expected."""

from collections.abc import Iterator

from zztick.formats.cp437 import to_text
from zztick.formats.tape import Tape
from zztick.inspect.dos_memory import memory_warning
from zztick.sources.drive_contents import Content
from zztick.sources.drive_files import reload_name
from zztick.sources.file_kinds import is_cut_off, whole_boards
from zztick.sources.fork_marks import fork_warning
from zztick.worlds.header import board_count, start_board


def world_warnings(content: Content, tape: Tape) -> Iterator[str]:
    name, world = content.world, content.world_data
    if warning := fork_warning(content):
        yield warning
    if is_cut_off(world):
        yield _cut_off(name, world)
    other = reload_name(world)
    is_redirected = content.files.get(other, world) != world and not content.is_saved_game
    if is_redirected and tape.board is None and tape.world_sha256 is None:
        yield (
            f"Play loads {to_text(other.encode('latin-1'))}, which the header of {name} names; "
            f"to play {name} itself, move it to a folder of its own"
        )
    if problem := memory_warning(world):
        yield f"{name}: {problem}"


def _cut_off(name: str, world: bytes) -> str:
    whole = whole_boards(world)
    warning = f"{name} is cut off: it ends after {whole} of its {board_count(world)} boards"
    if start_board(world) >= whole:
        return f"{warning}, and play starts on a lost one; choose another with --board N"
    return f"{warning}, and entering a lost one may crash the game"
