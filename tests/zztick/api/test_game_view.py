import io

import numpy as np
import pytest
from PIL import Image

from tests.support.cores import core  # noqa: F401
from tests.support.original import needs_original
from zztick import InputError, Tape, open_world
from zztick.worlds.model import RawBoard, WorldFile
from zztick.worlds.text_reader import build_world

# ruff: noqa: F811

SHOP = build_world("""
world SHOP start=Shop gems=3 keys=red,white flags=OPEN
board Title
at 1,1 player
board Shop east=Cellar
at 5,4 player
at 60,2 gem cyan
at 6,4 object
    @Shopkeeper of the long name
    #end
    :touch
    $Welcome
    !buy;Buy ammo
    Or else:
    !-GAME;Read the rules
    !bye
    #end
    :buy
    #give ammo 5
    #set bought
    Anything else?
    !bye;No
    #end
    :bye
    #set left
at 10,10..11,10 object
    @Twin
board Cellar west=Shop dark time=90 shots=2 reenter
at 5,5 player
""")


def in_the_shop(**choices):
    game = open_world(SHOP, unpaused=True, **choices)
    game.start_play()
    return game


def test_the_player_and_the_world(core):
    game = in_the_shop(core=core)
    assert (game.flags, game.keys) == (["OPEN"], ["red", "white"])
    assert game.counters.items() >= {"health": 100, "gems": 3, "ammo": 0}.items()
    assert game.board[:3] == (1, "Shop", {"east": 2})
    assert game.boards[2] == (2, "Cellar", {"west": 1}, True, 2, True, 90, False)
    game.poke("Dark", 1)
    game.step(2)
    assert game.board.dark and game.boards[1].dark


def test_the_boards_are_known_on_the_title_screen(core):
    world = WorldFile.from_bytes(SHOP)
    world.boards[2] = RawBoard(b"\x03Bad")
    game = open_world(world.to_bytes(), core=core)
    before = game.boards
    game.start_play()
    expected = [("Title", False), ("Shop", False), ("Bad", True)]
    assert [(board.name, board.corrupt) for board in before] == expected
    assert game.boards == before


def test_tiles_go_by_row_and_column():
    game = in_the_shop()
    tiles = game.tiles
    assert tiles.shape == (25, 60)
    assert tiles[1, 59].tolist() == ("gem", 0x0B, 7)
    assert np.argwhere(tiles.element == "player").tolist() == [[3, 4]]
    game.press("up")
    game.finish_keys()
    assert (tiles[3, 4].element, game.tiles[3, 4].element) == ("player", "empty")


def test_a_stat_is_found_by_name():
    game = in_the_shop()
    assert game.stat("shopkeeper of the long name") == game.stat(1) == game.stats[1]
    for wrong, message in [("@twin", "stats 2 and 3"), ("Shopkeeper", "did you mean"), (4, "to 3")]:
        with pytest.raises(InputError, match=message):
            game.stat(wrong)


def test_a_window_is_read_and_answered(core):
    game = in_the_shop(core=core)
    assert game.window is None
    game.press("right")
    assert game.run_until(lambda game: game.window)
    title, lines, links, cursor = game.window
    assert (title, lines[:2], cursor) == (game.stat(1).name, ["$Welcome", "!buy;Buy ammo"], 0)
    assert links == [("buy", "Buy ammo", 1), ("-GAME", "Read the rules", 3), ("bye", "bye", 4)]
    with pytest.raises(InputError, match="no link 'sell'; it has 'Buy ammo', "):
        game.choose("sell")
    game.type("222")
    game.choose("buy AMMO")
    assert (game.counters["ammo"], game.window.lines[0]) == (5, "Anything else?")
    game.choose(0)
    assert (game.window, game.flags) == (None, ["OPEN", "BOUGHT", "LEFT"])
    with pytest.raises(InputError, match="no text window is open"):
        game.choose(0)


def test_a_link_to_a_page_and_closing(core):
    game = in_the_shop(core=core)
    game.press("right")
    game.run_until(lambda game: game.window)
    game.choose("-game")
    assert len(game.window.lines) > 25
    game.close_window()
    game.close_window()
    assert game.window is None and game.step(3, "tick")


def test_going_back_shuts_the_window(core):
    game = in_the_shop(core=core)
    game.press("right")
    game.step(20)
    window = game.window
    game.step_back(19)
    assert game.window is None
    game.step(19)
    assert game.window == window != None  # noqa: E711


@needs_original
def test_both_cores_show_the_same_window_at_every_interrupt():
    keys = "2 press w\n12 press escape\n20 press p\n24 press right\n36 press down\n38 press enter\n"
    games = [open_world(SHOP, tape=Tape.parse(keys), core=core) for core in ("native", "original")]
    titles = set()
    for _ in range(60):
        native, original = (game.window for game in games if game.step())
        assert native == original
        titles.add(native and native.title)
    assert titles == {None, "ZZT Worlds", "Shopkeeper of the long name"}


def test_the_picture_in_each_form(tmp_path):
    game, file = in_the_shop(), io.BytesIO()
    game.screenshot(file)
    game.screenshot(tmp_path / "a.png")
    assert file.getvalue() == (tmp_path / "a.png").read_bytes() == game._repr_png_()
    assert Image.open(file).convert("RGB").tobytes() == game.image().tobytes()
    assert (game.image().size, game.image().getpixel((639, 349))) == ((640, 350), (0, 0, 170))
    with pytest.raises(InputError, match="open for writing bytes"):
        game.screenshot(io.StringIO())
