"""Records what the original does with the stored worlds and tapes. It needs ZZTICK_EXE.

\b
python -m tests.recordings.record            # records every stored tape again
python -m tests.recordings.record --add 40   # adds the board that seed 40 generates
"""

from dataclasses import replace

import click

from tests.recordings.transcript import FOLDER, stored_tapes, transcript
from zztick.tools.author.random_worlds import generate_world
from zztick.tools.compare.bot import explore

_TICKS = 150


def add_generated(seed):
    """Odd seeds give wild worlds, which reach out of bounds."""
    is_wild = seed % 2 == 1
    world = generate_world(seed, 2, is_wild)
    tape = replace(explore(world, 1, seed, _TICKS), world_sha256=None, files={})
    path = FOLDER / "generated" / f"{'wild' if is_wild else 'tame'}-{seed}.tape"
    path.with_suffix(".ZZT").write_bytes(world)
    path.write_text(str(tape), encoding="utf-8")
    return path


def record(tape):
    lines = "".join(f"{line}\n" for line in transcript(tape, "original"))
    tape.with_suffix(".txt").write_text(lines, encoding="utf-8")


@click.command(help=__doc__)
@click.option("--add", "seeds", type=int, multiple=True, help="A seed for the world generator.")
def main(seeds):
    for tape in [add_generated(seed) for seed in seeds] or stored_tapes():
        record(tape)


if __name__ == "__main__":
    main()
