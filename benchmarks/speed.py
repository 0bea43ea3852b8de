"""Game ticks per CPU-second on each world's title board at speed 0, without start-up.

The compiled engine is the installed zztick, and the uncompiled one is this checkout. The original
core is measured if ZZTICK_EXE is set. The runs are interleaved, so that noise falls on all alike.
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

import click
from rich.console import Console
from rich.table import Table

from zztick.worlds.text_reader import build_world

_HERE = Path(__file__).parent

Runs = dict[tuple[str, str], list[dict[str, float]]]


def _measure(world: Path, contender: str, seconds: float) -> dict[str, float]:
    core = "original" if contender == "original" else "native"
    checkout = {"PYTHONPATH": str(_HERE.parent)} if contender == "uncompiled" else {}
    command = [sys.executable, "-P", str(_HERE / "speed_run.py"), str(world), core, str(seconds)]
    output = subprocess.run(command, env=os.environ | checkout, capture_output=True, text=True)
    if output.returncode:
        raise click.ClickException(f"{world}: {output.stderr.splitlines()[-1]}")
    result: dict[str, float] = json.loads(output.stdout)
    if core == "native" and result["compiled"] != (contender == "compiled"):
        raise click.ClickException(f"the {contender} engine is not; run `pip install .` first")
    return result


def _bundled_worlds(folder: Path) -> list[Path]:
    for source in (_HERE / "boards").glob("*.txt"):
        (folder / f"{source.stem}.zzt").write_bytes(build_world(source.read_text("utf-8")))
    return sorted(folder.iterdir())


def _report(runs: Runs, worlds: list[str], contenders: list[str]) -> Table:
    rates = {key: median(run["rate"] for run in results) for key, results in runs.items()}
    for name in contenders:
        rates["geometric mean", name] = geometric_mean(rates[world, name] for world in worlds)
    first, *others = contenders
    table = Table("ticks per CPU-second", *contenders, *(f"{first} / {name}" for name in others))
    for world in (*worlds, "geometric mean"):
        ratios = (f"{rates[world, first] / rates[world, name]:.1f}" for name in others)
        table.add_row(world, *(f"{rates[world, name]:,.0f}" for name in contenders), *ratios)
    peaks = (max(run["megabytes"] for w in worlds for run in runs[w, name]) for name in contenders)
    table.add_row("peak memory, MB", *(f"{peak:.0f}" for peak in peaks))
    return table


@click.command(help=__doc__)
@click.argument("worlds", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--seconds", default=3.0, show_default=True, help="CPU time of each run.")
@click.option("--rounds", default=3, show_default=True, help="Runs to take the median of.")
def main(worlds: tuple[Path, ...], seconds: float, rounds: int) -> None:
    contenders = ["compiled", "uncompiled", *(["original"] if "ZZTICK_EXE" in os.environ else [])]
    runs: Runs = defaultdict(list)
    with TemporaryDirectory() as folder:
        paths = list(worlds) or _bundled_worlds(Path(folder))
        for _ in range(rounds):
            for path in paths:
                for contender in contenders:
                    runs[path.stem, contender].append(_measure(path, contender, seconds))
    Console(width=120, markup=False).print(_report(runs, [path.stem for path in paths], contenders))


if __name__ == "__main__":
    main()
