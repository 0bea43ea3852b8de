import struct

import pytest

from zztick.formats.cp437 import to_text
from zztick.formats.helpfile import default_help

WINDOW_COLUMNS = 42


def unpack(data):
    """Read a ZZT.DAT the way the game does."""
    pages = {}
    for slot in range(struct.unpack_from("<h", data)[0]):
        (name,) = struct.unpack_from("51p", data, 2 + 51 * slot)
        (at,) = struct.unpack_from("<i", data, 2 + 51 * 24 + 4 * slot)
        lines = pages[name.decode()] = []
        while (line := data[at + 1 : at + 1 + data[at]]) != b"@":
            lines.append(to_text(line))
            at += 1 + len(line)
    return pages


PAGES = unpack(default_help())
WINDOWS = [name for name in PAGES if name.endswith(".HLP")]


def test_every_page_that_the_game_opens_is_there():
    wanted = {"ABOUT.HLP", "GAME.HLP", "ORDER.HLP", "EDITOR.HLP"}
    assert wanted | {f"END{n}.MSG" for n in range(1, 5)} <= PAGES.keys()
    assert PAGES["GAME.HLP"][0] == "$How to play"
    assert max(len(line) for page in PAGES.values() for line in page) <= 50


@pytest.mark.parametrize("name", WINDOWS)
def test_lines_fit_the_window(name):
    assert [line for line in PAGES[name] if len(line) > WINDOW_COLUMNS] == []


@pytest.mark.parametrize("name", WINDOWS)
def test_links_lead_somewhere(name):
    labels = [line[1:].partition(";")[0] for line in PAGES[name] if line.startswith(":")]
    files = ["-" + other.removesuffix(".HLP") for other in WINDOWS]
    links = [line[1:].partition(";")[0] for line in PAGES[name] if line.startswith("!")]
    assert set(links) <= {*labels, *files}
