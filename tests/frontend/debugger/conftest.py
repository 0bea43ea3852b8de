import pytest

from tests.support.command_line import zztick
from tests.support.cores import core
from tests.support.xvfb import desktop
from tests.zztick.tools.debug.works import WORKS

__all__ = ["core", "desktop", "zztick"]


@pytest.fixture(autouse=True)
def works(tmp_path):
    (tmp_path / "WORKS.ZZT").write_bytes(WORKS)
