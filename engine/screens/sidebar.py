"""The sidebar: its labels for the title screen and for play, and the player's counters."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import elements, limits, tasks
from engine.layout import offsets as at
from engine.pascal.image import quotient
from hw.ram import signed

WHITE_ON_BLUE: Final = 0x1F
YELLOW_ON_BLUE: Final = 0x1E
GREY_KEY: Final = 0x70
CYAN_KEY: Final = 0x30
TORCH_TICKS: Final = 200

Label = tuple[int, int, int, bytes]
"""Column, row, colour and text."""

_BLANK_ROW: Final = b"\xb3".ljust(20)
_BLUE_ON_BLUE: Final = 0x11
_BROWN_ON_BLUE: Final = 0x16
_COUNTER_COLUMN: Final = 72
_ARROWS: Final = b"\x18\x19\x1a\x1b "

_BANNER: Final[list[Label]] = [
    (61, 0, WHITE_ON_BLUE, b"    - - - - -      "),
    (62, 1, GREY_KEY, b"      ZZT      "),
    (61, 2, WHITE_ON_BLUE, b"    - - - - -      "),
]


def command(row: int, key_color: int, key: bytes, color: int, text: bytes) -> list[Label]:
    return [(62, row, key_color, b" %s " % key), (65, row, color, text)]


_PLAY_LABELS: Final[list[Label]] = [
    *[
        (64, 7 + row, YELLOW_ON_BLUE, name.rjust(8))
        for row, name in enumerate(b"Health: Ammo: Torches: Gems: Score: Keys:".split())
    ],
    *command(14, GREY_KEY, b"T", WHITE_ON_BLUE, b" Torch"),
    *command(15, CYAN_KEY, b"B", WHITE_ON_BLUE, b""),
    *command(16, GREY_KEY, b"H", WHITE_ON_BLUE, b" Help"),
    (67, 18, CYAN_KEY, b" " + _ARROWS),
    (72, 18, WHITE_ON_BLUE, b" Move"),
    (61, 19, GREY_KEY, b" Shift " + _ARROWS),
    (72, 19, WHITE_ON_BLUE, b" Shoot"),
    *command(21, GREY_KEY, b"S", WHITE_ON_BLUE, b" Save game"),
    *command(22, CYAN_KEY, b"P", WHITE_ON_BLUE, b" Pause"),
    *command(23, GREY_KEY, b"Q", WHITE_ON_BLUE, b" Quit"),
]
# Row, colour, element.
_ICONS: Final = [
    (7, WHITE_ON_BLUE, elements.PLAYER),
    (8, 0x1B, elements.AMMO),
    (9, _BROWN_ON_BLUE, elements.TORCH),
    (10, 0x1B, elements.GEM),
    (12, WHITE_ON_BLUE, elements.KEY),
]
_TITLE_LABELS: Final[list[Label]] = [
    *command(7, CYAN_KEY, b"W", YELLOW_ON_BLUE, b" World:"),
    *command(11, GREY_KEY, b"P", WHITE_ON_BLUE, b" Play"),
    *command(12, CYAN_KEY, b"R", YELLOW_ON_BLUE, b" Restore game"),
    *command(13, GREY_KEY, b"Q", YELLOW_ON_BLUE, b" Quit"),
    *command(16, CYAN_KEY, b"A", WHITE_ON_BLUE, b" About ZZT!"),
    *command(17, GREY_KEY, b"H", YELLOW_ON_BLUE, b" High Scores"),
    *command(21, GREY_KEY, b"S", WHITE_ON_BLUE, b""),
]
_EDITOR_LABELS: Final = command(18, CYAN_KEY, b"E", YELLOW_ON_BLUE, b" Board Editor")


def clear_rows(game: Engine, first: i64, last: i64) -> None:
    for row in range(first, last + 1):
        clear_row(game, row)


def clear_row(game: Engine, row: i64) -> None:
    game.screen.write(limits.BOARD_WIDTH, row, _BLUE_ON_BLUE, _BLANK_ROW)


def draw_labels(game: Engine, labels: list[Label]) -> None:
    for x, y, color, text in labels:
        game.screen.write(x, y, color, text)


def draw_banner(game: Engine) -> None:
    clear_rows(game, 0, 24)
    draw_labels(game, _BANNER)


def draw_play_labels(game: Engine) -> None:
    draw_labels(game, _PLAY_LABELS)
    for row, color, kind in _ICONS:
        game.screen.put(62, row, color, game.types.character(kind))


def draw_title_labels(game: Engine) -> None:
    draw_world_name(game, game.world.name or b"Untitled")
    draw_labels(game, _TITLE_LABELS)
    if game.image.flag(at.EDITOR_ALLOWED):
        draw_labels(game, _EDITOR_LABELS)


def draw_world_name(game: Engine, name: bytes) -> None:
    game.screen.write(69, 8, WHITE_ON_BLUE, name)


def draw_counters(game: Engine) -> None:
    """Also where negative health becomes 0."""
    board, world, screen = game.board, game.world, game.screen
    if game.image.word(at.PLAYER_ELEMENT) != elements.PLAYER:
        return
    game.work.add(tasks.COUNTERS)
    if board.time_limit > 0:
        screen.write(64, 6, YELLOW_ON_BLUE, b"   Time:")
        _draw_number(game, _COUNTER_COLUMN, 6, signed(board.time_limit - world.time_passed), 1)
    else:
        clear_row(game, 6)
    if world.health < 0:
        world.health = 0
    _draw_number(game, _COUNTER_COLUMN, 7, world.health, 1)
    _draw_number(game, _COUNTER_COLUMN, 8, world.ammo, 2)
    _draw_number(game, _COUNTER_COLUMN, 9, world.torches, 1)
    _draw_number(game, _COUNTER_COLUMN, 10, world.gems, 1)
    _draw_number(game, _COUNTER_COLUMN, 11, world.score, 1)
    _draw_torch_gauge(game)
    for color in range(1, limits.KEY_COUNT + 1):
        if world.has_key(color):
            screen.put(71 + color, 12, 0x18 + color, game.types.character(elements.KEY))
        else:
            screen.put(71 + color, 12, WHITE_ON_BLUE, ord(" "))
    screen.write(
        65, 15, WHITE_ON_BLUE, b" Be quiet" if game.image.flag(at.SOUND_ON) else b" Be noisy"
    )
    if game.image.flag(at.DEBUGGING):
        screen.put(69, 4, YELLOW_ON_BLUE, ord("m"))
        _draw_number(game, 70, 4, game.heap.available(), 1)


def _draw_number(game: Engine, x: i64, y: i64, value: i64, blanks: i64) -> None:
    """Quirk 51: only `blanks` cells after it are cleared, so a shorter number leaves digits."""
    if value < 0:
        game.screen.put(x, y, YELLOW_ON_BLUE, ord("-"))
        x, value = x + 1, -value
    end, rest = x + 1, value
    while rest >= 10:
        end, rest = end + 1, rest // 10
    for blank in range(blanks):
        game.screen.put(end + blank, y, YELLOW_ON_BLUE, ord(" "))
    while end > x:
        end -= 1
        game.screen.put(end, y, YELLOW_ON_BLUE, ord("0") + value % 10)
        value //= 10


def _draw_torch_gauge(game: Engine) -> None:
    ticks = game.world.torch_ticks
    fifths = quotient(signed(ticks * 5), TORCH_TICKS)
    for place in range(2, 6):
        glyph = ord(" ") if ticks == 0 else 0xB1 if place <= fifths else 0xB0
        game.screen.put(73 + place, 9, _BROWN_ON_BLUE, glyph)
