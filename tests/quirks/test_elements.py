"""Quirks 90 to 103: elements and input."""

from engine.layout import elements
from tests.quirks.props import SAVE, robot
from zztick.worlds.model import WorldFile

AMMO = "world ammo=9"


def place(stat):
    return stat.x, stat.y


def test_090_player_clones(play):
    run = play("world torch-ticks=100", "|@", "at 9,9 player", keys="down +1 right +1")
    assert (place(run.end.stat(0)), place(run.end.stat(1))) == ((10, 9), (9, 9))
    assert run.ticks[0].world.torch_ticks - run.ticks[1].world.torch_ticks == 2


def test_091_duplicator_touch(play):
    end = play("|.d♦", "|@", "d = duplicator step=east p1=5", "♦ = gem").end
    assert (end.world.gems, end.kind(3, 1)) == (1, elements.EMPTY)


def test_092_edge_tiles_anywhere(play):
    end = play("board north=2", "at 9,9 player", "at 9,7 edge", "board", keys="up up +1").end
    assert (end.board, place(end.stat(0))) == (2, (9, 25))


def test_093_blocked_exit_still_touches(play):
    run = play("board east=2", "board", "at 1,24 invisible", keys=f"up right {SAVE}")
    assert run.end.board == 1
    assert WorldFile.from_bytes(run.files["SAVED.SAV"]).boards[2].tile(1, 24)[0] == elements.NORMAL


def test_094_passage_choice(play):
    far_side = ["|@P", "| P b", "|P", "P = passage red", "b = passage red blink"]
    end = play("at 60,23 passage red to=2", "board", *far_side, keys="up up +1").end
    assert (place(end.stat(0)), end.tile(1, 1)) == ((2, 2), (elements.EMPTY, 0))


def test_095_point_blank_shots(play):
    targets = [robot("#end", ":shot", "#set shot", at="60,23"), "at 59,24 lion cycle=0"]
    keys = "up shift+up shift+left +1"
    end = play(AMMO, *targets, keys=keys).end
    assert (end.flags, end.kind(59, 24), end.world.score) == ([], elements.EMPTY, 0)
    assert play(AMMO + " energizer-ticks=50", *targets, keys=keys).end.kind(59, 24) == elements.LION


def test_096_vertical_blink_wall(play):
    end = play("|.b", "|..#", "|.@", "b = blink-wall step=south p1=1 p2=8", keys="up +3").end
    assert (place(end.stat(0)), end.stat(0).under_type) == ((3, 2), elements.NORMAL)


def test_097_conveyor_mix_up(play):
    run = play("|", "|L/", "|", "|@", "L = lion cycle=0", "/ = clockwise cycle=1", keys="up")
    moment = run.ticks[0]
    assert moment.kind(*place(moment.stat(0))) == elements.LION


def test_098_crushing(play):
    end = play("|.■▓♦#", "|@", "■ = boulder", "▓ = fake", "♦ = gem", keys="up right right +1").end
    assert [end.kind(x, 1) for x in (3, 4)] == [elements.PLAYER, elements.BOULDER]
    assert (end.stat(0).under_type, end.world.gems) == (elements.EMPTY, 0)


def test_099_drawing_changes_state(play):
    for light, color in (("", 0x0A), ("dark", 0x09)):
        assert (
            play(f"board {light}", "at 5,5 star blue nostat", keys="up").end.tile(5, 5)[1] == color
        )


def test_100_pusher_chains(play):
    end = play("at 2,1 pusher step=east", "at 1,1 pusher step=east cycle=0").end
    assert end.stat(2).x == end.stat(1).x - 1 > 1


def test_101_key_backlog(play):
    assert place(play(keys="up up,left +3").end.stat(0)) == (60, 22)


def test_102_live_shift(play):
    end = play(AMMO, keys="up left,shift +1").end
    assert (end.world.ammo, place(end.stat(0))) == (8, (60, 24))


def test_103_space_and_b(play):
    assert play(AMMO, keys="up space +1").end.world.ammo == 9
    assert play(AMMO, keys="up up space +1").end.world.ammo == 8
    clone = ["at 30,20 player", "at 9,9 player"]
    assert play(AMMO, *clone, keys="up shift+left +1 b +1").end.world.ammo == 9 - 2 - 1
