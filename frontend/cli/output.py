"""What every command gives back: lines that are safe to print, and an exit status."""

from typing import Final

import click

DIFFERENT: Final = 1
BAD_INPUT: Final = 2
CRASHED: Final = 3


def say(line: str, *, err: bool = False) -> None:
    """For lines that hold a file's name, which can hold anything, even an escape sequence."""
    click.echo("".join(letter if letter.isprintable() else "?" for letter in line), err=err)
