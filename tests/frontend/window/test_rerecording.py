"""Seeking, stepping, slots and the texts of a bundle, in the real window by real key events."""

import zipfile

from tests.frontend.live.games import (
    GEM,
    RECORDING,
    START,
    YARD,
    run,
    wait_for_player,
)
from tests.support.cores import core
from zztick import Tape
from zztick.worlds.text_reader import build_world

__all__ = ["core"]

TAPE = "unpaused\nlength 5000\n2 press p\n3000 press right\n3010 press right\n"


def arrive(window, keys, interrupt):

    window.press(*keys.split())
    window.wait_for(f"pit {interrupt}")


def tell(window, keys, text):
    window.press(*keys.split())
    window.wait_for(text)


def test_a_run_is_branched_in_slots_and_replays_on_both_cores(play, tmp_path, core):
    (tmp_path / "in.tape").write_text(TAPE)
    options = ("--tape", "in.tape", "--seek", 3004, "--timer", "--repeat-delay", 2000)
    window = play(*options, "--core", core, *RECORDING, until="FROZEN TAPE")
    window.wait_for("pit 3004")
    wait_for_player(window, GEM)
    arrive(window, "F6 " * 5, 2999)
    wait_for_player(window, START)
    arrive(window, "F7 " * 5, 3004)
    wait_for_player(window, GEM)
    tell(window, "alt+1", "Slot 1 is empty")
    tell(window, "F5", "Saved in slot 1")

    arrive(window, "Left F7 F7 F7 F7", 3008)
    wait_for_player(window, START)
    arrive(window, "Down F7 F7 F7 F7", 3012)
    tell(window, "ctrl+n F5", "Saved in slot 2")

    tell(window, "alt+1", "Slot 1: interrupt 3004, on this branch")
    arrive(window, "F8", 3004)
    arrive(window, "shift+Right F7 F7 F7 F7", 3008)
    window.wait_for("Ammo:4")
    tell(window, "alt+2", "Slot 2: interrupt 3012, on a branch that leaves this one at 3004")
    arrive(window, "F8", 3012)
    arrive(window, "ctrl+z", 3008)
    window.wait_for("Ammo:4")
    arrive(window, "F8", 3012)
    window.wait_for("Ammo:5")
    wait_for_player(window, (2, 10))

    arrive(window, "F6 F6 F6 F6", 3008)
    arrive(window, "Right F7 F7 F7 F7", 3012)
    wait_for_player(window, GEM)
    window.wait_for("rr 3")
    window.quit()

    tape = Tape.load(tmp_path / "game.tape")
    pressed = [(time, key) for time, action, key in tape.events if action != "up"]
    assert pressed == [(2, "p"), (3000, "right"), (3004, "left"), (3008, "right")]
    assert (tape.rerecords, tape.length) == (3, 3012)
    assert (tmp_path / "in.tape").read_text() == TAPE
    # The log also has the branches that were given up.
    logged = (tmp_path / "live.txt").read_text().splitlines()
    for replayer in {"native", core}:
        line = f"run YARD.ZZT --tape game.tape --digest --core {replayer}"
        replayed = run(tmp_path, *line.split()).stdout.splitlines()
        assert (len(replayed), replayed[-1]) == (3012, logged[-1])
        assert set(replayed) <= set(logged)


def test_a_slot_keeps_its_branch_for_the_next_start(play, tmp_path):
    (tmp_path / "in.tape").write_text("unpaused\nlength 30\n2 press p\n20 press right\n")
    window = play("--tape", "in.tape", "--seek", "end", until="FROZEN")
    tell(window, "alt+7 F5", "Saved in slot 7")
    window.quit()
    window = play("--record", "game.tape")
    tell(window, "F7 alt+7", "interrupt 30 of another game")
    tell(window, "F8", "Gems:1")
    window.quit()
    assert "Gems:1" in run(tmp_path, "run", "YARD.ZZT", "--tape", "game.tape").stdout


def test_a_bundles_text_is_read_from_the_list_of_hotkeys(desktop, tmp_path):
    with zipfile.ZipFile(tmp_path / "yard.zip", "w") as bundle:
        bundle.writestr("YARD.ZZT", build_world(YARD))
        bundle.writestr("YARD.TXT", "".join(f"Hint {number}.\r\n" for number in range(1, 61)))
    window = desktop.open("play", "yard.zip", "--record", "game.tape")
    window.wait_for("Pick a command")
    tell(window, "F10", "Read YARD.TXT")
    assert "F10 for more" in window.lines()[1]
    assert "Quick save" in window.lines()[2]
    tell(window, "ctrl+r", "Hint 23.")
    tell(window, "Next", "Hint 46.")
    tell(window, "End", "line 60 of 60")
    tell(window, "p Escape", "Pick a command")
    window.quit()
    assert Tape.load(tmp_path / "game.tape").events == []
