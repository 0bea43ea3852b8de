from engine.layout import elements
from zztick import open_world
from zztick.worlds.element_defaults import CYCLES, color_of

FIRST_CHOSEN_COLOR = 0xF0


def test_the_defaults_are_the_games_own():
    game = open_world()
    for kind in range(elements.KIND_COUNT):
        assert game.read(f"TileTypes[{kind}].Cycle") == CYCLES.get(kind, -1)
        color = game.read(f"TileTypes[{kind}].Color")
        if color < FIRST_CHOSEN_COLOR and kind not in (elements.EMPTY, elements.MONITOR):
            assert color_of(kind) == color
