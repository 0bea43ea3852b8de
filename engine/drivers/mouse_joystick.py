"""Reads the joystick and the mouse, each as a direction and a fire button."""

from typing import Final

from mypy_extensions import i64

from engine.layout import offsets as at
from engine.pascal.image import Image, quotient, sign
from hw import game_port
from hw.machine import Machine
from hw.mouse import LEFT_BUTTON, MIDDLE_BUTTON, RIGHT_BUTTON

MICKEYS_PER_STEP: Final = 60
_BOTH_TIMERS: Final = game_port.X_TIMER | game_port.Y_TIMER


def read_joystick(image: Image, machine: Machine) -> None:
    x, y = -image.integer(at.STICK_CENTRE_X), -image.integer(at.STICK_CENTRE_Y)
    machine.write_port(game_port.GAME_PORT, 0)
    while True:
        x += 1 if machine.read_port(game_port.GAME_PORT) & game_port.X_TIMER else 0
        y += 1 if machine.read_port(game_port.GAME_PORT) & game_port.Y_TIMER else 0
        if not machine.read_port(game_port.GAME_PORT) & _BOTH_TIMERS:
            break
    if abs(x) > abs(y):
        _tilt(image, at.INPUT_X, x, at.STICK_LEFT, at.STICK_RIGHT)
    else:
        _tilt(image, at.INPUT_Y, y, at.STICK_UP, at.STICK_DOWN)
    released = machine.read_port(game_port.GAME_PORT) & game_port.STICK_BUTTONS
    _fire(image, released != game_port.STICK_BUTTONS)


def _tilt(image: Image, axis: i64, reading: i64, low: i64, high: i64) -> None:
    if reading < quotient(image.integer(low), 2):
        image.set_word(axis, -1)
    elif reading > quotient(image.integer(high), 2):
        image.set_word(axis, 1)
    image.set_flag(at.JOYSTICK_MOVED, image.word(axis) != 0)


def read_mouse(image: Image, machine: Machine) -> None:
    moved_x, moved_y = machine.mouse.take_motion()
    image.add(at.MOUSE_X, moved_x)
    image.add(at.MOUSE_Y, moved_y)
    x, y = image.integer(at.MOUSE_X), image.integer(at.MOUSE_Y)
    if abs(x) > abs(y) and abs(x) > image.integer(at.MOUSE_STEP_X):
        image.set_word(at.INPUT_X, sign(x))
        image.set_word(at.MOUSE_X, 0)
    elif abs(y) > abs(x) and abs(y) > image.integer(at.MOUSE_STEP_Y):
        image.set_word(at.INPUT_Y, sign(y))
        image.set_word(at.MOUSE_Y, 0)
    _fire(image, machine.mouse.buttons & LEFT_BUTTON != 0)
    # Holding another button keeps the last step going. Each pair is moved as one long.
    if not machine.mouse.buttons & (RIGHT_BUTTON | MIDDLE_BUTTON):
        image.set_long(at.MOUSE_RUN_X, 0)
    elif image.long(at.INPUT_X):
        image.set_long(at.MOUSE_RUN_X, image.long(at.INPUT_X))
    else:
        image.set_long(at.INPUT_X, image.long(at.MOUSE_RUN_X))


def _fire(image: Image, pressed: bool) -> None:
    if not pressed:
        image.set_flag(at.BUTTON_SPENT, False)
    elif not image.flag(at.BUTTON_SPENT):
        image.set_flag(at.FIRING, True)
