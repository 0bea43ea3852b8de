"""The manual's run is recorded, branched, improved and exported, by its own commands and keys."""

import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.support.command_line import zztick
from tests.support.programs import ROOT
from tests.support.xvfb import desktop
from zztick import Tape

__all__ = ["desktop", "zztick"]

FOLDER = ROOT / "docs" / "rerecording"
TEXT = FOLDER.with_suffix(".md").read_text(encoding="utf-8")
STEPS = re.findall(r"(?ms)^```(console|diff)\n(.*?)^```\n\n((?:\|[^\n]*\n)*)", TEXT)


def play(desktop, line, table):
    # On a busy machine xdotool itself can be slow to let go of a key.
    window = desktop.open(*shlex.split(line), "--repeat-delay", 2000)
    window.wait_for("FROZEN" if "--seek" in line else "Pick a command")
    *rows, last = (row.split("|")[1:3] for row in table.splitlines()[2:])
    for keys, shown in rows:
        window.press(*("p" if key == "P" else key for key in keys.split()))
        window.wait_for(shown.strip(" `"))
    assert last[0].strip() == "Ctrl+Q"
    window.quit()


def edit(path, changes):
    lines = path.read_text().splitlines()
    for old, new in re.findall(r"(?m)^-(.*)\n\+(.*)", changes):
        lines[lines.index(old)] = new
    path.write_text("\n".join(lines))


def test_the_example(desktop, zztick, tmp_path):
    av = pytest.importorskip("av")
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    for language, block, table in STEPS:
        line, _, output = block.removeprefix("$ zztick ").partition("\n")
        if language == "diff":
            edit(Path("run.tape"), block)
        elif table:
            play(desktop, line, table)
        else:
            status, printed, errors = zztick(line)
            assert (status, printed + errors) == (0, output)

    assert zztick("run dash.txt --tape mine.tape --expect 'flag WON'").status == 0
    best = Tape.load("best.tape")
    assert best.rerecords == 2
    with av.open("best.mp4") as video:
        assert sum(1 for _ in video.decode(video=0)) == pytest.approx(best.length, abs=1)
    with av.open("best.mp4") as video:
        sound = np.concatenate([frame.to_ndarray()[0] for frame in video.decode(audio=0)])
    loudness = [abs(part).max() for part in np.array_split(sound, best.length)]
    assert min(loudness[29:32]) > 0.1 > max(loudness[25:28] + loudness[35:])
