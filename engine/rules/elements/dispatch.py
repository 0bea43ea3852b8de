"""Calls an element's tick or touch function, by the address that TileTypes holds for it.

These are chains of tests because the compiler makes direct calls of them, and not of a table.
"""

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import offsets as at
from engine.layout import routines, tasks
from engine.layout.elements import KIND_COUNT
from engine.memory.stat import Stat
from engine.rules.combat import collide
from engine.rules.elements import (
    blink_wall,
    board_exits,
    bomb,
    centipede,
    conveyor,
    creatures,
    items,
    machines,
    object_scroll,
    player,
    shots,
)
from engine.rules.messages import tick_message
from engine.rules.oop.labels import TOUCH, notify
from engine.screens.playfield import draw_tile


def tick(game: Engine, stat: Stat, kind: i64) -> None:
    if game.work.is_on:
        game.work.add(tasks.TURN_OF + kind % KIND_COUNT)
    routine = game.types.routine(kind, at.TYPE_TICK_FUNCTION)
    if routine == routines.TICK_OBJECT:
        object_scroll.tick_object(game, stat)
    elif routine == routines.TICK_PLAYER:
        player.tick_player(game, stat)
    elif routine == routines.TICK_BULLET:
        shots.tick_bullet(game, stat)
    elif routine == routines.TICK_LION:
        creatures.tick_lion(game, stat)
    elif routine == routines.TICK_TIGER:
        creatures.tick_tiger(game, stat)
    elif routine == routines.TICK_RUFFIAN:
        creatures.tick_ruffian(game, stat)
    elif routine == routines.TICK_BEAR:
        creatures.tick_bear(game, stat)
    elif routine == routines.TICK_SHARK:
        creatures.tick_shark(game, stat)
    elif routine == routines.TICK_SLIME:
        creatures.tick_slime(game, stat)
    elif routine == routines.TICK_HEAD:
        centipede.tick_head(game, stat)
    elif routine == routines.TICK_SEGMENT:
        centipede.tick_segment(game, stat)
    elif routine == routines.TICK_STAR:
        shots.tick_star(game, stat)
    elif routine == routines.TICK_SPINNING_GUN:
        shots.tick_spinning_gun(game, stat)
    elif routine == routines.TICK_CLOCKWISE:
        conveyor.tick_conveyor(game, stat, conveyor.CLOCKWISE)
    elif routine == routines.TICK_COUNTER:
        conveyor.tick_conveyor(game, stat, conveyor.COUNTER_CLOCKWISE)
    elif routine == routines.TICK_BOMB:
        bomb.tick_bomb(game, stat)
    elif routine == routines.TICK_BLINK_WALL:
        blink_wall.tick_blink_wall(game, stat)
    elif routine == routines.TICK_DUPLICATOR:
        machines.tick_duplicator(game, stat)
    elif routine == routines.TICK_PUSHER:
        machines.tick_pusher(game, stat)
    elif routine == routines.TICK_TRANSPORTER:
        draw_tile(game, stat.x, stat.y)
    elif routine == routines.TICK_SCROLL:
        object_scroll.tick_scroll(game, stat)
    elif routine == routines.TICK_MESSAGE:
        tick_message(game, stat)
    elif routine == routines.TICK_MONITOR:
        player.tick_monitor(game)
    elif routine != routines.NO_TICK:
        raise routines.wild_call("tick", game.types.function(kind, at.TYPE_TICK_FUNCTION))


def touch(game: Engine, x: i64, y: i64) -> None:
    """The toucher is always stat 0, heading where the controls point; a touch may clear them."""
    kind = game.board.element_at(x, y)
    routine = game.types.routine(kind, at.TYPE_TOUCH_FUNCTION)
    if routine == routines.TOUCH_HARMFUL:
        collide(game, game.board.player, x, y)
    elif routine == routines.TOUCH_OBJECT:
        notify(game, game.board.index_at(x, y), TOUCH)
    elif routine == routines.TOUCH_SCROLL:
        object_scroll.touch_scroll(game, x, y)
    elif routine == routines.TOUCH_EDGE:
        board_exits.touch_edge(game)
    elif routine == routines.TOUCH_PASSAGE:
        board_exits.touch_passage(game, x, y)
    elif routine == routines.TOUCH_TRANSPORTER:
        machines.touch_transporter(game, x, y)
    elif routine == routines.TOUCH_BOMB:
        bomb.touch_bomb(game, x, y)
    elif routine == routines.TOUCH_SLIME:
        creatures.touch_slime(game, x, y)
    elif routine == routines.TOUCH_AMMO:
        items.touch_ammo(game, x, y)
    elif routine == routines.TOUCH_GEM:
        items.touch_gem(game, x, y)
    elif routine == routines.TOUCH_TORCH:
        items.touch_torch(game, x, y)
    elif routine == routines.TOUCH_ENERGIZER:
        items.touch_energizer(game, x, y)
    elif routine == routines.TOUCH_KEY:
        items.touch_key(game, x, y)
    elif routine == routines.TOUCH_DOOR:
        items.touch_door(game, x, y)
    elif routine == routines.TOUCH_PUSHABLE:
        items.touch_pushable(game, x, y)
    elif routine == routines.TOUCH_INVISIBLE:
        items.touch_invisible(game, x, y)
    elif routine == routines.TOUCH_FOREST:
        items.touch_forest(game, x, y)
    elif routine == routines.TOUCH_FAKE:
        items.touch_fake(game)
    elif routine == routines.TOUCH_WATER:
        items.touch_water(game)
    elif routine != routines.NO_TOUCH:
        raise routines.wild_call("touch", game.types.function(kind, at.TYPE_TOUCH_FUNCTION))
