from frontend.live.keystroke import Keystroke
from frontend.live.loop import LiveLoop
from frontend.live.preferences import Preferences
from frontend.live.session import Session
from frontend.live.wall_clock import Pacer
from tests.support.files import played, world
from zztick.media.font_palette import PLAIN


class StallingScreen:
    """A key goes down, and the host stands still for 0.45 seconds, in which it is let go."""

    def __init__(self):
        self.now, self.waits = 0.0, 0

    def show(self, canvas):
        pass

    def wait(self, seconds, loop):
        self.waits += 1
        self.now += seconds + 1e-6
        if self.waits == 3:
            loop.key_down(Keystroke("down"))
            self.now += 0.45
        elif self.waits == 4:
            loop.key_up("down")
        elif self.waits == 20:
            loop.stop()


def test_a_tap_does_not_repeat_while_the_game_catches_up(monkeypatch):
    game, screen = played(world(), unpaused=True), StallingScreen()
    monkeypatch.setattr("frontend.live.loop.Pacer", lambda: Pacer(lambda: screen.now))
    monkeypatch.setattr("frontend.live.loop._TURBO_FRAME_SECONDS", 60)
    LiveLoop(Session(game, Preferences()), screen, PLAIN).run()
    assert [event[1:] for event in game.recording().events].count(("down", "down")) == 1
