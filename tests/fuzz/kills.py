"""Kills the real program around its saves, and checks that nothing saved is lost.

    python -m tests.fuzz.kills play 100
    python -m tests.fuzz.kills edit 100

Each round starts zztick on a pseudo-terminal, makes a few saves and sees each one finish, starts
one more, and kills it. Half of the kills wait for a temporary file to appear, so that they fall
inside a write. Then every file must open, and hold the last finished save or the one after it.
"""

import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.support.files import saved_game
from tests.support.pseudo_terminal import PseudoTerminal
from zztick import Snapshot, Tape, open_world
from zztick.worlds.model import WorldFile
from zztick.worlds.text_reader import build_world

WORLD = build_world("world ROW start=Row\nboard Title\nboard Row\n|@ggggggggg\ng = gem")
RIGHT, F5, SAVE = b"\x1b[C", b"\x1b[15~", b"s\r"
SIGNALS = ["SIGKILL"] * 8 + ["SIGTERM", "SIGHUP"]
# The editor's cursor starts at 30,12, and draws solid walls.
EDITED_ROW, SOLID = 12, 21


def kill_around_a_save(terminal: PseudoTerminal, folder: Path, dice: random.Random) -> str:
    name = dice.choice(SIGNALS)
    if dice.random() < 0.5:
        terminal.read(dice.random() * 0.4)
    else:
        drafts, deadline = dice.choice([1, 1, 2]), time.monotonic() + 0.6
        seen = set()
        while len(seen) < drafts and time.monotonic() < deadline:
            seen.update(each for each in os.listdir(folder) if each.startswith(".zztick-"))  # noqa: PTH208
            terminal.read(0.0001)
    terminal.process.send_signal(signal.Signals[name])
    errors = terminal.wait_for_exit()[1]
    assert "Traceback" not in errors, errors
    return name


def kill_a_game(folder: Path, dice: random.Random) -> str:
    """The game is resumed from SAVED.SAV and saved over it. Gems count the progress."""
    (folder / "SAVED.SAV").write_bytes(saved_game(WORLD))
    last = 1 + dice.randint(2, 3)
    with PseudoTerminal(folder, "SAVED.SAV", "--speed", 2, "--record", "run.tape") as terminal:
        terminal.wait_for("Pausing")
        terminal.wait_for("Gems:1")
        for gems in range(2, last + 1):
            # Keys are served in order, so the next gem shows that the saves before it are done.
            terminal.answer(RIGHT, f"Gems:{gems}")
            terminal.send(F5 + SAVE if gems < last else dice.choice([F5, SAVE, F5 + SAVE]))
        name = kill_around_a_save(terminal, folder, dice)
    game = open_world(folder / "SAVED.SAV")
    game.step(20)
    assert game.read("Gems") in (last - 1, last)
    game.restore(Snapshot.from_bytes((folder / "SAVED.QSN").read_bytes()))
    assert game.read("Gems") in (last - 1, last)
    Tape.load(folder / "run.tape")
    if name != "SIGKILL":
        game.restore(Snapshot.from_bytes((folder / "SAVED.EXIT.QSN").read_bytes()))
        assert game.read("Gems") == last
        replay = open_world(folder / "SAVED.SAV", tape=(tape := Tape.load(folder / "run.tape")))
        assert list(replay.digests(tape.length))[-1] == game.digest()
    return name


def walls_in(path: Path) -> int:
    board = WorldFile.from_bytes(path.read_bytes()).boards[1]
    return sum(board.tile(x, EDITED_ROW)[0] == SOLID for x in range(1, 61))


def kill_an_editor(folder: Path, dice: random.Random) -> str:
    """Walls count the progress."""
    (world := folder / "ROW.ZZT").write_bytes(WORLD)
    last = dice.randint(2, 3)
    with PseudoTerminal(folder, "edit", "ROW.ZZT") as terminal:
        terminal.wait_for("Drawing off")
        for walls in range(1, last + 1):
            terminal.send(b" " + RIGHT)
            terminal.wait_until(
                lambda walls=walls: "█" * walls in terminal.text().splitlines()[EDITED_ROW - 1][:60]
            )
            terminal.send(SAVE)
        name = kill_around_a_save(terminal, folder, dice)
    saved = walls_in(world)
    assert saved in (last - 1, last)
    assert walls_in(folder / "ROW.ZZT.BAK") in (saved - 1, last - 1)
    left = [walls_in(path) for path in folder.glob("*.RECOVERY")]
    assert name == "SIGKILL" or last in (saved, *left)
    return name


def run(command: str, rounds: int, first_seed: int = 0) -> Counter[str]:
    """Raises AssertionError at the first loss."""
    kill, counts = {"play": kill_a_game, "edit": kill_an_editor}[command], Counter[str]()
    for seed in range(first_seed, first_seed + rounds):
        with tempfile.TemporaryDirectory() as name:
            try:
                counts[kill(Path(name), random.Random(seed))] += 1
            except Exception as error:
                error.add_note(f"in round {seed} of {command}, after {dict(counts)}")
                raise
            counts["inside a write"] += any(Path(name).glob(".zztick-*"))
    return counts


if __name__ == "__main__":
    print("nothing was lost:", dict(run(sys.argv[1], *map(int, sys.argv[2:]))))
