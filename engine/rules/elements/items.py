"""Things that are picked up, and terrain that answers a touch."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.drivers import sound_effects
from engine.layout import elements
from engine.memory.board import cell_at
from engine.rules import messages
from engine.rules.messages import BRIEFLY, show_hint, show_message
from engine.rules.oop.labels import ENERGIZE, send
from engine.rules.oop.tiles import color_name_offset
from engine.rules.pushing import push
from engine.rules.stat_list import clear_tile
from engine.screens.playfield import draw_tile
from engine.screens.sidebar import draw_counters

AMMO_PER_BOX: Final = 5
_GEM_POINTS: Final = 10
_ENERGIZER_TICKS: Final = 75
_FAKE_HINT_DURATION: Final = 150


def _pocket(game: Engine, x: i64, y: i64) -> None:
    """The tile is not redrawn: the player is about to step onto it."""
    game.board.set_element(cell_at(x, y), elements.EMPTY)
    draw_counters(game)


def touch_ammo(game: Engine, x: i64, y: i64) -> None:
    game.world.ammo += AMMO_PER_BOX
    _pocket(game, x, y)
    game.sound.play(sound_effects.AMMO)
    show_hint(game, messages.AMMO_HINT)


def touch_gem(game: Engine, x: i64, y: i64) -> None:
    game.world.gems += 1
    game.world.health += 1
    game.world.score += _GEM_POINTS
    _pocket(game, x, y)
    game.sound.play(sound_effects.GEM)
    show_hint(game, messages.GEM_HINT)


def touch_torch(game: Engine, x: i64, y: i64) -> None:
    game.world.torches += 1
    clear_tile(game, x, y)
    draw_counters(game)
    show_hint(game, messages.TORCH_HINT)
    game.sound.play(sound_effects.TORCH)


def touch_energizer(game: Engine, x: i64, y: i64) -> None:
    game.sound.play(sound_effects.ENERGIZED)
    clear_tile(game, x, y)
    game.world.energizer_ticks = _ENERGIZER_TICKS
    draw_counters(game)
    show_hint(game, messages.ENERGIZER_HINT)
    send(game, 0, ENERGIZE)


def _announce(game: Engine, sentence: bytes, color: i64) -> None:
    show_message(game, sentence % game.image.text(color_name_offset(color)))


def touch_key(game: Engine, x: i64, y: i64) -> None:
    color = game.board.color(cell_at(x, y)) & 7
    if game.world.has_key(color):
        _announce(game, b"You already have a %s key!", color)
        game.sound.play(sound_effects.KEY_HELD)
    else:
        game.world.set_key(color, True)
        _pocket(game, x, y)
        _announce(game, b"You now have the %s key.", color)
        game.sound.play(sound_effects.KEY)


def touch_door(game: Engine, x: i64, y: i64) -> None:
    color = game.board.color(cell_at(x, y)) >> 4 & 7
    if game.world.has_key(color):
        clear_tile(game, x, y)
        game.world.set_key(color, False)
        draw_counters(game)
        _announce(game, b"The %s door is now open.", color)
        game.sound.play(sound_effects.DOOR_OPENS)
    else:
        _announce(game, b"The %s door is locked!", color)
        game.sound.play(sound_effects.DOOR_LOCKED)


def touch_pushable(game: Engine, x: i64, y: i64) -> None:
    push(game, x, y, game.controls.x, game.controls.y)
    game.sound.play(sound_effects.PUSH)


def touch_invisible(game: Engine, x: i64, y: i64) -> None:
    game.board.set_element(cell_at(x, y), elements.NORMAL)
    draw_tile(game, x, y)
    game.sound.play(sound_effects.INVISIBLE_WALL)
    show_message(game, b"You are blocked by an invisible wall.", BRIEFLY)


def touch_forest(game: Engine, x: i64, y: i64) -> None:
    clear_tile(game, x, y)
    game.sound.play(sound_effects.FOREST)
    show_hint(game, messages.FOREST_HINT)


def touch_fake(game: Engine) -> None:
    show_hint(game, messages.FAKE_HINT, _FAKE_HINT_DURATION)


def touch_water(game: Engine) -> None:
    game.sound.play(sound_effects.WATER)
    show_message(game, b"Your way is blocked by water.", BRIEFLY)
