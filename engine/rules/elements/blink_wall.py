"""Blink walls. Param1 is the first delay, Param2 the period, and Param3 counts down."""

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import elements, tasks
from engine.memory.board import cell_at, make_tile
from engine.memory.stat import Stat
from engine.pascal.watchdog import RAY_DAMAGE
from engine.rules.combat import damage_stat, damage_tile
from engine.rules.stat_list import clear_tile, lay_tile, move_stat


def tick_blink_wall(game: Engine, wall: Stat) -> None:
    if wall.param3 == 0:
        wall.param3 = wall.param1 + 1
    if wall.param3 != 1:
        wall.param3 -= 1
        return
    ray = elements.RAY_EW if wall.step_x else elements.RAY_NS
    x, y = wall.x + wall.step_x, wall.y + wall.step_y
    while game.board.tile(cell_at(x, y)) == _ray_tile(game, wall, ray):
        game.work.add(tasks.RAY_TILE)
        clear_tile(game, x, y)
        x, y = x + wall.step_x, y + wall.step_y
        _rewind(wall)
    if (wall.x + wall.step_x - x | wall.y + wall.step_y - y) & 0xFFFF == 0:
        while _extend(game, wall, ray, x, y):
            x, y = x + wall.step_x, y + wall.step_y
        _rewind(wall)


def _rewind(wall: Stat) -> None:
    wall.param3 = wall.param2 * 2 + 1


def _ray_tile(game: Engine, wall: Stat, ray: i64) -> i64:
    return make_tile(ray, game.board.color(cell_at(wall.x, wall.y)))


def _extend(game: Engine, wall: Stat, ray: i64, x: i64, y: i64) -> bool:
    """Clears the place if it can and lays the ray there. Returns whether the ray goes on."""
    game.work.add(tasks.RAY_TILE)
    board = game.board
    if board.element_at(x, y) != elements.EMPTY and game.types.destructible(board.element_at(x, y)):
        damage_tile(game, x, y)
    has_killed = board.element_at(x, y) == elements.PLAYER and _evict_player(game, wall, x, y)
    if board.element_at(x, y) != elements.EMPTY:
        return False
    lay_tile(game, x, y, _ray_tile(game, wall, ray))
    return not has_killed


def _evict_player(game: Engine, wall: Stat, x: i64, y: i64) -> bool:
    """Returns whether there was no way out."""
    board = game.board
    player = board.stat_at(x, y)
    if wall.step_x == 0:
        # Quirk 96: room to the west also sends the player east.
        if (
            board.element_at(x + 1, y) == elements.EMPTY
            or board.element_at(x - 1, y) == elements.EMPTY
        ):
            move_stat(game, player, x + 1, y)
    elif board.element_at(x, y - 1) == elements.EMPTY:
        move_stat(game, player, x, y - 1)
    elif board.element_at(x, y + 1) == elements.EMPTY:
        move_stat(game, player, x, y + 1)
    if board.element_at(x, y) != elements.PLAYER:
        return False
    # Quirk 116: a boxed-in player is hurt until dead; with a clone, this may be stat -1.
    while game.world.health > 0:
        game.watchdog.loop(RAY_DAMAGE)
        damage_stat(game, player)
    return True
