"""The text window that is opening or waiting for a key, on either core."""

import re
from typing import Final, NamedTuple

from engine.main.core import NativeCore
from engine.memory.heap import offset_by
from engine.screens.window import TextWindow
from hw.ram import linear, read_far
from zztick.cores.protocol import Core
from zztick.formats.cp437 import to_text

_LINK: Final = re.compile("!([^;]*)(?:;(.*))?")


class Link(NamedTuple):
    """A line such as `!yes;Buy it`."""

    label: str
    text: str
    line: int
    """Its index in the window's lines."""


class WindowInfo(NamedTuple):
    title: str
    lines: list[str]
    """As a program has them, with the marks `$` and `!`."""
    links: list[Link]
    cursor: int
    """The index of the line between the arrows."""


def read_window(core: Core, ram: bytearray) -> WindowInfo | None:
    found = _find(core, ram)
    if found is None:
        return None
    title, pointers, position = found
    lines = [to_text(read_far(ram, offset_by(line, 1), ram[linear(line)])) for line in pointers]
    links = [
        Link(link[1], link[1] if link[2] is None else link[2], number)
        for number, link in enumerate(map(_LINK.fullmatch, lines))
        if link
    ]
    return WindowInfo(to_text(title), lines, links, position - 1)


def _find(core: Core, ram: bytearray) -> tuple[bytes, list[int], int] | None:
    if isinstance(core, NativeCore):
        window = core.game.window_being_read
        if not isinstance(window, TextWindow):
            return None
        return window.title, window.lines, window.position
    from zztick.cores.original.open_window import find_window
    from zztick.cores.original.zzt32 import Zzt32

    return find_window(ram, core.processor.registers) if isinstance(core, Zzt32) else None
