"""The flashing line at the foot of the board. It is a stat at (0, 0), and so takes a slot."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import elements, limits, tasks
from engine.layout import offsets as at
from engine.memory.board import NO_STAT
from engine.memory.stat import Stat
from engine.pascal.image import quotient
from engine.pascal.watchdog import DIVISION_BY_ZERO, runtime_error
from engine.rules.stat_list import add_stat, remove_stat
from engine.screens.playfield import draw_border
from hw.ram import signed

# How long a message stays, in hundredths of a second if ticks came on time.
BRIEFLY: Final = 100
USUALLY: Final = 200

# Hints, each shown once in a world. These are their places in HINTS.
AMMO_HINT: Final = 0
NO_AMMO_HINT: Final = 1
NO_SHOOTING_HINT: Final = 2
TORCH_HINT: Final = 3
NO_TORCH_HINT: Final = 4
NOT_DARK_HINT: Final = 5
DARK_HINT: Final = 6
FOREST_HINT: Final = 7
FAKE_HINT: Final = 8
GEM_HINT: Final = 9
ENERGIZER_HINT: Final = 10
_HINT_TEXTS: Final = {
    AMMO_HINT: b"Ammunition - 5 shots per container.",
    NO_AMMO_HINT: b"You don't have any ammo!",
    NO_SHOOTING_HINT: b"Can't shoot in this place!",
    TORCH_HINT: b"Torch - used for lighting in the underground.",
    NO_TORCH_HINT: b"You don't have any torches!",
    NOT_DARK_HINT: b"Don't need torch - room is not dark!",
    DARK_HINT: b"Room is dark - you need to light a torch!",
    FOREST_HINT: b"A path is cleared through the forest.",
    FAKE_HINT: b"A fake wall - secret passage!",
    GEM_HINT: b"Gems give you Health!",
    ENERGIZER_HINT: b"Energizer - You are invincible",
}


def is_message_showing(game: Engine) -> bool:
    return game.board.index_at(0, 0) != NO_STAT


def clear_message(game: Engine) -> None:
    if is_message_showing(game):
        # Quirk 24: the message is a stat, so this renumbers those after it.
        remove_stat(game, game.board.stat_at(0, 0))
        draw_border(game)


def show_message(game: Engine, text: bytes, duration: i64 = USUALLY) -> None:
    """Quirk 25: on a full board, the countdown is written into the last stat instead."""
    game.work.add(tasks.MESSAGE)
    clear_message(game)
    if not text:
        return
    timer = add_stat(game, 0, 0, elements.MESSAGE, 1)
    tick_length = signed(game.image.integer(at.TICK_PERIOD) + 1)
    if tick_length == 0:
        raise runtime_error(DIVISION_BY_ZERO)
    # Quirk 18: the lifetime is kept in one byte, so a long one wraps.
    timer.param2 = quotient(duration, tick_length)
    game.image.set_text(at.MESSAGE, limits.MESSAGE_TEXT, text)


def show_hint(game: Engine, hint: i64, duration: i64 = USUALLY) -> None:
    if game.image.flag(at.HINTS + hint):
        game.image.set_flag(at.HINTS + hint, False)
        show_message(game, _HINT_TEXTS[hint], duration)


def tick_message(game: Engine, stat: Stat) -> None:
    if stat.x != 0:
        return
    text = game.image.text(at.MESSAGE)
    x = quotient(limits.BOARD_WIDTH - len(text), 2)
    game.screen.write(x, limits.BOARD_HEIGHT - 1, 9 + stat.param2 % 7, b" " + text + b" ")
    stat.param2 -= 1
    if stat.param2 == 0:
        remove_stat(game, stat)
        game.repeat_slot()
        draw_border(game)
        game.image.set_byte(at.MESSAGE, 0)
