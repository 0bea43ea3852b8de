"""`zztick suite`: a test suite for ports of ZZT."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from frontend.cli import options
from frontend.cli.output import DIFFERENT, say
from frontend.cli.verdict_report import detail_lines
from zztick import InputError
from zztick.tools.ports.suite import ACTUAL_FILE, CaseResult, check_suite, write_suite


@click.command("suite")
@click.argument("folder", type=options.FILE)
@click.option("--check", is_flag=True, help=f"Compare the {ACTUAL_FILE} that a port left in each.")
@options.json_option
def command(folder: Path, check: bool, as_json: bool) -> int:
    """Write a test suite for ports: worlds, their inputs by tick, and the expected states."""
    if not check:
        if as_json:
            raise InputError("--json goes with --check")
        names = list(write_suite(folder))
        say(f"wrote {len(names)} cases to {folder}, from {names[0]} to {names[-1]}")
        return 0
    results = []
    for result in check_suite(folder):
        results.append(result)
        for line in () if as_json else _describe(result):
            say(line)
    passed = sum(result.has_passed for result in results)
    if as_json:
        click.echo(json.dumps([_as_json(result) for result in results], indent=2))
    else:
        say(f"{passed} of {len(results)} cases pass")
    return 0 if passed == len(results) else DIFFERENT


def _describe(result: CaseResult) -> Iterator[str]:
    if result.problem or result.verdict is None:
        yield f"{result.name}: {result.problem}"
    elif result.has_passed:
        yield f"{result.name}: passes"
    else:
        yield f"{result.name}: {result.verdict.summary()}"
        yield from detail_lines(result.verdict)


def _as_json(result: CaseResult) -> dict[str, object]:
    return {
        "case": result.name,
        "passes": result.has_passed,
        "problem": result.problem or None,
        "comparison": result.verdict and result.verdict.as_json(),
    }
