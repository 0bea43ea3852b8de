"""Bullets, stars, and the spinning guns and tigers that fire them."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.drivers import sound_effects
from engine.layout import elements, tasks
from engine.memory.stat import Stat
from engine.pascal.image import sign
from engine.rules.combat import ENEMY_SHOT, PLAYERS_SHOT, award, collide, shoot
from engine.rules.oop.labels import SHOT, notify
from engine.rules.pushing import make_way
from engine.rules.stat_list import move_stat, remove_stat
from engine.screens.playfield import draw_tile

FIRES_STARS: Final = 0x80
"""A bit of Param2; the rest is the firing rate."""
_AIM_TOLERANCE: Final = 2


def firing_rate(stat: Stat) -> i64:
    return stat.param2 & ~FIRES_STARS


def _ammunition(stat: Stat) -> i64:
    return elements.STAR if stat.param2 & FIRES_STARS else elements.BULLET


def fire_at_player(game: Engine, stat: Stat) -> None:
    """Along the column if the player is near it; if that fails, along the row."""
    game.work.add(tasks.AIM)
    player, kind = game.board.player, _ammunition(stat)
    near_column = abs(player.x - stat.x) <= _AIM_TOLERANCE
    if near_column and shoot(game, stat, kind, 0, sign(player.y - stat.y), ENEMY_SHOT):
        return
    if abs(player.y - stat.y) <= _AIM_TOLERANCE:
        shoot(game, stat, kind, sign(player.x - stat.x), 0, ENEMY_SHOT)


def tick_spinning_gun(game: Engine, gun: Stat) -> None:
    draw_tile(game, gun.x, gun.y)
    if game.random.below(9) >= firing_rate(gun):
        return
    if game.random.below(9) <= gun.param1:
        fire_at_player(game, gun)
    else:
        x, y = game.random.direction()
        shoot(game, gun, _ammunition(gun), x, y, ENEMY_SHOT)


def tick_bullet(game: Engine, bullet: Stat) -> None:
    _fly(game, bullet, True)


def _fly(game: Engine, bullet: Stat, may_bounce: bool) -> None:
    x, y = bullet.x + bullet.step_x, bullet.y + bullet.step_y
    target = game.board.element_at(x, y)
    can_hurt = target == elements.PLAYER or bullet.param1 == PLAYERS_SHOT
    if game.types.passable(target) or target == elements.WATER:
        move_stat(game, bullet, x, y)
    elif may_bounce and target == elements.RICOCHET:
        _bounce(game, bullet, -bullet.step_x, -bullet.step_y)
    elif target == elements.BREAKABLE or (game.types.destructible(target) and can_hurt):
        if game.types.score(target):
            award(game, target)
        collide(game, bullet, x, y)
    elif not (may_bounce and (_glance(game, bullet, 1) or _glance(game, bullet, -1))):
        remove_stat(game, bullet)
        game.repeat_slot()
        if target == elements.OBJECT or target == elements.SCROLL:
            notify(game, game.board.index_at(x, y), SHOT)


def _glance(game: Engine, bullet: Stat, side: i64) -> bool:
    """A blocked bullet flies away from a ricochet beside it."""
    game.work.add(tasks.BLOCKED_BULLET)
    side_x, side_y = side * bullet.step_y, side * bullet.step_x
    if game.board.element_at(bullet.x + side_x, bullet.y + side_y) != elements.RICOCHET:
        return False
    _bounce(game, bullet, -side_x, -side_y)
    return True


def _bounce(game: Engine, bullet: Stat, step_x: i64, step_y: i64) -> None:
    bullet.set_step(step_x, step_y)
    game.sound.play(sound_effects.RICOCHET)
    _fly(game, bullet, False)


def tick_star(game: Engine, star: Stat) -> None:
    """Param2 is the life it has left. It moves on every other turn."""
    star.param2 -= 1
    if star.param2 == 0:
        remove_stat(game, star)
    elif star.param2 & 1:
        draw_tile(game, star.x, star.y)
    else:
        step_x, step_y = game.seek(star.x, star.y)
        star.set_step(step_x, step_y)
        _chase(game, star, star.x + step_x, star.y + step_y)


def _chase(game: Engine, star: Stat, x: i64, y: i64) -> None:
    target = game.board.element_at(x, y)
    if target == elements.PLAYER or target == elements.BREAKABLE:
        collide(game, star, x, y)
        return
    make_way(game, x, y, star.step_x, star.step_y)
    # The push may have put another stat in this slot, which then takes its own step.
    if game.is_passable(x, y) or game.board.element_at(x, y) == elements.WATER:
        move_stat(game, star, star.x + star.step_x, star.y + star.step_y)
