"""How many times faster than real time ZZT.EXE runs on the XT and the AT. Needs ZZTICK_EXE."""

import sys
import time
from pathlib import Path

import click

from hw.clock import CLOCK_HZ
from hw.cpu import interpreter
from zztick import open_world
from zztick.cores.protocol import ORIGINAL
from zztick.worlds.text_reader import build_world

LEAST_FOR_THE_XT = 10
_BOARDS = Path(__file__).parent / "boards"


def times_real_time(world: bytes, cpu: str, seconds: float) -> float:
    """At speed 0 the game never waits, so every clock is run."""
    game = open_world(world, core=ORIGINAL, cpu=cpu, speed=0)
    clock = game.system.machine.clock
    first, start = clock.now, time.process_time()
    while time.process_time() - start < seconds:
        game.step()
    return int(clock.now - first) / CLOCK_HZ / (time.process_time() - start)


@click.command(help=__doc__)
@click.option("--seconds", default=3.0, show_default=True, help="CPU time of each run.")
def main(seconds: float) -> None:
    is_compiled = not str(interpreter.__file__).endswith(".py")
    click.echo(f"{'compiled' if is_compiled else 'uncompiled':16}{'xt':>8}{'at':>8}")
    is_fast_enough = True
    for path in sorted(_BOARDS.glob("*.txt")):
        world = build_world(path.read_text(encoding="utf-8"))
        xt, at = (times_real_time(world, cpu, seconds) for cpu in ("xt", "at"))
        click.echo(f"{path.stem:16}{xt:8.1f}{at:8.1f}")
        is_fast_enough &= xt >= LEAST_FOR_THE_XT
    sys.exit(is_compiled and not is_fast_enough)


if __name__ == "__main__":
    main()
