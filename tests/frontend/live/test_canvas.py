from frontend.live.canvas import Canvas
from tests.support.frames import frame_of
from zztick.formats.cp437 import to_text
from zztick.media.font_palette import PLAIN


def lines(canvas):
    text = to_text(bytes(canvas.characters))
    assert len(text) == canvas.columns * canvas.rows
    return [text[at : at + canvas.columns].rstrip() for at in range(0, len(text), canvas.columns)]


def test_a_panel_sits_beside_the_game_and_clips_its_text():
    canvas = Canvas(frame_of({(79, 1): (2, 0x1F)}), PLAIN, 90, 30)
    inside = canvas.whole.part(80, 0, 10, 3).box("Stats")
    inside.write(0, 0, "0123456789")
    inside.write(0, 1, "below")
    assert [line[79:] for line in lines(canvas)[:4]] == [
        " ┌─ Stats ┐",
        "☻│01234567│",
        " └────────┘",
        "",
    ]
    assert list(canvas.from_game[90 + 79 : 90 + 81]) == [1, 0]


def test_a_dialog_larger_than_the_game_stays_inside():
    canvas = Canvas(frame_of(), PLAIN)
    canvas.game.dialog("Big", ["x" * 100] * 40)
    assert lines(canvas)[23:] == ["│ " + "x" * 76 + " │", "└" + "─" * 78 + "┘"]
