"""Damage, collisions and shots."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.drivers import sound_effects
from engine.layout import elements, tasks
from engine.layout import offsets as at
from engine.memory.board import NO_STAT, cell_at, make_tile
from engine.memory.stat import Stat
from engine.rules.messages import BRIEFLY, show_message
from engine.rules.stat_list import add_stat, clear_tile, remove_stat
from engine.screens.playfield import draw_around
from engine.screens.sidebar import draw_counters

# A shot's Param1 says whose it is.
PLAYERS_SHOT: Final = 0
ENEMY_SHOT: Final = 1

_WOUND: Final = 10
_STAR_LIFETIME: Final = 100
_FLASH_BACKGROUND: Final = 0x70


def damage_stat(game: Engine, stat: Stat) -> None:
    if stat.index == 0:
        _wound_player(game)
        return
    kind = game.board.element_at(stat.x, stat.y)
    if kind != elements.OBJECT:
        game.sound.play(
            sound_effects.BULLET_SPENT if kind == elements.BULLET else sound_effects.KILL
        )
    remove_stat(game, stat)


def damage_tile(game: Engine, x: i64, y: i64) -> None:
    index = game.board.index_at(x, y)
    if index == NO_STAT:
        clear_tile(game, x, y)
    else:
        damage_stat(game, game.board.stat(index))


def _wound_player(game: Engine) -> None:
    world, player = game.world, game.board.player
    if world.health <= 0:
        return
    world.health -= _WOUND
    draw_counters(game)
    show_message(game, b"Ouch!", BRIEFLY)
    flash = _FLASH_BACKGROUND | game.types.color(elements.PLAYER) & 0x0F
    game.board.set_color(cell_at(player.x, player.y), flash)
    if world.health <= 0:
        game.sound.play(sound_effects.DEATH)
        return
    # Quirk 17: a wound restarts the time limit.
    world.time_passed = 0
    if game.image.flag(at.REENTER):
        _send_back(game, player)
    game.sound.play(sound_effects.OUCH)


def _send_back(game: Engine, player: Stat) -> None:
    game.sound.play(sound_effects.SENT_BACK)
    clear_tile(game, player.x, player.y)
    old_x, old_y = player.x, player.y
    player.x, player.y = game.image.byte(at.ENTRY_X), game.image.byte(at.ENTRY_Y)
    draw_around(game, old_x, old_y)
    draw_around(game, player.x, player.y)
    game.image.set_flag(at.PAUSED, True)


def award(game: Engine, kind: i64) -> None:
    game.world.score += game.types.score(kind)
    draw_counters(game)


def collide(game: Engine, attacker: Stat, x: i64, y: i64) -> None:
    """Both are damaged, but for an energised player, who scores instead."""
    board = game.board
    if attacker.index == 0 and game.world.energizer_ticks > 0:
        award(game, board.element_at(x, y))
    else:
        damage_stat(game, attacker)
    if 0 < attacker.index <= game.image.integer(at.CURRENT_STAT):
        game.repeat_slot()
    if board.element_at(x, y) == elements.PLAYER and game.world.energizer_ticks > 0:
        # Quirk 32: the attacker is gone, so the points are those of its slot's new holder.
        award(game, board.element_at(attacker.x, attacker.y))
    else:
        damage_tile(game, x, y)
        game.sound.play(sound_effects.HIT)


def shoot(game: Engine, shooter: Stat, kind: i64, step_x: i64, step_y: i64, source: i64) -> bool:
    """Returns whether a shot was fired. At point-blank range it hits without becoming a stat."""
    game.work.add(tasks.SHOT)
    x, y = shooter.x + step_x, shooter.y + step_y
    target = game.board.element_at(x, y)
    if game.types.passable(target) or target == elements.WATER:
        shot = add_stat(game, x, y, make_tile(kind, game.types.color(kind)), 1)
        # Quirk 26: on a full board this is the last old stat, which is rewritten.
        shot.param1 = source
        shot.set_step(step_x, step_y)
        shot.param2 = _STAR_LIFETIME
        return True
    # Quirk 95: no `shot` is sent, nothing is scored, and an energizer protects both sides.
    if target == elements.BREAKABLE or (
        game.types.destructible(target)
        and (target == elements.PLAYER) == (source == ENEMY_SHOT)
        and game.world.energizer_ticks <= 0
    ):
        damage_tile(game, x, y)
        game.sound.play(sound_effects.HIT)
        return True
    return False
