"""Small worlds for the editor, and a hand to press its keys."""

from contextlib import suppress

from tests.fuzz.editing_tapes import PAUSE, events_for
from zztick import GameCrash
from zztick.sources.drive_contents import Content
from zztick.tools.editing.edit_session import EditSession
from zztick.worlds.model import WorldFile
from zztick.worlds.text_reader import build_world

# The cursor starts at 30,12, on the object.
SHOP = """
world SHOP start=Shop
board Title
board Shop
at 5,5 player
at 30,12 object char=65 cycle=8
    @Clerk
    #end
at 32,12 lion
at 34,12 object char=66
at 10,10 head
at 11,10 segment
board Cellar
"""


def shop():
    """Stat 3 is bound to stat 1, and stat 5 follows stat 4."""
    world = WorldFile.from_bytes(build_world(SHOP))
    stats = world.boards[1].stats
    stats[3].bound_to, stats[4].follower, stats[5].leader = 1, 5, 4
    return world


def shop_with_size(size):
    """The clerk's program is padded until the board packs to that many bytes."""
    world = shop()
    board = world.boards[1]
    missing = size + 2 - len(board.to_bytes())
    board.stats[1].code += ((b"'" * 39 + b"\r") * missing)[-missing:]
    return world


def open_bench(world=None, **files):
    data = (world or shop()).to_bytes()
    others = {name.replace("_", "."): contents for name, contents in files.items()}
    return EditSession(Content("SHOP.ZZT", {"SHOP.ZZT": data, **others}))


def strike(game, keys, after_interrupt=lambda: None):
    """Keys as in `tests.fuzz.editing_tapes`, with spaces between them."""
    words = keys.split()
    events = events_for(words, start=game.interrupt)
    pauses = len(words) - len(" ".join(words).rstrip(f"{PAUSE} ").split())
    for now in range(game.interrupt, events[-1].interrupt + 2 + 6 * pauses):
        for event in events:
            if event.interrupt == now:
                game.send(event.action, event.argument)
        with suppress(GameCrash):
            game.step()
        after_interrupt()


def work(edit_session, keys):
    strike(edit_session.game, keys, edit_session.observe)


def shows(game, text):
    return text in "\n".join(game.screen)


def board_of(edit_session):
    world = WorldFile.from_bytes(edit_session.world)
    return world.boards[world.start_board]
