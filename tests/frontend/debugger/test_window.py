"""The debugger from end to end, by real key events and clicks, read back from its pixels."""

from zztick import Tape, open_world


def command(window, line):
    window.type(":")
    window.wait_for("Commands: Enter")
    window.type(line)
    window.press("Return")
    window.wait_for_no("Commands: Enter")


def test_stepping_breaking_and_going_back(desktop, core):
    window = desktop.open("debug", "WORKS.ZZT", "--core", core, "--phase", 1)
    window.wait_for("STOPPED   tick 1 ")
    window.press("F3", "F3", "F2", "F2")
    window.wait_for("before stat 1 (@Clock at 6,8), which acts")
    window.wait_for("Stat 1: @Clock")
    window.press("F1")
    window.wait_for("line 2: /i/i/i/i" if core == "native" else "only the native core")
    window.press("F4")
    window.wait_for("between ticks")
    window.press("shift+F3", "shift+F3")
    window.wait_for("STOPPED   tick 2 ")

    command(window, "break lost")
    window.wait_for("1 lost")
    window.press("Tab")
    window.wait_for("STOPPED   tick 15 ")
    window.wait_for("lost its turn to the removal of stat 2 (object @Fuse)")
    command(window, "last Score")
    window.wait_for("Next: Score changed from 7 to 8 by stat 3 (@Bell at 10,8)")
    window.wait_for("Stat 3: @Bell")

    command(window, "break tick 3")
    window.press("shift+Tab")
    window.wait_for("tick 3 begins")
    command(window, "break nonsense")
    window.wait_for("not 'nonsense'")

    window.click(11, 7)
    window.wait_for("It acts when counter mod 8 is 4; that is 3 now.")
    window.click(14, 7)
    window.wait_for("Tile gem")
    window.click(10, 32)
    window.wait_for("Stat 2: @Fuse")
    window.press("alt+Up")
    window.wait_for("Stat 1: @Clock")
    window.quit()


def test_the_game_takes_keys_while_stopped_and_the_recording_replays(desktop, tmp_path):
    window = desktop.open("debug", "WORKS.ZZT", "--break", "board", "--record", "game.tape")
    window.wait_for("STOPPED")
    window.press("Right", "F3", "F3")
    window.wait_for("board 2 was entered from 1 by stat 0 (player at 2,8)")
    # The passage has paused the game, so the next tick is waited for.
    window.press("F3", "F3")
    window.wait_for("Running to the next tick")
    window.press("Down")
    window.wait_for("at the start of the tick")
    window.press("F4")
    window.wait_for("between ticks")
    window.quit()
    tape = Tape.load(tmp_path / "game.tape")
    assert [event.argument for event in tape.events if event.action == "down"] == ["right", "down"]
    replay = open_world(tmp_path / "WORKS.ZZT", tape=tape)
    replay.step(tape.length - 1)
    assert (replay.read("CurrentBoard"), replay.read("PlayerY")) == (2, 6)
