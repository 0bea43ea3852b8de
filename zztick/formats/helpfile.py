"""Our own help pages, packed in the format of the original's ZZT.DAT."""

import struct
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Final

from engine.layout.limits import HELP_PAGE_SLOTS, LINE_TEXT
from zztick.formats.cp437 import to_codes

PAGE_FOLDER: Final = Path(__file__).parents[1] / "data" / "help"
_DIRECTORY: Final = struct.Struct(f"<h{f'{LINE_TEXT + 1}p' * HELP_PAGE_SLOTS}{HELP_PAGE_SLOTS}i")
_LAST_LINE: Final = "@"


@cache
def default_help() -> bytes:
    """The ZZT.DAT that is mounted when the user has none."""
    paths = sorted(PAGE_FOLDER.iterdir())
    pages = [_pack_page(path.read_text(encoding="utf-8")) for path in paths]
    names = [path.name.upper().encode() for path in paths]
    offsets = list(accumulate(map(len, pages[:-1]), initial=_DIRECTORY.size))
    spare = HELP_PAGE_SLOTS - len(pages)
    directory = _DIRECTORY.pack(len(pages), *names, *[b""] * spare, *offsets, *[0] * spare)
    return directory + b"".join(pages)


def _pack_page(text: str) -> bytes:
    lines = map(to_codes, [*text.splitlines(), _LAST_LINE])
    return b"".join(bytes([len(line)]) + line for line in lines)
