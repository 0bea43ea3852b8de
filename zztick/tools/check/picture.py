"""A board as play begins, lit, with a finding's stats framed and numbered."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from typing import Final

from PIL import ImageDraw

from engine.layout.limits import BOARD_WIDTH
from engine.memory.board import on_board
from hw.frame import CELL_BYTES, COLUMNS, ROWS
from zztick.api.opening import open_world
from zztick.media.pixels import to_image
from zztick.worlds.model import BoardFile, WorldFile

_COLOURS: Final = ("#ff4040", "#40ff40", "#40c0ff")
_PLAYER: Final = b"\x02\x1f"
"""A title screen does not show the player."""
_ZOOM: Final = 2
_LABEL_HEIGHT: Final = 18


def marked_board(board: BoardFile, numbers: Sequence[int]) -> bytes:
    """A PNG. The board is shown as a title screen, where no tick has run yet."""
    still = [replace(stat, cycle=-1) for stat in board.stats]
    world = WorldFile([replace(board, dark=False, stats=still)], name=b"BOARD")
    frame = open_world(world.to_bytes()).frame()
    cells = bytearray(frame.cells)
    for player in (stat for stat in board.stats[:1] if on_board(stat.x, stat.y)):
        start = ((player.y - 1) * COLUMNS + player.x - 1) * CELL_BYTES
        cells[start : start + CELL_BYTES] = _PLAYER
    screen = to_image(frame._replace(cells=bytes(cells), blink_visible=True))
    width, height = screen.width // COLUMNS * _ZOOM, screen.height // ROWS * _ZOOM
    picture = screen.resize((width * COLUMNS, height * ROWS)).convert("RGB")
    picture = picture.crop((0, 0, width * BOARD_WIDTH, picture.height))
    pen = ImageDraw.Draw(picture)
    for place, number in enumerate(each for each in numbers if each < len(board.stats)):
        stat, colour = board.stats[number], _COLOURS[place % len(_COLOURS)]
        left, top = (stat.x - 1) * width, (stat.y - 1) * height
        pen.rectangle((left - 2, top - 2, left + width + 1, top + height + 1), None, colour, 2)
        label_top = top + height + 3 if stat.y < ROWS else top - _LABEL_HEIGHT - 3
        middle = (left + width // 2, label_top)
        pen.text(
            middle,
            str(number),
            colour,
            anchor="mt",
            font_size=_LABEL_HEIGHT,
            stroke_width=2,
            stroke_fill="black",
        )
    png = BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()
