import pytest

from tests.command_line import zztick
from tests.cores import core
from tests.xvfb import desktop
from tests.zztick.debug.works import WORKS

__all__ = ["core", "desktop", "zztick"]


@pytest.fixture(autouse=True)
def works(tmp_path):
    (tmp_path / "WORKS.ZZT").write_bytes(WORKS)
