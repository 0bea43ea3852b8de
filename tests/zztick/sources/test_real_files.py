"""Other people's files are not ours to keep, so ZZTICK_REAL_FILES names a folder of them.

Put sound files there: worlds, saves and boards of ZZT 3.2, zips, fonts and palettes.
"""

import os
from pathlib import Path

import pytest

from zztick import open_world
from zztick.media.font_palette import FONT_SUFFIXES, PALETTE_SUFFIXES, load_font, load_palette
from zztick.sources.listing import in_zip

FOLDER = os.environ.get("ZZTICK_REAL_FILES")
pytestmark = pytest.mark.skipif(not FOLDER, reason="needs ZZTICK_REAL_FILES")


def each_file(*suffixes):
    paths = sorted(Path(FOLDER).rglob("*")) if FOLDER else []
    wanted = [path for path in paths if path.suffix.lower() in suffixes]
    return pytest.mark.parametrize("path", wanted, ids=[path.name for path in wanted])


@each_file(".zzt", ".sav", ".brd")
def test_a_game_plays(path):
    game = open_world(path)
    game.start_play()
    game.step(9)
    assert "Health:" in "".join(game.screen)


@each_file(".zip")
def test_every_member_of_a_zip_unpacks_to_its_checksum(path):
    for member in in_zip(path.name, path.read_bytes()):
        assert len(member.read()) == member.size


@each_file(*FONT_SUFFIXES)
def test_a_font_has_a_blank_space_before_its_exclamation_mark(path):
    glyphs = load_font(path.name, path.read_bytes())
    height = len(glyphs) // 256
    assert [any(glyphs[code * height :][:height]) for code in b" !"] == [False, True]


@each_file(*PALETTE_SUFFIXES)
def test_a_palette_has_sixteen_colours_that_are_not_dim(path):
    palette = load_palette(path.name, path.read_bytes())
    assert len(palette) == 16
    assert max(map(max, palette)) > 63
