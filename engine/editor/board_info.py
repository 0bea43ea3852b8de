"""The window of a board's settings."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.editor.boards import add_board, board_name, choose_board
from engine.editor.sidebar import draw_panel
from engine.editor.state import Editor
from engine.layout import keys, limits
from engine.layout import offsets as at
from engine.screens.prompts import DIGITS, ask_in_popup, ask_in_sidebar
from engine.screens.window import FORMATTED, TextWindow
from engine.screens.window_input import Viewer

# Line numbers.
_TITLE: Final = 1
_SHOTS: Final = 2
_DARK: Final = 3
_FIRST_EXIT: Final = 4
_REENTER: Final = 8
_TIME_LIMIT: Final = 9
_QUIT: Final = 10


def edit_board_info(game: Engine, editor: Editor) -> None:
    """The original allocates nine lines in vain and ten for each round, and frees the last ten."""
    window = TextWindow(game, b"Board Information")
    window.open()
    for _ in range(_QUIT - 1):
        window.new_line()
    while True:
        window.lines = []
        for _ in range(_QUIT):
            window.new_line()
        for place, line in enumerate(_describe(game)):
            window.set_line(place + 1, line)
        Viewer(game, window, FORMATTED, False).read()
        chosen = window.position if game.controls.key == keys.ENTER else _QUIT
        if chosen < _TIME_LIMIT:
            editor.is_modified = True
        if not _change_in_place(game, editor, chosen):
            break
    if chosen == _TITLE:
        ask_in_popup(game, b"New title for board:", at.BOARD_NAME)
    if _FIRST_EXIT <= chosen < _REENTER:
        _choose_exit(game, chosen - _FIRST_EXIT)
    else:
        window.close()
    window.free()


def _exit_label(game: Engine, side: i64) -> bytes:
    return game.image.text(at.EXIT_LABELS + side * (limits.SHORT_TEXT + 1))


def _describe(game: Engine) -> list[bytes]:
    image = game.image
    exits = [
        _exit_label(game, side) + b": " + board_name(game, image.byte(at.EXITS + side), True)
        for side in range(4)
    ]
    return [
        b"         Title: " + image.text(at.BOARD_NAME),
        b"      Can fire: %d shots." % image.byte(at.MAX_SHOTS),
        b" Board is dark: " + _yes_or_no(game, at.DARK),
        *exits,
        b"Re-enter when zapped: " + _yes_or_no(game, at.REENTER),
        b"  Time limit, 0=None: %d sec." % game.board.time_limit,
        b"          Quit!",
    ]


def _yes_or_no(game: Engine, offset: i64) -> bytes:
    return b"Yes" if game.image.flag(offset) else b"No "


def _change_in_place(game: Engine, editor: Editor, line: i64) -> bool:
    """Returns whether the line is one of those after which the window stays."""
    image = game.image
    if line == _DARK or line == _REENTER:
        offset = at.DARK if line == _DARK else at.REENTER
        image.set_flag(offset, not image.flag(offset))
        return True
    if line == _SHOTS:
        shots = _ask_number(game, b"Maximum shots?", b"", image.byte(at.MAX_SHOTS))
        image.set_byte(at.MAX_SHOTS, shots)
    elif line == _TIME_LIMIT:
        seconds = _ask_number(game, b"Time limit?", b" Sec", game.board.time_limit)
        image.set_word(at.TIME_LIMIT, seconds)
    else:
        return False
    draw_panel(game, editor)
    return True


def _ask_number(game: Engine, question: bytes, unit: bytes, value: i64) -> i64:
    answer = ask_in_sidebar(game, question, unit, b"%d" % value, DIGITS)
    if not answer:
        return value
    return 0 if answer == b"-" else int(answer.decode())


def _choose_exit(game: Engine, side: i64) -> None:
    image, offset = game.image, at.EXITS + side
    image.set_byte(offset, choose_board(game, _exit_label(game, side), image.byte(offset), True))
    if image.byte(offset) > game.world.last_board:
        add_board(game)
