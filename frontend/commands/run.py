"""`zztick run`: a game with no display, as fast as it goes."""

import sys
from pathlib import Path
from typing import Any

import click

from frontend import options
from zztick import InputError, Tape, open_world


@click.command("run")
@options.world_argument
@options.tape_option
@click.option("--length", type=click.IntRange(1), metavar="N", help="Timer interrupts to run.")
@click.option("--digest", is_flag=True, help="Print one digest line for each timer interrupt.")
@click.option("--screenshot", type=options.FILE, metavar="FILE.png", help="Save the last screen.")
@options.core_options
@options.start_options
@options.machine_options
def command(
    tape: Path | None, length: int | None, digest: bool, screenshot: Path | None, **choices: Any
) -> None:
    """Run a world with no display. With no output option, print the last screen."""
    recording = Tape.load(tape) if tape else Tape()
    length = length or recording.length
    if length is None:
        raise InputError("say how long to run: --length N, or a tape with a length line")
    game = open_world(tape=recording, **choices)
    try:
        if digest:
            sys.stdout.writelines(f"{line}\n" for line in game.digests(length))
        else:
            game.step(length - game.interrupt)
    finally:
        if screenshot:
            game.screenshot(screenshot)
        elif not digest:
            click.echo("\n".join(game.screen))
