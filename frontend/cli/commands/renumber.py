"""`zztick renumber`: a tape's times as relative or as absolute ones."""

from pathlib import Path

import click

from frontend.cli import options
from zztick import InputError, Tape
from zztick.formats.safe_write import write_atomically
from zztick.formats.tape_times import renumbered


@click.command("renumber")
@click.argument("tape", type=options.FILE)
@click.option(
    "--relative/--absolute",
    default=True,
    help="Count each time from the event before (the default), or from the start.",
)
def command(tape: Path, relative: bool) -> None:
    """Rewrite a tape's times as relative ones, such as `+4 press up`, or as absolute ones.

    The file is changed in place. It gives the same game as before, and keeps its comments.
    """
    if tape.exists() and not tape.is_file():
        raise InputError(f"{tape} is not a file that can be rewritten")
    Tape.load(tape)  # for its limits, and its messages that name the file
    write_atomically(tape, renumbered(tape.read_bytes().decode(), relative=relative).encode())
