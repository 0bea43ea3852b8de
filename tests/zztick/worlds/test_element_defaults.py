from engine import kinds
from zztick import open_world
from zztick.worlds.elements import CYCLES, color_of

FIRST_CHOSEN_COLOR = 0xF0


def test_the_defaults_are_the_games_own():
    game = open_world()
    for kind in range(kinds.KIND_COUNT):
        assert game.read(f"TileTypes[{kind}].Cycle") == CYCLES.get(kind, -1)
        color = game.read(f"TileTypes[{kind}].Color")
        if color < FIRST_CHOSEN_COLOR and kind not in (kinds.EMPTY, kinds.MONITOR):
            assert color_of(kind) == color
