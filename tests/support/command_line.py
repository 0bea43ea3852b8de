"""Import the `zztick` fixture to run the command line in this process, in an empty folder."""

import shlex
from typing import NamedTuple

import pytest

from frontend.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def zztick(tmp_path, monkeypatch, capsys):
    def zztick(line):
        with pytest.raises(SystemExit) as ending:
            main(shlex.split(line))
        return Result(ending.value.code, *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    return zztick
