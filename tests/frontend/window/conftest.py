import pytest

from tests.frontend.live.games import YARD, write_world
from tests.support.xvfb import desktop

__all__ = ["desktop"]


@pytest.fixture
def play(desktop, tmp_path):
    def open_window(*options, world=YARD, until="Pick a command"):
        window = desktop.open("play", write_world(tmp_path, world), *options)
        window.wait_for(until)
        return window

    return open_window
