"""A real terminal, by real key events."""

import os
import signal
from pathlib import Path

import pytest

from tests.frontend.live.games import (
    RECORDING,
    YARD,
    assert_replays,
    run,
    start_play,
    take_the_gem,
    write_world,
)
from tests.support.programs import needs_unix
from tests.support.tmux import terminal

__all__ = ["terminal"]


def assert_restored(terminal, status):
    terminal.wait_for(f"status={status}")
    assert (terminal.variable("alternate_on"), terminal.variable("cursor_flag")) == ("0", "1")
    terminal.type("clear; stty -a | grep -o -e '-*icanon' -e '-*isig' | xargs echo modes")
    terminal.press("Enter")
    terminal.wait_for("modes isig icanon")


def test_without_a_display_the_game_plays_here_in_colour(terminal, tmp_path):
    terminal.open(write_world(tmp_path), *RECORDING)
    start_play(terminal)
    take_the_gem(terminal)
    terminal.press("S-Right")
    terminal.wait_for("Ammo:4")
    assert "\x1b[48;5;19m" in terminal.tmux("capture-pane", "-p", "-e")  # the sidebar's blue
    terminal.press("C-c")
    assert_restored(terminal, 0)
    assert "down shift" in assert_replays(tmp_path)


def test_turbo_is_a_switch(terminal, tmp_path):
    terminal.open("play", "--terminal", write_world(tmp_path))
    terminal.wait_for("Pick a command")
    terminal.press("F9")
    terminal.wait_for("TURBO")
    terminal.press("F9")
    terminal.wait_for_no("TURBO")


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs /proc")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGQUIT"])
def test_a_signal_restores_the_terminal_and_keeps_the_tape(terminal, tmp_path, name):
    terminal.open(write_world(tmp_path), *RECORDING)
    start_play(terminal)
    shell = terminal.variable("pane_pid")
    os.kill(int(Path(f"/proc/{shell}/task/{shell}/children").read_text()), signal.Signals[name])
    assert_restored(terminal, 0)
    assert "down p" in assert_replays(tmp_path)


def test_an_error_restores_the_terminal(terminal, tmp_path):
    terminal.open(write_world(tmp_path), "--video", "a.avi")
    terminal.wait_for("zztick: a.avi: a video's name")
    assert_restored(terminal, 2)


def test_a_worlds_control_codes_are_pictures(terminal, tmp_path):
    world = YARD.replace("Welcome", r"\x1b]2;owned\x07\x9b2J")
    terminal.open(write_world(tmp_path, world))
    terminal.wait_for("←]2;owned•¢2J")
    assert terminal.variable("pane_title") != "owned"


def test_24_rows_still_show_the_messages(terminal, tmp_path):
    terminal.tmux("resize-window", "-y", 24)
    terminal.open(write_world(tmp_path))
    start_play(terminal)
    terminal.press("Right")
    terminal.wait_until(lambda: "Gems give you" in terminal.lines()[23])


@pytest.mark.parametrize(("columns", "rows"), [(40, 25), (80, 10)])
def test_a_small_terminal_asks_to_be_enlarged(terminal, tmp_path, columns, rows):
    terminal.tmux("resize-window", "-x", columns, "-y", rows)
    terminal.open(write_world(tmp_path))
    terminal.wait_for("Enlarge the terminal to 80x25")


@needs_unix
def test_with_no_terminal_either_it_says_so(tmp_path):
    result = run(tmp_path, "play")
    assert result.returncode == 2
    assert result.stderr.startswith("zztick: there is no display or terminal")


def test_the_keys_of_rerecording_are_not_taken_by_the_terminal(terminal, tmp_path):
    (tmp_path / "in.tape").write_text("unpaused\nlength 900\n2 press p\n")
    terminal.open(write_world(tmp_path), "--tape", "in.tape", "--seek", 20, "--timer")
    terminal.wait_for("pit 20")
    for keys, shown in [
        ("M-3 F5", "Saved in slot 3"),
        ("F6", "pit 19"),
        ("F8", "pit 20"),
        ("C-z", "Back at interrupt 19"),
        ("C-s C-p", "TAPE SLOW 1/2"),
    ]:
        terminal.press(*keys.split())
        terminal.wait_for(shown)
    terminal.press("C-q")
    assert_restored(terminal, 0)
