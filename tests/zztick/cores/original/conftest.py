import os

import pytest

from zztick import open_world
from zztick.worlds.text_reader import build_world


@pytest.fixture
def original():
    """`original(text, **settings)` opens a world, built from text, on ZZT.EXE."""
    if not os.environ.get("ZZTICK_EXE"):
        pytest.skip("needs ZZT.EXE: set ZZTICK_EXE")
    return lambda text, **settings: open_world(build_world(text), core="original", **settings)
