import pygame
import pytest

from frontend.live.keystroke import Keystroke
from frontend.live.loop import LiveLoop
from frontend.live.preferences import Preferences
from frontend.live.session import Session
from frontend.window.controllers import controller_for
from zztick import open_world
from zztick.media.font_palette import PLAIN
from zztick.worlds.text_reader import build_world

FIELD = build_world("world FIELD ammo=9\nboard Field\nat 10,10 player")


def playing(preferences=None, **settings):
    game = open_world(FIELD, unpaused=True, **settings)
    game.start_play()
    game.step(4)
    return Session(game, preferences or Preferences())


def play(session, interrupts):
    """Returns how far the player has come."""
    for _ in range(interrupts):
        session.advance()
    player = session.game.stats[0]
    return player.x - 10, player.y - 10


def test_a_held_key_steps_every_tick_and_stops_when_released():
    session = playing()
    session.key_queue.down(Keystroke("right"))
    start = play(session, 8)[0]
    assert play(session, 20)[0] == start + 10
    session.key_queue.up("right")
    assert play(session, 20)[0] <= start + 11


@pytest.mark.parametrize(("delay", "rate", "steps"), [(2000, 18, 1), (1000, 2, 3), (500, 4, 7)])
def test_the_repeat_delay_and_rate_are_the_players(delay, rate, steps):
    session = playing(Preferences(repeat_delay=delay, repeat_rate=rate))
    session.key_queue.down(Keystroke("right"))
    assert play(session, 36) == (steps, 0)


@pytest.mark.parametrize("speed", [1, 4, 8])
def test_no_key_of_a_burst_is_lost_or_doubled(speed):
    session = playing(speed=speed)
    for key, shift in [("right", False), ("up", True), ("down", False), ("right", False)]:
        if shift:
            session.key_queue.down(Keystroke("shift"))
        session.key_queue.down(Keystroke(key, shift))
        session.key_queue.up(key)
        session.key_queue.up("shift")
    assert play(session, 20) == (2, 1)
    assert session.game.read("Ammo") == 8


def test_a_rewind_lets_go_of_the_keys_and_played_time_goes_on():
    session = playing()
    session.key_queue.down(Keystroke("right"))
    play(session, 30)
    session.rewind(10)
    place, played = play(session, 3), session.played
    assert session.advance()[:2] == (played, played + 65536)
    assert play(session, 20) == place


def test_a_gamepad_walks_and_shoots_through_the_game_port():
    session = playing(controller="joystick")
    pad = controller_for(LiveLoop(session, None, PLAIN))

    def send(kind, **details):
        assert pad.handle(pygame.Event(kind, **details))
        return play(session, 4)

    assert send(pygame.JOYAXISMOTION, axis=0, value=0.2) == (0, 0)
    assert send(pygame.JOYAXISMOTION, axis=0, value=-0.9) == (-2, 0)
    assert send(pygame.JOYHATMOTION, value=(0, 1)) == (-2, -2)
    assert send(pygame.JOYBUTTONDOWN, button=0) == (-2, -2)
    assert session.game.read("Ammo") == 7
    pygame.quit()

    replay = open_world(FIELD, tape=session.game.recording())
    replay.step(session.game.interrupt - 1)
    assert replay.digest() == session.game.digest()
