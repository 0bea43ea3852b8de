"""Centipedes: a head that drags a chain of segments linked by Follower and Leader."""

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import elements, tasks
from engine.memory.board import NO_STAT, cell_at
from engine.memory.stat import Stat
from engine.pascal.image import sign
from engine.pascal.watchdog import CENTIPEDE_RING
from engine.rules.combat import collide
from engine.rules.stat_list import move_stat
from engine.screens.playfield import draw_tile


def tick_head(game: Engine, head: Stat) -> None:
    _steer(game, head)
    if _is_blocked(game, head, head.step_x, head.step_y):
        _swerve(game, head)
    if not head.is_moving():
        _turn_about(game, head)
    elif game.board.element_at(head.x + head.step_x, head.y + head.step_y) == elements.PLAYER:
        _bite(game, head)
    else:
        move_stat(game, head, head.x + head.step_x, head.y + head.step_y)
        _drag_body(game, head)


def tick_segment(game: Engine, segment: Stat) -> None:
    """One that has had no leader for two turns becomes a head."""
    if segment.leader < NO_STAT:
        _become(game, segment, elements.HEAD)
    elif segment.leader == NO_STAT:
        segment.leader -= 1


def _become(game: Engine, stat: Stat, kind: i64) -> None:
    game.board.set_element(cell_at(stat.x, stat.y), kind)


def _steer(game: Engine, head: Stat) -> None:
    player, random = game.board.player, game.random
    if head.x == player.x and random.below(10) < head.param1:
        head.set_step(0, sign(player.y - head.y))
    elif head.y == player.y and random.below(10) < head.param1:
        head.set_step(sign(player.x - head.x), 0)
    elif random.below(10) * 4 < head.param2 or not head.is_moving():
        x, y = random.direction()
        head.set_step(x, y)


def _is_blocked(game: Engine, head: Stat, step_x: i64, step_y: i64) -> bool:
    game.work.add(tasks.HEAD_TEST)
    kind = game.board.element_at(head.x + step_x, head.y + step_y)
    return not game.types.passable(kind) and kind != elements.PLAYER


def _swerve(game: Engine, head: Stat) -> None:
    """Tries one side, then the other, then the way back; failing all, stops."""
    game.work.add(tasks.SWERVE)
    back_x, back_y = -head.step_x, -head.step_y
    side_x = game.random.sign() * head.step_y
    side_y = game.random.sign() * head.step_x
    head.set_step(side_x, side_y)
    if not _is_blocked(game, head, side_x, side_y):
        return
    head.set_step(-side_x, -side_y)
    if not _is_blocked(game, head, -side_x, -side_y):
        return
    if _is_blocked(game, head, back_x, back_y):
        head.set_step(0, 0)
    else:
        head.set_step(back_x, back_y)


def _turn_about(game: Engine, head: Stat) -> None:
    _become(game, head, elements.SEGMENT)
    head.leader = NO_STAT
    link = head
    while link.follower > 0:
        # Quirk 117: links that form a ring are followed for ever, here and in `_drag_body`.
        game.watchdog.loop(CENTIPEDE_RING)
        game.work.add(tasks.TURNED_LINK)
        link.follower, link.leader = link.leader, link.follower
        link = game.board.stat(link.leader)
    link.follower = link.leader
    _become(game, link, elements.HEAD)


def _bite(game: Engine, head: Stat) -> None:
    if head.follower != NO_STAT:
        heir = game.board.stat(head.follower)
        _become(game, heir, elements.HEAD)
        heir.set_step(head.step_x, head.step_y)
        draw_tile(game, heir.x, heir.y)
    collide(game, head, head.x + head.step_x, head.y + head.step_y)


def _drag_body(game: Engine, head: Stat) -> None:
    link = head
    while True:
        step_x, step_y = link.step_x, link.step_y
        x, y = link.x - step_x, link.y - step_y
        if link.follower < 0 and not (
            _recruit(game, link, x - step_x, y - step_y)
            or _recruit(game, link, x - step_y, y - step_x)
        ):
            _recruit(game, link, x + step_y, y + step_x)
        if link.follower > 0:
            game.work.add(tasks.DRAGGED_LINK)
            follower = game.board.stat(link.follower)
            follower.leader = link.index
            follower.param1, follower.param2 = link.param1, link.param2
            follower.set_step(x - follower.x, y - follower.y)
            move_stat(game, follower, x, y)
        if link.follower == NO_STAT:
            return
        game.watchdog.loop(CENTIPEDE_RING)
        link = game.board.stat(link.follower)


def _recruit(game: Engine, tail: Stat, x: i64, y: i64) -> bool:
    game.work.add(tasks.SOUGHT_SEGMENT)
    if game.board.element_at(x, y) != elements.SEGMENT or game.board.stat_at(x, y).leader >= 0:
        return False
    tail.follower = game.board.index_at(x, y)
    return True
