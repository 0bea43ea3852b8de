"""Errors in a program."""

from engine import effects
from engine.game import Game
from engine.messages import show_message
from engine.stat import Stat


def halt_with_error(game: Game, stat: Stat, complaint: bytes) -> None:
    """The command that failed still runs to its end."""
    show_message(game, b"ERR: " + complaint)
    game.sound.play(effects.SCRIPT_ERROR)
    stat.instruction_ptr = -1
