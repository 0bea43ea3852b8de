"""`zztick compare`: both cores in lockstep, or the native core against a recording."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import click

from frontend.cli import options
from frontend.cli.output import CRASHED, DIFFERENT
from zztick import InputError, Tape, open_world
from zztick.api.opening import with_settings
from zztick.api.settings import fit_to_world, without_world_settings
from zztick.formats.tape import Event
from zztick.sources.drive_contents import Content
from zztick.sources.gathering import open_source
from zztick.tools.compare.bot import DEFAULT_TICKS, explore
from zztick.tools.compare.lockstep import compare_cores, shorten
from zztick.tools.compare.recorded import compare_with_recording, load_digests
from zztick.tools.compare.verdict import Verdict
from zztick.worlds.model import WorldFile


@click.command("compare")
@options.world_argument
@options.tape_option
@click.option("--all-boards", is_flag=True, help="Let the built-in player start on every board.")
@click.option(
    "--ticks", type=click.IntRange(1), default=DEFAULT_TICKS, help="How long the player plays."
)
@click.option("--length", type=click.IntRange(1), metavar="N", help="Stop at this interrupt.")
@click.option("--against", type=options.FILE, help="A recording; needs --tape but no executable.")
@click.option(
    "--poke", "pokes", multiple=True, metavar="PIT:FIELD=VALUE", help="Change the native side."
)
@click.option(
    "--output",
    type=options.FILE,
    default=".",
    help="The folder for a difference's picture and tape.",
)
@options.json_option
@options.exe_option
@options.start_options
def command(
    source: Path | None,
    world: str | None,
    tape: Path | None,
    all_boards: bool,
    ticks: int,
    against: Path | None,
    pokes: Sequence[str],
    output: Path,
    as_json: bool,
    exe: Path | None,
    **settings: Any,
) -> int:
    """Run both cores side by side and name the first difference.

    Without a tape, a seeded player explores, touches and shoots.
    """
    if against and not tape:
        raise InputError("--against needs the --tape that the recording was made with")
    if all_boards and (tape or settings["board"] is not None):
        raise InputError(
            "--all-boards chooses the boards and the input: leave out --tape and --board"
        )
    content, events = open_source(source, world), [_parse_poke(poke) for poke in pokes]
    start = fit_to_world(with_settings(tape, without_world_settings(settings)), settings, content)
    reports: list[dict[str, Any]] = []
    for run in [start] if tape else _explorations(content, start, all_boards, ticks):
        if against:
            digests = load_digests(against)[: settings["length"]]
            _check_pokes(events, len(digests))
            game = open_world(content, tape=run, exe=exe)
            verdict = compare_with_recording(game, run, digests, events)
        else:
            _check_pokes(events, run.length)
            verdict = compare_cores(content, run, exe, events)
            if verdict.outcome == "different":
                verdict.tape = shorten(content, verdict, exe, events)
        files = _save_evidence(verdict, output, events)
        reports.append(verdict.as_json() | files)
        if not as_json:
            click.echo("\n".join(_describe(verdict, files, all_boards)))
    if as_json:
        click.echo(json.dumps(reports if all_boards else reports[0], indent=2))
    outcomes = {report["outcome"] for report in reports}
    if "different" in outcomes:
        return DIFFERENT
    return CRASHED if outcomes == {"crashed"} and not all_boards else 0


def _parse_poke(poke: str) -> Event:
    interrupt, _, assignment = poke.partition(":")
    try:
        (event,) = Tape.parse(f"{interrupt} poke {assignment}").events
    except (InputError, ValueError) as error:
        problem = str(error).removeprefix("line 1: ") if interrupt.isdecimal() else "no interrupt"
        raise InputError(f"--poke takes PIT:FIELD=VALUE: {problem}") from None
    return event


def _check_pokes(pokes: list[Event], length: int | None) -> None:
    """A poke that never happens would pass for one that makes no difference."""
    for poke in pokes:
        if length is not None and poke.interrupt > length:
            raise InputError(
                f"the run ends at interrupt {length}, before the poke at {poke.interrupt}"
            )


def _explorations(content: Content, start: Tape, all_boards: bool, ticks: int) -> Iterator[Tape]:
    boards = (
        range(len(WorldFile.from_bytes(content.world_data).boards)) if all_boards else [start.board]
    )
    for board in boards:
        run = explore(content, board, start.seed, ticks, start)
        yield replace(run, length=start.length or run.length)


def _save_evidence(verdict: Verdict, folder: Path, pokes: list[Event]) -> dict[str, str]:
    """Takes names that are free, so that nothing is overwritten."""
    if verdict.outcome != "different":
        return {}
    folder.mkdir(parents=True, exist_ok=True)
    names = (folder / f"difference-{number}" for number in count(1))
    stem = next(name for name in names if not any(folder.glob(f"{name.name}.*")))
    notes = "".join(f"# with --poke '{poke.interrupt}:{poke.argument}'\n" for poke in pokes)
    files = {"tape": stem.with_suffix(".tape")}
    files["tape"].write_text(notes + str(verdict.tape), encoding="utf-8")
    if verdict.frames:
        from zztick.tools.compare.picture import save_side_by_side

        files["picture"] = stem.with_suffix(".png")
        save_side_by_side(verdict.frames, files["picture"])
    return {kind: str(path) for kind, path in files.items()}


def _describe(verdict: Verdict, files: dict[str, str], names_board: bool) -> Iterator[str]:
    yield f"board {verdict.tape.board}: {verdict.summary()}" if names_board else verdict.summary()
    yield from (f"  {difference}" for difference in verdict.differences)
    if verdict.stat is not None:
        line = f", from line {verdict.line[0]}: {verdict.line[1]}" if verdict.line else ""
        yield f"  in the turn of stat {verdict.stat}{line}"
    yield from (f"  {kind}: {path}" for kind, path in files.items())
