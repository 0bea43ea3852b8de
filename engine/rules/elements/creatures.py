"""Lions, tigers, ruffians, bears, sharks and slime. Param1 is mostly how keenly they seek."""

from mypy_extensions import i64

from engine.context import Engine
from engine.drivers import sound_effects
from engine.layout import elements, tasks
from engine.memory.board import cell_at, make_tile
from engine.memory.stat import Stat
from engine.pascal.image import sign
from engine.rules.combat import collide, damage_stat
from engine.rules.elements.shots import fire_at_player, firing_rate
from engine.rules.stat_list import add_stat, lay_tile, move_stat, remove_stat


def _roam(game: Engine, stat: Stat) -> tuple[i64, i64]:
    """The place that it heads for."""
    x, y = (
        game.random.direction()
        if stat.param1 < game.random.below(10)
        else game.seek(stat.x, stat.y)
    )
    return stat.x + x, stat.y + y


def tick_lion(game: Engine, stat: Stat) -> None:
    x, y = _roam(game, stat)
    if game.is_passable(x, y):
        move_stat(game, stat, x, y)
    elif game.board.element_at(x, y) == elements.PLAYER:
        collide(game, stat, x, y)


def tick_tiger(game: Engine, stat: Stat) -> None:
    if game.random.below(10) * 3 <= firing_rate(stat):
        fire_at_player(game, stat)
    tick_lion(game, stat)


def tick_shark(game: Engine, stat: Stat) -> None:
    x, y = _roam(game, stat)
    if game.board.element_at(x, y) == elements.WATER:
        move_stat(game, stat, x, y)
    elif game.board.element_at(x, y) == elements.PLAYER:
        collide(game, stat, x, y)


def _changes_pace(game: Engine, ruffian: Stat) -> bool:
    return ruffian.param2 + 8 <= game.random.below(17)


def tick_ruffian(game: Engine, stat: Stat) -> None:
    player = game.board.player
    if not stat.is_moving():
        if _changes_pace(game, stat):
            seeks = stat.param1 >= game.random.below(9)
            x, y = game.seek(stat.x, stat.y) if seeks else game.random.direction()
            stat.set_step(x, y)
        return
    # Quirk 23: the number is drawn only when in line, so the order of the tests matters.
    if (stat.y == player.y or stat.x == player.x) and game.random.below(9) <= stat.param1:
        x, y = game.seek(stat.x, stat.y)
        stat.set_step(x, y)
    x, y = stat.x + stat.step_x, stat.y + stat.step_y
    if game.board.element_at(x, y) == elements.PLAYER:
        collide(game, stat, x, y)
        return
    is_free = game.is_passable(x, y)
    if is_free:
        move_stat(game, stat, x, y)
    if not is_free or _changes_pace(game, stat):
        stat.set_step(0, 0)


def tick_bear(game: Engine, stat: Stat) -> None:
    across, down = game.board.player.x - stat.x, game.board.player.y - stat.y
    reach = 8 - stat.param1
    x, y = stat.x, stat.y
    if across != 0 and abs(down) <= reach:
        x += sign(across)
    elif abs(across) <= reach:
        y += sign(down)
    target = game.board.element_at(x, y)
    if game.types.passable(target):
        move_stat(game, stat, x, y)
    elif target == elements.PLAYER or target == elements.BREAKABLE:
        collide(game, stat, x, y)


def tick_slime(game: Engine, stat: Stat) -> None:
    """Every Param2 + 1 turns it spreads to all sides, and leaves a breakable wall."""
    if stat.param1 < stat.param2:
        stat.param1 += 1
        return
    home_x, home_y = stat.x, stat.y
    color = game.board.color(cell_at(home_x, home_y))
    stat.param1 = 0
    has_moved = False
    for direction in range(4):
        game.work.add(tasks.SLIME_SIDE)
        step_x, step_y = game.compass(direction)
        x, y = home_x + step_x, home_y + step_y
        if not game.is_passable(x, y):
            continue
        if has_moved:
            slime = make_tile(elements.SLIME, color)
            add_stat(game, x, y, slime, game.types.cycle(elements.SLIME)).param2 = stat.param2
        else:
            move_stat(game, stat, x, y)
            lay_tile(game, home_x, home_y, make_tile(elements.BREAKABLE, color))
            has_moved = True
    if not has_moved:
        remove_stat(game, stat)
        lay_tile(game, home_x, home_y, make_tile(elements.BREAKABLE, color))


def touch_slime(game: Engine, x: i64, y: i64) -> None:
    color = game.board.color(cell_at(x, y))
    damage_stat(game, game.board.stat_at(x, y))
    lay_tile(game, x, y, make_tile(elements.BREAKABLE, color))
    game.sound.play(sound_effects.SLIME)
