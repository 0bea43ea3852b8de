"""How the game is started. Both cores take the same options, with the same effect."""

from typing import Final, NamedTuple

from engine.layout import offsets as at
from engine.pascal.image import Image
from hw.game_port import CENTRE_READS, DEFLECTION_READS
from hw.machine import Machine

DEFAULT_SPEED: Final = 4
SLOWEST_SPEED: Final = 8
CONTROLLERS: Final = ("keyboard", "mouse", "joystick")


class Options(NamedTuple):
    world: str
    """The start-up world's name on the drive, without its extension."""
    seed: int = 0
    speed: int = DEFAULT_SPEED
    timer_clock: bool = False
    """The /T switch: time is counted in timer interrupts and never read from DOS."""
    controller: str = "keyboard"
    monochrome: bool = False
    unpaused: bool = False
    """Play starts at once, without waiting for the player's first step."""
    arguments: str | None = None
    """The command line, in place of the world's name. This and the rest need the original core."""
    program_name: str = "ZZT.EXE"
    answers_questions: bool = False
    """Whether another engine's start-up questions are answered, as those of ZZT 3.2 always are."""


def apply_choices(machine: Machine, options: Options) -> None:
    """Sets what a player would have chosen by hand before the title board first runs."""
    image = Image(machine.ram)
    image.set_byte(at.GAME_SPEED, options.speed)
    image.set_flag(at.USING_MOUSE, options.controller == "mouse")
    if options.controller == "joystick":
        machine.game_port.connected = True
        image.set_flag(at.USING_JOYSTICK, True)
        # The game reads the port three times for each count.
        centre, reach = CENTRE_READS // 3, DEFLECTION_READS // 3
        for low, middle, high in (
            (at.STICK_LEFT, at.STICK_CENTRE_X, at.STICK_RIGHT),
            (at.STICK_UP, at.STICK_CENTRE_Y, at.STICK_DOWN),
        ):
            image.set_word(low, -reach)
            image.set_word(middle, centre)
            image.set_word(high, reach)
