"""Quirks 66 to 89: ZZT-OOP."""

from engine.layout import elements
from tests.quirks.props import robot


def test_066_thirty_three_commands(play):
    run = play(robot(*["#give gems 1", ":label", "'comment"] * 40), keys="up +2")
    assert [moment.world.gems for moment in run.ticks[:2]] == [33, 40]


def test_067_empty_command(play):
    end = play(robot("#if not a /e", "#if not a #set b", '#if b "text'), keys="up +3").end
    assert (end.stat(1).x, end.flags, end.message) == (6, ["B"], '"text')


def test_068_fallback_clause(play):
    clauses = robot("#try n set a", "#take gems 1 set b", "#give health 32767 set c", at="5,1")
    assert play(clauses).end.flags == ["A", "B", "C"]


def test_069_label_prefix_match(play):
    labels = robot("#a", ":ab", "#set letter", ":a_", "#set score", ":a1", "#set digit", ":a")
    # The jump lands on the line end before ":a1".
    assert play(labels).end.flags == ["DIGIT"]


def test_070_first_line_label(play):
    assert play(robot(":top", "#top")).end.message == "ERR: Bad command TOP"


def test_071_word_limits(play):
    end = play(robot("#set 9lives", "#set abcdefghijklmnopqrstuvwxyz")).end
    assert end.flags == ["ABCDEFGHIJKLMNOPQRST"]


def test_072_empty_flag(play):
    asker = robot("#if #give gems 1", "#set j", "#if #give ammo 1")
    end = play("world flags=A,B,C,D,E,F,G,H,I", asker).end
    assert (end.world.gems, end.world.ammo) == (1, 0)


def test_073_eleventh_flag(play):
    assert play("world flags=A,B,C,D,E,F,G,H,I,J", robot("#set k")).end.flags == list("ABCDEFGHIK")


def test_074_remote_zap_clobber(play):
    holders = robot("@twin", "#end", ":a", at="1,1..2,1")
    end = play(holders, robot("#zap twin:a", "#end", ":twin")).end
    assert [stat.code.split()[-1] for stat in end.stats[1:]] == [b"'a", b":a", b"'twin"]


def test_075_uneven_restore(play):
    end = play(robot("#restore a", "#end", "'a1", "'a2", "'a", "'a comment")).end
    assert end.stat(1).code.split(b"\r")[2:6] == [b":a1", b"'a2", b":a", b"'a comment"]


def test_076_lock_rules(play):
    locked = robot("@safe", "#lock", "#own", ":own", "#set own", "#end", ":a", "#set a", ":b")
    end = play(locked, robot("#safe:a", "#zap safe:b", at="9,9")).end
    assert end.flags == ["OWN"]
    assert end.stat(1).code.endswith(b"'b\r")


def test_077_unknown_word(play):
    end = play(robot("#send none", "#no:one", "#set a", "#none", "#set b")).end
    assert (end.flags, end.message) == (["A"], "ERR: Bad command NONE")


def test_078_bind_skips_a_line(play):
    # With `all`, the first stat is taken, named or not.
    source = robot("#set first", "#set second", at="9,9", settings="cycle=0")
    assert play(source, robot("#bind all")).end.flags == ["SECOND"]


def test_079_bottom_row(play):
    end = play(robot("#put s gem", "#put e gem", at="5,24")).end
    assert (end.kind(5, 25), end.kind(6, 24)) == (elements.EMPTY, elements.GEM)


def test_080_nameless_kind(play):
    assert play(robot("#put e")).end.kind(6, 5) == elements.EDGE


def test_081_colour_matching(play):
    asker = robot("#if any red lion set lion", "#if any green door set door")
    assert play("at 1,1 lion red cycle=0", "at 2,1 door green", asker).end.flags == ["DOOR"]


def test_082_same_element_placement(play):
    painter = robot("#put e red object", "#change player gem")
    end = play(painter, "at 6,5 object blue char=X").end
    assert (end.tile(6, 5), end.glyph(6, 5)) == ((elements.OBJECT, 0x0C), "X")
    assert end.kind(60, 24) == elements.PLAYER


def test_083_die_clears_the_floor(play):
    assert play(robot("#die", settings="under=fake")).end.tile(5, 5) == (elements.EMPTY, 0x70)


def test_084_ignored_numbers(play):
    lines = ("#char 0", "#char 256", "#cycle 0", "#take gems 0 set failed")
    end = play(robot(*lines, settings="cycle=2 char=X")).end
    assert (end.glyph(5, 5), end.stat(1).cycle, end.flags) == ("X", 2, [])


def test_085_counter_overflow(play):
    giver = robot("#give gems 1 set failed", "#give score 65537", "#give torches 99999999999")
    end = play("world gems=32767 ammo=32767", "at 60,23 ammo", giver, keys="up up +1").end
    assert (end.flags, end.world.gems, end.world.ammo) == (["FAILED"], 32767, -32764)
    assert (end.world.score, end.world.torches) == (1, 0)


def test_086_go_idle(play):
    end = play(robot("#go idle", "#set go"), robot("/idle", "#set slash", at="9,9")).end
    assert end.flags == ["SLASH"]


def test_087_walking_does_not_push(play):
    walker = robot("#walk e", "#end", ":thud", "#walk i", "#set thud")
    end = play(walker, robot("/e", at="7,6"), "at 8,5..8,6 boulder").end
    assert (end.flags, end.stat(1).x, end.stat(2).x) == (["THUD"], 7, 8)


def test_088_deferred_text(play):
    talker = robot("!a;" + "x" * 47 + "cut", "#give gems 1", "two", "#end", ":a", "y" * 60)
    run = play(talker, keys="up +4 enter +4")
    assert run.first(lambda moment: "two" in moment.text).world.gems == 1
    assert run.end.message == "y" * 50


def test_089_no_final_line_break(play):
    end = play("at 5,5 object cycle=1 code=/east").end
    assert (end.stat(1).x, end.message) == (6, "t")
