"""The high-score list, which is kept under the name in the world's header."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import limits
from engine.layout import offsets as at
from engine.screens.io_error import report_error
from engine.screens.playfield import fade_in
from engine.screens.prompts import ask_in_popup
from engine.screens.window import AS_FILE, FORMATTED, TextWindow
from engine.screens.window_input import show_window
from engine.storage.pascal_file import PascalFile, take_error

_LIST_BYTES: Final = at.HIGH_SCORE_COUNT * at.HIGH_SCORE_BYTES
_HEADING: Final = (b"Score  Name", b"-----  " + b"-" * 34)


def _entry(rank: i64) -> i64:
    return at.HIGH_SCORES + rank * at.HIGH_SCORE_BYTES


def _points(game: Engine, rank: i64) -> i64:
    return game.image.integer(_entry(rank) + at.HIGH_SCORE_POINTS)


def _file(game: Engine) -> PascalFile:
    return PascalFile(game, game.world.name + b".HI")


def load_scores(game: Engine) -> None:
    file = _file(game)
    file.open()
    if not take_error(game):
        game.image.set_block(at.HIGH_SCORES, file.read(_LIST_BYTES))
    file.close()
    if take_error(game):
        for rank in range(at.HIGH_SCORE_COUNT):
            game.image.set_byte(_entry(rank), 0)
            game.image.set_word(_entry(rank) + at.HIGH_SCORE_POINTS, -1)


def _listing(game: Engine, title: bytes) -> TextWindow:
    window = TextWindow(game, title + game.world.name)
    for line in _HEADING:
        window.append(line)
    for rank in range(at.HIGH_SCORE_COUNT):
        name = game.image.text(_entry(rank))
        if name:
            window.append(b"%5d  %s" % (_points(game, rank), name))
    return window


def show_scores(game: Engine) -> None:
    load_scores(game)
    window = _listing(game, b"High scores for ")
    if len(window.lines) > len(_HEADING):
        show_window(game, window, AS_FILE)
    window.free()


def enter_score(game: Engine) -> None:
    image, score = game.image, game.world.score
    rank: i64 = 0
    while rank < at.HIGH_SCORE_COUNT and score < _points(game, rank):
        rank += 1
    if rank == at.HIGH_SCORE_COUNT or score <= 0:
        return
    lower_ranks = image.block(_entry(rank), _entry(at.HIGH_SCORE_COUNT - 1) - _entry(rank))
    image.set_block(_entry(rank + 1), lower_ranks)
    image.set_word(_entry(rank) + at.HIGH_SCORE_POINTS, score)
    image.set_text(_entry(rank), limits.LINE_TEXT, b"-- You! --")
    window = _listing(game, b"New high score for ")
    window.position = rank + 1
    window.open()
    window.draw(FORMATTED)
    name = ask_in_popup(game, b"Congratulations!  Enter your name:")
    image.set_text(_entry(rank), limits.LINE_TEXT, name)
    file = _file(game)
    file.create()
    file.write(image.block(at.HIGH_SCORES, _LIST_BYTES))
    file.close()
    report_error(game)
    window.close()
    fade_in(game)
    window.free()
