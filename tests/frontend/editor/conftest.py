import pytest

from tests.support.editing import shop
from tests.support.tmux import terminal
from tests.support.xvfb import desktop

__all__ = ["desktop", "terminal"]


@pytest.fixture
def world(tmp_path):
    path = tmp_path / "SHOP.ZZT"
    path.write_bytes(shop().to_bytes())
    return path


@pytest.fixture
def edit(desktop, world):
    def open_window(until="Drawing off"):
        window = desktop.open("edit", world)
        window.wait_for(until)
        return window

    return open_window
