"""Starts a game from whatever the caller has."""

from dataclasses import replace
from os import PathLike
from typing import Final

from zztick.cores import CORES, NATIVE, ORIGINAL
from zztick.errors import InputError
from zztick.game import Game
from zztick.sources import Source, find_executable, open_source
from zztick.tape import Tape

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
    """Starts a game from a path, a world's bytes or files by name; with nothing, the tour.

    `world` picks one of several. `tape` gives the settings and the input; any of its settings
    (seed, clock, board, speed, timer_clock, controller, monochrome, unpaused, cpu) can also be
    given by name, and then wins. Nothing is ever written to disk.

    >>> game = open_world(seed=7, unpaused=True)
    >>> game.start_play()
    >>> game.step(10, "tick")
    True
    >>> game.read("Health"), game.stats[0].element
    (100, 'player')
    """
    if core not in CORES:
        raise InputError(f"the core is native or original, not {core!r}")
    tape = with_settings(tape, settings)
    content = open_source(source, world)
    executable = find_executable(exe, source)
    if executable is None:
        if core == ORIGINAL:
            raise InputError(NO_EXECUTABLE)
        return Game(content, tape, None, None)
    return Game(content, tape, executable.program if core == ORIGINAL else None, executable.help)


def with_settings(
    tape: Tape | str | PathLike[str] | None, settings: dict[str, int | str | bool | None]
) -> Tape:
    """A copy of the tape with those settings checked and applied. None and False change nothing."""
    tape = Tape() if tape is None else replace(tape) if isinstance(tape, Tape) else Tape.load(tape)
    for name, value in settings.items():
        if value is not None and value is not False:
            tape.set(name.replace("_", "-"), [] if value is True else [str(value)])
    return tape
