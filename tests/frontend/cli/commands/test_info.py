import json

import pytest

from tests.support.command_line import zztick
from zztick.worlds.text_reader import build_world

__all__ = ["zztick"]

WORLD = r"""
    world SMALL flags=ONE keys=red
    board Title
    board "\x1b[31m[bold]" dark time=30 north=1
    at 1,1 object cycle=8
        #end
    board
    bytes 00
"""


@pytest.fixture
def info(tmp_path, zztick):
    def info(data, options=""):
        (tmp_path / "SMALL.ZZT").write_bytes(data)
        return zztick(f"info SMALL.ZZT {options}")

    return info


def test_the_report(info):
    status, report, _ = info(build_world(WORLD))
    assert status == 0
    assert report.splitlines() == [
        "SMALL: a world of 3 boards, 946 bytes",
        "Starts on board 0 with health 100, ammo 0, gems 0, torches 0, score 0",
        "Keys: red",
        "Flags: ONE",
        "",
        "Board   Bytes  Stats    Code  Name         Settings",
        "    0     193      0       0  Title",
        "    1     234      1       5  ←[31m[bold]  dark, 30 s, N1",
        "    2       1      -       0",
        "",
        "Odd:",
        "  board 1: a cycle that does not divide 420, and so stutters: stat 1",
        "  board 2: corrupt, but harmless until entered: the board's data ends inside its name",
    ]


def test_json(info):
    found = json.loads(info(build_world(WORLD), "--json")[1])
    assert (found["name"], found["size"]) == ("SMALL", 946)
    assert [board["stats"] for board in found["boards"]] == [0, 1, None]
    assert found["boards"][1]["exits"] == {"north": 1}


def test_a_cut_off_world_is_described(info):
    status, report, _ = info(build_world(WORLD)[:-50])
    assert status == 0
    assert "the file ends early: 2 of its 3 boards cannot be found" in report


@pytest.mark.parametrize("data", [b"not a world", b"\xfe\xff" + bytes(2000)], ids=["text", "super"])
def test_another_kind_of_file_gets_one_line(info, data):
    status, report, error = info(data)
    assert (status, report, error.count("\n")) == (2, "", 1)
