"""The player's turn. A clone takes one too: it acts from its own place, but moves stat 0."""

from typing import Final

from engine.context import Engine
from engine.drivers import sound_effects
from engine.layout import elements, keys, tasks
from engine.layout import offsets as at
from engine.memory.board import cell_at
from engine.memory.stat import Stat
from engine.pascal.image import remainder
from engine.rules import messages
from engine.rules.combat import PLAYERS_SHOT, damage_stat, shoot
from engine.rules.elements import dispatch
from engine.rules.messages import is_message_showing, show_hint, show_message
from engine.rules.play_commands import obey_play_key
from engine.rules.stat_list import move_stat
from engine.screens.playfield import draw_around, draw_tile
from engine.screens.sidebar import draw_counters
from hw.ram import signed

_FACE: Final = 2
_HOLLOW_FACE: Final = 1
_WHITE_ON_BLUE: Final = 0x1F
_GAME_OVER_DURATION: Final = 32000
_TORCH_GAUGE_TICKS: Final = 40
_ENERGY_WARNING_TICKS: Final = 10
_TIME_WARNING_SECONDS: Final = 10
_TITLE_KEYS: Final = b"\x1bAEHNPQRSW|"


def tick_monitor(game: Engine) -> None:
    """On the title screen, this stands in the player's place and waits for a command."""
    if game.controls.key != keys.NONE and game.controls.letter in _TITLE_KEYS:
        game.image.set_flag(at.LEAVING_LOOP, True)


def tick_player(game: Engine, stat: Stat) -> None:
    controls = game.controls
    _animate(game, stat)
    # Quirk 15: death is noticed only here, so health given before this turn undoes it.
    if game.world.health <= 0:
        _game_over(game)
    # Quirk 103: the step that ends a pause has not aimed Space.
    if controls.firing or controls.key == keys.SPACE:
        _fire(game, stat)
    elif controls.is_moving():
        _walk(game, stat)
    if controls.key != keys.NONE:
        obey_play_key(game, stat)
    if game.world.torch_ticks > 0:
        _burn_torch(game, stat)
    if game.world.energizer_ticks > 0:
        _spend_energy(game, stat)
    is_timed = game.board.time_limit > 0 and game.world.health > 0
    # Quirk 16: the stamp is not renewed on entering a board, so the first second can be short.
    if is_timed and game.game_clock.has_elapsed(at.TIME_STAMP, 100):
        _count_second(game)


def _animate(game: Engine, stat: Stat) -> None:
    cell, has_face = cell_at(stat.x, stat.y), game.types.character(elements.PLAYER) == _FACE
    if game.world.energizer_ticks > 0:
        game.types.set_character(elements.PLAYER, _HOLLOW_FACE if has_face else _FACE)
        background = 0 if game.tick & 1 else remainder(game.tick, 7) + 1
        game.board.set_color(cell, background << 4 | 0x0F)
    elif game.board.color(cell) != _WHITE_ON_BLUE or not has_face:
        game.board.set_color(cell, _WHITE_ON_BLUE)
        game.types.set_character(elements.PLAYER, _FACE)
    else:
        return
    draw_tile(game, stat.x, stat.y)


def _game_over(game: Engine) -> None:
    """Quirk 14: the world runs on, silent and as fast as it can."""
    game.controls.set_direction(0, 0)
    game.controls.firing = False
    if not is_message_showing(game):
        show_message(game, b" Game over  -  Press ESCAPE", _GAME_OVER_DURATION)
    game.image.set_word(at.TICK_PERIOD, 0)
    game.image.set_flag(at.SOUND_BLOCKED, True)


def _take_aim(game: Engine) -> None:
    game.image.set_word(at.AIM_X, game.controls.x)
    game.image.set_word(at.AIM_Y, game.controls.y)


def _fire(game: Engine, stat: Stat) -> None:
    image = game.image
    if game.controls.firing and game.controls.is_moving():
        _take_aim(game)
    x, y = image.integer(at.AIM_X), image.integer(at.AIM_Y)
    if x == 0 and y == 0:
        return
    if not image.flag(at.MAX_SHOTS):
        show_hint(game, messages.NO_SHOOTING_HINT)
    elif game.world.ammo == 0:
        show_hint(game, messages.NO_AMMO_HINT)
    elif _may_fire_again(game) and shoot(game, stat, elements.BULLET, x, y, PLAYERS_SHOT):
        game.world.ammo -= 1
        draw_counters(game)
        game.sound.play(sound_effects.PLAYER_SHOT)
        game.controls.set_direction(0, 0)


def _may_fire_again(game: Engine) -> bool:
    board, allowed = game.board, game.image.byte(at.MAX_SHOTS)
    for index in range(board.stat_count + 1):
        game.work.add(tasks.SHOT_TEST)
        shot = board.stat(index)
        if board.element_at(shot.x, shot.y) == elements.BULLET and shot.param1 == PLAYERS_SHOT:
            allowed -= 1
    return allowed > 0


def _walk(game: Engine, stat: Stat) -> None:
    controls = game.controls
    _take_aim(game)
    dispatch.touch(game, stat.x + controls.x, stat.y + controls.y)
    if controls.is_moving():
        game.sound.footstep()
        x, y = stat.x + controls.x, stat.y + controls.y
        if game.is_passable(x, y):
            # Quirk 90: a clone's step moves the real player.
            move_stat(game, game.board.player, x, y)


def _burn_torch(game: Engine, stat: Stat) -> None:
    game.world.torch_ticks -= 1
    if game.world.torch_ticks == 0:
        draw_around(game, stat.x, stat.y)
        game.sound.play(sound_effects.TORCH_OUT)
    if game.world.torch_ticks % _TORCH_GAUGE_TICKS == 0:
        draw_counters(game)


def _spend_energy(game: Engine, stat: Stat) -> None:
    game.world.energizer_ticks -= 1
    if game.world.energizer_ticks == _ENERGY_WARNING_TICKS:
        game.sound.play(sound_effects.ENERGY_FADES)
    elif game.world.energizer_ticks == 0:
        game.board.set_color(cell_at(stat.x, stat.y), game.types.color(elements.PLAYER))
        draw_tile(game, stat.x, stat.y)


def _count_second(game: Engine) -> None:
    game.world.time_passed += 1
    if game.world.time_passed == signed(game.board.time_limit - _TIME_WARNING_SECONDS):
        show_message(game, b"Running out of time!")
        game.sound.play(sound_effects.TIME_LOW)
    elif game.world.time_passed > game.board.time_limit:
        damage_stat(game, game.board.player)
    draw_counters(game)
