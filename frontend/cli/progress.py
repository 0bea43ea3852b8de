"""A progress bar for long work."""

import sys
import time
from collections.abc import Generator, Iterable, Iterator
from typing import Final, TypeVar

_Item = TypeVar("_Item")
_QUIET_SECONDS: Final = 0.5


def with_progress(items: Iterable[_Item], total: int, label: str) -> Generator[_Item, None, None]:
    """Shows a bar on standard error, if that is a terminal and the work is not soon done."""
    items = iter(items)
    if not sys.stderr.isatty():
        yield from items
        return
    show_at = time.monotonic() + _QUIET_SECONDS
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() > show_at:
            yield from _with_bar(items, done, total, label)


def _with_bar(items: Iterator[_Item], done: int, total: int, label: str) -> Iterator[_Item]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield from progress.track(items, total, completed=done, description=label)
