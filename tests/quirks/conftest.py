"""The `play` fixture: runs a small world, and holds the native core to the original's recording.

With ZZTICK_RECORD=1 the original core plays instead, and the recordings are written anew.
"""

import os
from pathlib import Path

import pytest

from tests.quirks.run import Run
from tests.support.key_scripts import script_tape
from zztick import open_world
from zztick.formats.helpfile import default_help
from zztick.worlds.text_reader import build_world

RECORDINGS = Path(__file__).parent / "recordings"
RECORDING = os.environ.get("ZZTICK_RECORD") == "1"


@pytest.fixture
def core():
    return "original" if RECORDING else "native"


@pytest.fixture
def play(request, core):
    """`play(*parts)` builds a world from lines of text, presses P on its title, and types `keys`.

    The parts describe board 1 and those after it. Unless they place the player, it starts in the
    bottom right corner, so that `up` ends the opening pause.
    """
    if RECORDING and core == "native":
        pytest.skip("only the original is recorded")
    path = RECORDINGS / f"{request.node.originalname.removeprefix('test_')}.txt"
    transcript = []

    def play(*parts, keys="up +6", title="p +1", files=None, **settings):
        first = next((part for part in parts if not part.startswith("world")), "")
        heading = [] if first.startswith("board") else ["board"]
        world = build_world("\n".join(["world start=1", "board Title", *heading, *parts]))
        tape = script_tape(f"{title} {keys}")
        source = {"TEST.ZZT": world, "ZZT.DAT": default_help(), **(files or {})}
        run = Run(
            open_world(source, world="TEST.ZZT", core=core, tape=tape, **settings), tape.length
        )
        transcript.extend(run.transcript())
        if RECORDING:
            path.write_text("\n".join(transcript) + "\n", encoding="utf-8")
        else:
            assert transcript == path.read_text(encoding="utf-8").splitlines()[: len(transcript)]
        return run

    return play
