"""Starts a game from whatever the caller has.

The way is source, drive, machine, core. `find_world` reads the source, `gather_headless` or
`gather_live` collects the drive's files, and `Game` builds the machine and starts the core.
"""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Final

from zztick.api.game import Game
from zztick.api.warnings import world_warnings
from zztick.cores.protocol import CORES, NATIVE, ORIGINAL
from zztick.formats.errors import InputError
from zztick.formats.tape import Tape
from zztick.formats.values import path_text, shown
from zztick.sources import startup_keys
from zztick.sources.drive_contents import Content, Executable
from zztick.sources.drive_files import reload_name
from zztick.sources.executable import named_executable
from zztick.sources.file_kinds import OtherEngine, check_playable
from zztick.sources.found_world import find_world
from zztick.sources.gathering import gather_headless, gather_live
from zztick.sources.source_files import Source

if TYPE_CHECKING:
    from zztick.formats.safe_write import Store

NO_EXECUTABLE: Final = (
    "the original core needs ZZT.EXE: ZZT 3.2 is free at https://museumofzzt.com; "
    "name it with --exe or ZZTICK_EXE, or put it beside the world"
)


def open_world(
    source: Source = None,
    *,
    world: str | None = None,
    core: str = NATIVE,
    exe: str | PathLike[str] | None = None,
    tape: Tape | str | PathLike[str] | None = None,
    **settings: int | str | bool | None,
) -> Game:
    """Starts a game from a path, a file's bytes or files by name; with nothing, the tour.

    The source is a world, a saved game, a board, a folder or a zip; `world` picks one of several.
    `tape` gives the settings and the input; any of its settings (seed, clock, board, speed,
    timer_clock, controller, monochrome, unpaused, cpu) can also be given by name, and then wins.
    Nothing is ever written to disk.

    >>> game = open_world(seed=7, unpaused=True)
    >>> game.start_play()
    >>> game.step(10, "tick")
    True
    >>> game.read("Health"), game.stats[0].element
    (100, 'player')
    """
    tape = with_settings(tape, settings)
    if isinstance(source, Content):
        return _start(source, None, core, exe, tape)
    found = find_world(source, world, world_sha256=tape.world_sha256)
    return _start(gather_headless(found), found.title, core, exe, tape)


def open_for_play(
    source: Source = None,
    *,
    world: str | None = None,
    core: str = NATIVE,
    exe: str | PathLike[str] | None = None,
    tape: Tape | str | PathLike[str] | None = None,
    **settings: int | str | bool | None,
) -> tuple[Game, "Store"]:
    """As `open_world`, but with the world's neighbours and earlier saves, and keeping new ones."""
    tape = with_settings(tape, settings)
    is_shown = bool(tape.events or tape.length)
    needs_choice = bool(tape.events) or tape.board is not None
    found = find_world(
        source, world, world_sha256=tape.world_sha256, any_of_several=not needs_choice
    )
    content, store = gather_live(found)
    if found.is_one_of_several and not content.is_saved_game:
        tape = startup_keys.opening_the_menu(tape)
    early: list[tuple[str, bytes | None]] = []
    try:
        game = _start(content, found.title, core, exe, tape, lambda *change: early.append(change))
        second_name, mounted = reload_name(content.world_data), game._starting_files
        if not content.is_saved_game and mounted.get(second_name) is mounted[game.content.world]:
            store.aliases[second_name] = content.world
    finally:
        # These were written before the first timer interrupt. A tape's are not the player's.
        for change in [] if is_shown else early:
            store.on_change(*change)
    game.system.drive.on_change = store.on_change
    return game, store


def with_settings(
    tape: Tape | str | PathLike[str] | None, settings: dict[str, int | str | bool | None]
) -> Tape:
    """A copy of the tape with those settings checked and applied. None and False change nothing."""
    tape = Tape() if tape is None else replace(tape) if isinstance(tape, Tape) else Tape.load(tape)
    for name, value in settings.items():
        if value is not None and value is not False:
            tape.set(name.replace("_", "-"), [] if value is True else [str(value)])
    return tape


def _start(
    content: Content,
    title: str | None,
    core: str,
    exe: str | PathLike[str] | None,
    tape: Tape,
    on_change: Callable[[str, bytes | None], None] | None = None,
) -> Game:
    """Content with no title is the caller's own, and is not checked."""
    core, executable = _choose_core(content, title, core, exe)
    if core == NATIVE or (executable and executable.is_original):
        content = content._replace(notes=(*content.notes, *world_warnings(content, tape)))
    # A recording has these keys already.
    if content.is_saved_game and tape.world_sha256 is None:
        tape = startup_keys.resuming(content, tape)
    if core == NATIVE:
        return Game(content, tape, None, executable.help if executable else None, on_change)
    if executable is None:
        raise InputError(NO_EXECUTABLE)
    if not executable.is_original:
        content = content._replace(files={**executable.files, **content.files})
    return Game(content, tape, executable.program, executable.help, on_change)


def _choose_core(
    content: Content, title: str | None, core: str, exe: str | PathLike[str] | None
) -> tuple[str, Executable | None]:
    """A world that ZZT 3.2 cannot play gets the original core, if the user named its engine."""
    if core not in CORES:
        raise InputError(f"the core is native or original, not {shown(core)}")
    exe = None if exe is None else path_text("exe", exe)
    is_demanded = core == ORIGINAL or bool(exe)
    executable = _executable(exe, is_demanded) or content.executable
    try:
        if title is not None:
            check_playable(title, content.world_data)
    except OtherEngine:
        if executable is None or executable.is_original or not is_demanded:
            raise
        return ORIGINAL, executable
    return core, executable


def _executable(exe: str | PathLike[str] | None, is_demanded: bool) -> Executable | None:
    """The native core takes only help pages from it, so a stale ZZTICK_EXE is no obstacle."""
    try:
        return named_executable(exe)
    except InputError:
        if is_demanded:
            raise
        return None
