"""What an hour of history costs in memory, and how long it takes to go back from its end."""

import gc
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import click

from hw.clock import BIOS_TIMER_CLOCKS, CLOCK_HZ
from zztick import Game, Snapshot, open_world
from zztick.cores.protocol import CORES, NATIVE
from zztick.worlds.text_reader import build_world

MAX_MILLISECONDS = 50
MAX_MEGABYTES = 200
INTERRUPTS_PER_MINUTE = 60 * CLOCK_HZ / BIOS_TIMER_CLOCKS

# A full board that never settles, and that the player cannot die on.
BUSY = """
board Title
board Busy
at 1,25..60,25 solid
at 1,22..60,22 solid
at 30,23 player
at 3,3..27,4 lion p1=5
at 33,3..57,4 ruffian p1=5 p2=3
at 3,12..27,13 object cycle=1
    :again
    ?rnd
    #give score 1
    #take score 1
    #again
"""


def resident_megabytes() -> float:
    """Linux only."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def play(game: Game, minutes: float) -> None:
    chance = Random(0)
    for _ in range(round(minutes * INTERRUPTS_PER_MINUTE / 4)):
        game.press(chance.choice(["up", "down", "left", "right"]))
        game.step(4)


def report(label: str, action: Callable[[], object], rounds: int) -> float:
    """Processor time, so that a busy machine does not count. Returns the longest."""
    times = []
    for _ in range(rounds):
        start = time.process_time()
        action()
        times.append((time.process_time() - start) * 1000)
    click.echo(f"{label:24} median {statistics.median(times):7.1f} ms, most {max(times):7.1f} ms")
    return max(times)


@click.command(help=__doc__)
@click.option("--core", type=click.Choice(CORES), default=NATIVE, show_default=True)
@click.option("--minutes", default=60.0, show_default=True)
@click.option("--speed", default=4, show_default=True)
def main(core: str, minutes: float, speed: int) -> None:
    game = open_world(build_world(BUSY), core=core, board=1, speed=speed, unpaused=True)
    game.start_play()
    gc.collect()
    before = resident_megabytes()
    game.keep_history()
    play(game, minutes)
    grown = resident_megabytes() - before
    click.echo(f"{minutes:g} minutes, {game.ticks} ticks of {len(game.stats)} stats")
    click.echo(f"{'history':24} {grown:.1f} MB")
    back_one_tick = partial(game.step_back, 1, "tick")
    longest = report("back one tick", back_one_tick, 200)
    report("back one interrupt", game.step_back, 50)
    report("back one stat", lambda: game.step_back(1, "stat"), 50)
    data = game.snapshot().to_bytes()
    report("snapshot to bytes", lambda: game.snapshot().to_bytes(), 5)
    report("restore from bytes", lambda: game.restore(Snapshot.from_bytes(data)), 5)
    click.echo(f"{'snapshot':24} {len(data) / 1024:.0f} KiB")
    report("back to the middle", lambda: game.step_back(game.interrupt // 2), 1)
    longest = max(longest, report("back one tick from there", back_one_tick, 200))
    sys.exit(0 if longest < MAX_MILLISECONDS and grown < MAX_MEGABYTES else 1)


if __name__ == "__main__":
    main()
