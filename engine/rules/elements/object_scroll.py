"""Objects and scrolls, which have programs."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.drivers import sound_effects
from engine.memory.board import cell_at
from engine.memory.stat import Stat
from engine.rules.oop.conditions import is_way_free
from engine.rules.oop.interpreter import DEFAULT_TITLE, run_program
from engine.rules.oop.labels import THUD, notify
from engine.rules.stat_list import move_stat, remove_stat
from engine.screens.glyphs import next_bright_color
from engine.screens.playfield import draw_tile

_SCROLL_FRAME: Final = 0x2142 + 20


def tick_object(game: Engine, stat: Stat) -> None:
    """Quirk 30: if the program removed the object, the next stat takes its walking step."""
    if stat.instruction_ptr >= 0:
        run_program(game, stat, DEFAULT_TITLE)
    # Quirk 87: walking goes on after #end, and pushes nothing.
    if stat.is_moving():
        x, y = stat.x + stat.step_x, stat.y + stat.step_y
        if is_way_free(game, x, y):
            move_stat(game, stat, x, y)
        else:
            notify(game, stat.index, THUD)


def tick_scroll(game: Engine, stat: Stat) -> None:
    next_bright_color(game, cell_at(stat.x, stat.y))
    draw_tile(game, stat.x, stat.y)


def touch_scroll(game: Engine, x: i64, y: i64) -> None:
    scroll = game.board.stat_at(x, y)
    game.sound.play(sound_effects.SCROLL)
    scroll.instruction_ptr = 0
    game.watchdog.descend(_SCROLL_FRAME)
    run_program(game, scroll, b"Scroll")
    game.watchdog.ascend(_SCROLL_FRAME)
    # Quirk 115: if the scroll has left its cell, this removes stat -1.
    remove_stat(game, game.board.stat_at(x, y))
