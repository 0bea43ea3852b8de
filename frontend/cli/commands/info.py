"""`zztick info`: what is in a world, without running it."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from frontend.cli import options
from frontend.cli.output import say
from zztick import InputError
from zztick.formats.dos_names import SUPER_WORLD
from zztick.sources.file_kinds import kind_of
from zztick.sources.gathering import open_source
from zztick.tools.author.survey import BoardSurvey, Survey, survey


@click.command("info")
@options.world_argument
@options.json_option
def command(source: Path | None, world: str | None, as_json: bool) -> None:
    """List a world's boards, their sizes and stat counts, and anything odd."""
    # A world that cannot be played can still be described.
    content = open_source(source, world, check=False)
    if kind_of(content.world, content.world_data) == SUPER_WORLD:
        raise InputError(f"{source} is a Super ZZT world; info reads only ZZT's own")
    for note in content.notes:
        say(f"zztick: {note}", err=True)
    found = survey(content.world_data, content.world)
    click.echo(json.dumps(asdict(found), indent=2) if as_json else "\n".join(_report(found)))


def _report(found: Survey) -> Iterator[str]:
    kind = "saved game" if found.saved_game else "world"
    boards = f"{len(found.boards)} board{'' if len(found.boards) == 1 else 's'}"
    yield f"{found.name or 'Untitled'}: a {kind} of {boards}, {found.size:,} bytes"
    counters = ", ".join(f"{name} {value}" for name, value in found.counters.items())
    yield f"Starts on board {found.start_board} with {counters}"
    for label, values in (("Keys", found.keys), ("Flags", found.flags)):
        if values:
            yield f"{label}: {', '.join(values)}"
    width = max([len("Name"), *(len(board.name) for board in found.boards)])
    yield f"\nBoard   Bytes  Stats    Code  {'Name':{width}}  Settings"
    for board in found.boards:
        stats = "-" if board.stats is None else board.stats
        numbers = f"{board.index:5}  {board.size:6,}  {stats:>5}  {board.code_bytes:6,}"
        yield f"{numbers}  {board.name:{width}}  {', '.join(_settings(board))}".rstrip()
    oddities = found.oddities + [
        f"board {board.index}: {oddity}" for board in found.boards for oddity in board.oddities
    ]
    yield "\nOdd:" if oddities else "\nNothing is odd."
    for oddity in oddities:
        yield f"  {oddity}"


def _settings(board: BoardSurvey) -> Iterator[str]:
    if board.dark:
        yield "dark"
    if board.time_limit > 0:
        yield f"{board.time_limit} s"
    if board.exits:
        yield " ".join(f"{side[0].upper()}{target}" for side, target in board.exits.items())
