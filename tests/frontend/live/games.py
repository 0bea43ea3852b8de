"""Small worlds for playing live, and ways to watch them."""

import re
import subprocess

from tests.support.programs import command, environment
from zztick.worlds.text_reader import build_world

YARD = """
world YARD ammo=5 start=Yard
board Title
text 2,6 blue "Welcome"
board Yard
picture 1,8
|##########
|#@g     b#
|# d      #
|#        #
|#        #
|#        #
|##########
g = gem white
b = breakable green
d = object char=68
    #end
    :touch
    #endgame
"""
START, GEM, CORNER = (2, 9), (3, 9), (2, 13)

TRAP = """
world YARD start=Trap
board Title
board Trap
at 4,9 transporter step=east cycle=0
"""


def write_world(folder, text=YARD):
    path = folder / "YARD.ZZT"
    path.write_bytes(build_world(text))
    return path


def run(folder, *arguments):
    """The command line, in that folder and with no display."""
    settings = {"cwd": folder, "env": environment(folder), "stdin": subprocess.DEVNULL}
    return subprocess.run(command(*arguments), capture_output=True, text=True, **settings)


def player_at(screen):
    """The column and row, from 1, of the player on the board; None while it blinks."""
    for row, line in enumerate(screen.lines(), 1):
        if "☻" in line[:60]:
            return line.index("☻") + 1, row
    return None


def wait_for_player(screen, place):
    screen.wait_until(lambda: player_at(screen) == place)


def start_play(screen):
    screen.wait_for("Pick a command")
    screen.press("p")
    screen.wait_for("Pausing")


def take_the_gem(screen):
    screen.press("Right")
    screen.wait_for("Gems:1")
    wait_for_player(screen, GEM)


def interrupt(screen):
    """The count of timer interrupts, which `--timer` shows."""
    return int(screen.wait_until(lambda: re.search(r"pit (\d+)", screen.text()))[1])


def wait_for_interrupts(screen, count):
    goal = interrupt(screen) + count
    screen.wait_until(lambda: interrupt(screen) >= goal)


def assert_replays(folder, *options):
    """`game.tape` gives the digests that `--digests live.txt` logged. Returns the tape."""
    logged = (folder / "live.txt").read_text().splitlines()
    latest = {line.split()[0]: line for line in logged}
    replay = run(folder, "run", "YARD.ZZT", "--tape", "game.tape", "--digest", *options)
    assert (replay.returncode, replay.stderr) == (0, "")
    lines = replay.stdout.splitlines()
    assert lines[-1] == logged[-1]
    assert lines == list(latest.values())[: len(lines)]
    return (folder / "game.tape").read_text()


RECORDING = ("--record", "game.tape", "--digests", "live.txt")
