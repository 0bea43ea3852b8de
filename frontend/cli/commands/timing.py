"""`zztick timing`: why a stat ticked, skipped or lagged."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from engine.drivers.options import SLOWEST_SPEED
from frontend.cli import options, timing_reports
from frontend.cli.output import say
from frontend.cli.overwrite_check import check_outputs
from frontend.cli.progress import with_progress
from zztick import InputError
from zztick.cores.protocol import CORES, ORIGINAL
from zztick.formats.safe_write import write_atomically
from zztick.tools.timing.autoplay import PHASES
from zztick.tools.timing.cycles import check_cycles, unreadable_boards
from zztick.tools.timing.lag import DEFAULT_CPU, LAG_TICKS, measure_lag
from zztick.tools.timing.speeds import measure_speeds
from zztick.tools.timing.sweep import DEFAULT_TICKS, MET, group_trials, record_trial, run_trials
from zztick.tools.timing.why import explain_turn

phase_option = click.option(
    "--phase",
    type=click.IntRange(PHASES[0], PHASES[-1]),
    help="The tick counter in the first tick of play [default: drawn from the seed].",
)


def check_record(record: Path | None, tape: Path | None) -> None:
    """A recording ends where the run does, so it would cut the tape that it follows."""
    if record and tape and record.exists() and tape.exists() and record.samefile(tape):
        raise InputError(f"--record would replace {record}, the --tape; give it another name")


@click.group("timing", no_args_is_help=False)
def command() -> None:
    """Measure speeds, and find out why a stat ticked, skipped or lagged."""


def _print(as_json: bool, found: object, lines: Iterable[str]) -> None:
    click.echo(json.dumps(_plain(found), indent=2) if as_json else "\n".join(lines))


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: _plain(part) for name, part in value._asdict().items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


@command.command("speeds")
@options.core_options
@options.timer_clock_option
@options.json_option
def speeds(as_json: bool, **choices: Any) -> None:
    """Measure the nine speed settings, beside the documented values."""
    found = measure_speeds(**choices)
    _print(as_json, found, timing_reports.speeds(found))


@command.command("cycles")
@options.world_argument
@options.core_options
@options.json_option
def cycles(source: Path | None, world: str | None, as_json: bool, **_: Any) -> None:
    """List the stats with an uneven beat, and the boards near the stat limit.

    This reads the world without running it, so the core makes no difference.
    """
    found = check_cycles(source, world=world)
    _print(as_json, found, timing_reports.cycles(found))
    if skipped := unreadable_boards(source, world=world):
        numbers = ", ".join(map(str, skipped))
        say(f"zztick: corrupt or missing boards were not checked: {numbers}", err=True)


@command.command("why")
@options.world_argument
@click.option(
    "--stat", type=click.IntRange(0), required=True, help="Its number as the tick begins."
)
@click.option("--tick", type=click.IntRange(1), required=True, help="1 is the first of play.")
@phase_option
@options.tape_option
@options.start_options
@options.core_options
@options.json_option
def why(as_json: bool, **choices: Any) -> None:
    """Say why a stat acted in one tick, or did not."""
    found = explain_turn(**choices)
    _print(as_json, found, found.lines)


@command.command("sweep")
@options.world_argument
@click.option(
    "--until",
    metavar="CONDITION",
    required=True,
    help="Such as 'flag DONE', 'board 2' or 'Health<100'; join with and, or, not.",
)
@click.option(
    "--ticks",
    type=click.IntRange(1),
    default=DEFAULT_TICKS,
    show_default=True,
    help="Give up on a run after this many.",
)
@click.option("--board", type=int, metavar="N", help="Start on this board.")
@click.option(
    "--speed",
    "speeds",
    type=click.IntRange(0, SLOWEST_SPEED),
    multiple=True,
    help="Give it once for each speed to try.",
)
@click.option("--seed", type=int, metavar="N", help="Seed of the random generator.")
@click.option("--record", type=options.FILE, help="Write a tape of a run that goes another way.")
@options.timer_clock_option
@options.tape_option
@options.core_options
@options.json_option
def sweep(as_json: bool, record: Path | None, speeds: Sequence[int], **choices: Any) -> None:
    """Play from all 420 phases of the tick counter, and group the outcomes."""
    check_outputs(record=record)
    check_record(record, choices["tape"])
    total = len(PHASES) * max(len(set(speeds)), 1)
    groups = group_trials(with_progress(run_trials(speeds=speeds, **choices), total, "Sweeping"))
    _print(as_json, groups, timing_reports.sweep(groups, choices["until"], choices["ticks"]))
    if record:
        odd = min(groups, key=lambda group: (len(group.phases), group.outcome == MET))
        tape = record_trial(phase=odd.phases[0], speed=odd.speed, **choices)
        write_atomically(record, str(tape).encode())
        click.echo(f"Recorded phase {odd.phases[0]} at speed {odd.speed}.", err=as_json)


@command.command("lag")
@options.world_argument
@click.option("--cpu", metavar="xt|at|386|486|MIPS", default=DEFAULT_CPU, show_default=True)
@click.option(
    "--ticks", type=click.IntRange(1), default=LAG_TICKS, show_default=True, help="How many to run."
)
@phase_option
@options.tape_option
@options.start_options
@click.option("--core", type=click.Choice(CORES), default=ORIGINAL, hidden=True)
@options.exe_option
@options.json_option
def lag(as_json: bool, **choices: Any) -> None:
    """Count ZZT.EXE's instructions, and show where a period PC would miss its ticks."""
    found = measure_lag(**choices)
    _print(as_json, found, timing_reports.lag(found))
