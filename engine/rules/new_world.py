"""A blank board and a blank world."""

from typing import Final

from engine.context import Engine
from engine.layout import elements, limits
from engine.layout import offsets as at
from engine.memory.board import cell_at, make_tile, on_board
from engine.memory.element_table import install_tile_types
from engine.storage.packing import change_board, length_offset, stamp_player

_UNLIMITED_SHOTS: Final = 255
_STARTING_HEALTH: Final = 100
_ZEROED_COUNTERS: Final = (
    *(at.BOARD_COUNT, at.CURRENT_BOARD, at.AMMO, at.GEMS, at.TORCHES, at.SCORE),
    *(at.TORCH_TICKS, at.ENERGIZER_TICKS, at.TIME_PASSED, at.TIME_STAMP, at.AIM_X, at.AIM_Y),
)
_MIDDLE_OF_SCALE: Final = 4
_FIRST_PARAM1: Final = {elements.OBJECT: 1, elements.BEAR: 8}


def create_board(game: Engine) -> None:
    """Quirk 38: only this ever lays the border. The player's record keeps most of what it held."""
    image, board, player = game.image, game.board, game.board.player
    for offset in (at.BOARD_NAME, at.MESSAGE, at.DARK, at.REENTER):
        image.set_byte(offset, 0)
    image.set_byte(at.MAX_SHOTS, _UNLIMITED_SHOTS)
    image.set_word(at.TIME_LIMIT, 0)
    image.set_long(at.EXITS, 0)
    edge, wall = image.word(at.EDGE_TILE), image.word(at.NEW_BOARD_WALL)
    for x in range(at.GRID_COLUMNS):
        for y in range(at.GRID_ROWS):
            is_inside = 1 < x < limits.BOARD_WIDTH and 1 < y < limits.BOARD_HEIGHT
            board.set_tile(cell_at(x, y), 0 if is_inside else wall if on_board(x, y) else edge)
    board.stat_count = 0
    player.x, player.y, player.cycle = limits.BOARD_WIDTH // 2, limits.BOARD_HEIGHT // 2, 1
    player.under = make_tile(elements.EMPTY, 0)
    player.code = player.length = 0
    stamp_player(game, elements.PLAYER)


def create_world(game: Engine) -> None:
    image, world = game.image, game.world
    install_tile_types(image, False)
    for offset in (*_ZEROED_COUNTERS, length_offset(0)):
        image.set_word(offset, 0)
    for kind in range(elements.KIND_COUNT):
        defaults = at.EDITOR_DEFAULTS + kind * at.DEFAULT_BYTES
        image.set_byte(defaults + at.DEFAULT_PARAM1, _FIRST_PARAM1.get(kind, _MIDDLE_OF_SCALE))
        image.set_byte(defaults + at.DEFAULT_PARAM2, _MIDDLE_OF_SCALE)
        image.set_byte(defaults + at.DEFAULT_PARAM3, 0)
        image.set_word(defaults + at.DEFAULT_STEP_X, 0)
        image.set_word(defaults + at.DEFAULT_STEP_Y, -1)
    image.set_block(at.HINTS, b"\x01" * at.HINT_COUNT)
    image.set_block(at.KEYS, bytes(limits.KEY_COUNT))
    world.is_saved_game = False
    world.health = _STARTING_HEALTH
    world.clear_flags()
    create_board(game)
    change_board(game, 0)
    image.set_text(at.BOARD_NAME, limits.LINE_TEXT, b"Title screen")
    image.set_byte(at.WORLD_FILE, 0)
    world.name = b""
