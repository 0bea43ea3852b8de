import json
import shutil
from pathlib import Path

import pytest

from tests.support.command_line import zztick  # noqa: F401
from zztick.worlds.text_reader import build_world

# ruff: noqa: F811


@pytest.fixture
def folder(zztick):
    Path("set").mkdir()
    for name in ("ONE", "TWO"):
        Path(f"set/{name}.ZZT").write_bytes(build_world(f"world {name}\nboard A\nat 1,1 player"))
    return Path("set")


@pytest.mark.parametrize("source", ["set", "set.zip"])
def test_each_world_is_described_as_it_is_alone(zztick, folder, source):
    shutil.make_archive("set", "zip", folder)
    names = ["ONE.ZZT", "TWO.ZZT"]
    alone = [f"== {name} ==\n{zztick(f'info set/{name}').out}\n" for name in names]
    assert zztick(f"info {source}") == (0, "".join(alone), "")
    alone = [{"file": name, **json.loads(zztick(f"info set/{name} --json").out)} for name in names]
    assert json.loads(zztick(f"info {source} --json").out) == alone


def test_a_bad_file_does_not_hide_the_others(zztick, folder):
    (folder / "BAD.ZZT").write_bytes(b"junk")
    status, out, error = zztick("info set")
    assert (status, out.count("a world of 1 board"), "BAD.ZZT" in error) == (2, 2, True)
