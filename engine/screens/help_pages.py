"""Help pages: read from ZZT.DAT or from a text file, and sent to the printer."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import limits
from engine.layout import offsets as at
from engine.memory.heap import offset_by
from engine.screens.window import TextWindow
from engine.storage.pascal_file import PascalFile, take_error
from hw.frame import COLUMNS

END_OF_PAGE: Final = b"@"
NO_PAGE: Final = -1

_INDEX_BYTES: Final = at.ORDER_FOOTER - at.HELP_PAGE_COUNT
_PRINT_MARGIN: Final = b" " * 10
_FORM_FEED: Final = b"\f"


def load_page(game: Engine, window: TextWindow, name: bytes) -> None:
    """A name that starts with * is looked for on the drive alone."""
    if b"." not in name:
        name = (name + b".HLP")[: limits.LINE_TEXT]
    is_loose = name.startswith(b"*")
    name = name[1:] if is_loose else name
    window.lines, window.position, window.file_name = [], 1, name.upper()
    if game.image.word(at.HELP_PAGE_COUNT) == 0:
        _read_index(game)
    page = NO_PAGE if is_loose else find_page(game, name)
    if page == NO_PAGE:
        _read_text_file(game, window, name)
    else:
        _read_packed_page(game, window, page)


def find_page(game: Engine, name: bytes) -> i64:
    found: i64 = NO_PAGE
    for page in range(game.image.integer(at.HELP_PAGE_COUNT)):
        if (
            game.image.text(at.HELP_PAGE_NAMES + page * (limits.LINE_TEXT + 1)).upper()
            == name.upper()
        ):
            found = page
    return found


def open_at_page(game: Engine, page: i64) -> PascalFile:
    file = _help_file(game)
    file.seek(game.image.long(at.HELP_PAGE_STARTS + page * 4))
    return file


def _help_file(game: Engine) -> PascalFile:
    file = PascalFile(game, game.image.text(at.HELP_FILE))
    file.open()
    return file


def _read_index(game: Engine) -> None:
    file = _help_file(game)
    if not take_error(game):
        game.image.set_block(at.HELP_PAGE_COUNT, file.read(_INDEX_BYTES))
    if take_error(game):
        game.image.set_word(at.HELP_PAGE_COUNT, -1)
    file.close()


def _read_text_file(game: Engine, window: TextWindow, name: bytes) -> None:
    """Closing a file that was not found leaves an error for the next load or save."""
    file = PascalFile(game, name)
    file.open()
    if not take_error(game):
        for line in file.read_lines():
            window.append(line)
    file.close()


def _read_packed_page(game: Engine, window: TextWindow, page: i64) -> None:
    heap, file = game.heap, open_at_page(game, page)
    if take_error(game):
        return
    has_ended = False
    while not take_error(game) and not has_ended:
        line = window.new_line()
        heap.write(line, file.read(1))
        heap.write(offset_by(line, 1), file.read(heap.read(line, 1)[0]))
        has_ended = heap.text(line) == END_OF_PAGE
        if has_ended:
            heap.set_text(line, limits.LINE_TEXT, b"")
    file.close()


def print_page(game: Engine, window: TextWindow) -> None:
    printer = PascalFile(game, b"LPT1")
    printer.create()
    if not take_error(game):
        lines = [_for_printing(window.line(n)) for n in range(1, len(window.lines) + 1)]
        if window.file_name == b"ORDER.HLP":
            lines.append(game.heap.text(game.image.long(at.ORDER_FOOTER)))
        printer.write(b"".join([line + b"\r\n" for line in lines]) + _FORM_FEED)
    printer.close()


def _for_printing(line: bytes) -> bytes:
    if line.startswith(b"$"):
        return b" " * ((COLUMNS - len(line) + 1) // 2) + line[1:]
    if line.startswith((b"!", b":")):
        return line.partition(b";")[2]
    return _PRINT_MARGIN + line if line else line
