"""Loads and saves worlds and saved games, which have one format."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import keys, limits
from engine.layout import offsets as at
from engine.menus.high_scores import load_scores
from engine.screens.io_error import report_error
from engine.screens.playfield import fade_out
from engine.screens.prompts import FILE_NAME, ask_in_sidebar
from engine.screens.sidebar import WHITE_ON_BLUE, YELLOW_ON_BLUE, clear_row, clear_rows
from engine.screens.window import TextWindow
from engine.screens.window_input import show_window
from engine.storage import packing
from engine.storage.pascal_file import PascalFile

WORLD: Final = b".ZZT"
SAVED_GAME: Final = b".SAV"
HEADER_BYTES: Final = 512

_VERSION_MARK: Final = b"\xff\xff"
_LOADING_FRAME_COUNT: Final = 8
_RED_ON_RED: Final = 0x44


def unload_world(game: Engine) -> None:
    packing.pack_board(game)
    for number in range(game.world.last_board + 1):
        packing.free_packed(game, number)


def load_world(game: Engine, name: bytes, extension: bytes, title_only: bool = False) -> bool:
    """A file that is refused has by then cost the old world."""
    name = name[: limits.LINE_TEXT]
    clear_rows(game, 4, 5)
    game.screen.write(62, 5, WHITE_ON_BLUE, b"Loading.....")
    file = PascalFile(game, name + extension)
    file.open()
    if report_error(game):
        return False
    unload_world(game)
    game.heap.write(game.image.long(at.FILE_BUFFER), file.read(HEADER_BYTES))
    if report_error(game) or not _unpack_header(game):
        return False
    if title_only:
        game.world.last_board = game.world.current_board = 0
        game.world.is_saved_game = True
    for number in range(game.world.last_board + 1):
        _show_progress(game, number % _LOADING_FRAME_COUNT)
        game.image.set_block(packing.length_offset(number), file.read(2))
        pointer = packing.allocate_packed(game, number)
        game.heap.write(pointer, file.read(packing.packed_length(game, number)))
    file.close()
    packing.unpack_board(game, game.world.current_board)
    game.image.set_text(at.WORLD_FILE, limits.LINE_TEXT, name)
    load_scores(game)
    clear_row(game, 5)
    return True


def _unpack_header(game: Engine) -> bool:
    """Quirk 63: the oldest worlds have no version mark before the board count."""
    header = game.heap.read(game.image.long(at.FILE_BUFFER), HEADER_BYTES)
    is_marked = header.startswith(_VERSION_MARK)
    header = header.removeprefix(_VERSION_MARK)
    game.image.set_block(at.BOARD_COUNT, header[:2])
    if not is_marked and game.world.last_board < 0:
        game.screen.write(63, 5, YELLOW_ON_BLUE, b"You need a newer")
        game.screen.write(63, 6, YELLOW_ON_BLUE, b" version of ZZT!")
        return False
    game.image.set_block(at.AMMO, header[2 : 2 + at.WORLD_HEADER_BYTES])
    return True


def _show_progress(game: Engine, frame: i64) -> None:
    text_offset = at.LOADING_FRAMES + frame * (at.LOADING_FRAME_TEXT + 1)
    game.screen.write_stored(69, 5, game.image.byte(at.LOADING_COLORS + frame), text_offset)


def save_world(game: Engine, name: bytes) -> None:
    packing.pack_board(game)
    game.screen.write(63, 5, WHITE_ON_BLUE, b"Saving...")
    file = PascalFile(game, name)
    file.create()
    is_spoilt = not report_error(game) and not _write_world(game, file)
    file.close()
    if is_spoilt:
        file.erase()
    packing.unpack_board(game, game.world.current_board)
    clear_row(game, 5)


def header_bytes(game: Engine) -> bytes:
    image = game.image
    header = _VERSION_MARK + image.block(at.BOARD_COUNT, 2)
    return (header + image.block(at.AMMO, at.WORLD_HEADER_BYTES)).ljust(HEADER_BYTES, b"\0")


def _write_world(game: Engine, file: PascalFile) -> bool:
    header = header_bytes(game)
    game.heap.write(game.image.long(at.FILE_BUFFER), header)
    file.write(header)
    if report_error(game):
        return False
    for number in range(game.world.last_board + 1):
        write_board(game, file, number)
        if report_error(game):
            return False
    return True


def write_board(game: Engine, file: PascalFile, number: i64) -> None:
    length = packing.packed_length(game, number)
    file.write(game.image.block(packing.length_offset(number), 2))
    file.write(game.heap.read(packing.packed_pointer(game, number), length))


def ask_and_save(game: Engine, question: bytes, name_offset: i64, extension: bytes) -> None:
    name = game.image.text(name_offset)[: limits.LINE_TEXT]
    name = ask_in_sidebar(game, question, extension, name, FILE_NAME)
    if game.controls.key != keys.ESCAPE and name:
        game.image.set_text(name_offset, limits.LINE_TEXT, name)
        if extension == WORLD:
            game.world.name = name
        save_world(game, name + extension)


def ask_and_load(game: Engine, extension: bytes) -> bool:
    window = TextWindow(game, b"ZZT Worlds" if extension == WORLD else b"Saved Games")
    for name in game.system.drive.matching("*" + extension.decode()):
        window.append(_menu_entry(game, name.encode("latin-1").removesuffix(extension)))
    window.append(b"Exit")
    show_window(game, window)
    loaded = False
    if window.position < len(window.lines) and not game.image.flag(at.WINDOW_CANCELLED):
        loaded = load_world(game, window.line(window.position).partition(b" ")[0], extension)
        fade_out(game, _RED_ON_RED)
    window.free()
    return loaded


def _menu_entry(game: Engine, name: bytes) -> bytes:
    """The official worlds are listed with their titles."""
    for number in range(game.image.integer(at.KNOWN_WORLD_COUNT)):
        if game.image.text_is(at.KNOWN_WORLD_NAMES + number * (limits.LINE_TEXT + 1), name):
            name = game.image.text(at.KNOWN_WORLD_TITLES + number * (limits.LINE_TEXT + 1))
    return name
