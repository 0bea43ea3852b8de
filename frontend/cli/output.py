"""What every command gives back: lines that are safe to print, and an exit status."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import click

DIFFERENT: Final = 1
BAD_INPUT: Final = 2
CRASHED: Final = 3


def say(line: str, *, err: bool = False) -> None:
    """For lines that hold a file's name, which can hold anything, even an escape sequence."""
    click.echo("".join(letter if letter.isprintable() else "?" for letter in line), err=err)


def allow_any_character() -> None:
    """Files and pipes get UTF-8, whatever the system's code page. A terminal shows what it can."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")


@contextmanager
def ending_with_reader() -> Iterator[None]:
    """A reader that has seen enough is no error; click would give it the status of one."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.exceptions.Exit(0) from None


def _is_closed_pipe(error: OSError) -> bool:
    """Windows says EINVAL, which has many other causes, so the output is tried once more."""
    if error.errno != errno.EINVAL or error.filename:
        return isinstance(error, BrokenPipeError)
    try:
        print(flush=True)
    except OSError:
        return True
    return False
