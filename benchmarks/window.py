"""The pace and the processor load of live play, in a real window and by real key events.

    xvfb-run -s "-screen 0 1920x1080x24" python -m benchmarks.window TOWN.ZZT

Needs Linux and xdotool. The player walks left and right, so the first board must allow that.
"""

import os
import shlex
import subprocess
import threading
import time
from itertools import cycle, pairwise
from pathlib import Path

import click

from hw.clock import BIOS_TIMER_CLOCKS, CLOCK_HZ

EXPECTED_RATE = CLOCK_HZ / BIOS_TIMER_CLOCKS / 2
RATE_TOLERANCE = 0.01
MAX_LOAD = 0.15


def xdotool(*arguments: object) -> str:
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True).strip()


def processor_seconds(process: int) -> float:
    """User and system time, of all threads."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def walk(seconds: float) -> None:
    end, keys = time.perf_counter() + seconds, cycle(["Left", "Right"])
    while time.perf_counter() < end:
        xdotool("key", next(keys))
        time.sleep(0.2)


@click.command()
@click.argument("world")
@click.option("--command", default="zztick", help="How to start zztick.")
@click.option("--seconds", default=30.0)
def main(world: str, command: str, seconds: float) -> None:
    """Exits with 1 if the pace is off by 1%, or the load reaches 15% of a core."""
    words = [*shlex.split(command), "play", world, "--no-config", "--digests", "/dev/stdout"]
    environment = {"SDL_AUDIODRIVER": "dummy", **os.environ}
    counters: list[tuple[float, bytes]] = []
    with subprocess.Popen(words, stdout=subprocess.PIPE, env=environment) as game:

        def listen() -> None:
            counters.extend((time.perf_counter(), line.split()[1]) for line in game.stdout or ())

        listener = threading.Thread(target=listen)
        listener.start()
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--pid", game.pid)
            xdotool("windowfocus", "--sync", window)
            xdotool("key", "p")
            walk(2)
            start, used = time.perf_counter(), processor_seconds(game.pid)
            walk(seconds)
            load = (processor_seconds(game.pid) - used) / (time.perf_counter() - start)
        finally:
            game.terminate()
            listener.join()
    ticks = [at for (_, old), (at, new) in pairwise(counters) if new != old and at >= start]
    rate = (len(ticks) - 1) / max(ticks[-1] - ticks[0], seconds - 1)
    click.echo(f"{rate:.3f} game ticks a second (ideal {EXPECTED_RATE:.3f}), {load:.1%} of a core")
    raise SystemExit(abs(rate / EXPECTED_RATE - 1) > RATE_TOLERANCE or load >= MAX_LOAD)


if __name__ == "__main__":
    main()
