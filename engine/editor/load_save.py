"""The editor's files: worlds, single boards and help pages."""

from typing import Final

from engine.context import Engine
from engine.drivers import sound_effects
from engine.editor.boards import is_too_large
from engine.editor.sidebar import draw_everything
from engine.editor.size_limit import LARGE_BOARD, refuse
from engine.editor.state import Editor
from engine.editor.text_editor import edit_text, texts_of
from engine.layout import keys
from engine.layout import offsets as at
from engine.menus.load_save import WORLD, ask_and_load, ask_and_save, unload_world, write_board
from engine.rules.new_world import create_board, create_world
from engine.screens.help_pages import load_page
from engine.screens.io_error import report_error
from engine.screens.prompts import FILE_NAME, ask_in_sidebar, ask_yes_no, pick_word
from engine.screens.sidebar import YELLOW_ON_BLUE, clear_rows
from engine.screens.window import TextWindow
from engine.storage import packing
from engine.storage.pascal_file import PascalFile, take_error

# Quirk 65: the editor refuses a world with this flag, and any saved game.
LOCK_FLAG: Final = b"SECRET"

_BOARD: Final = b".BRD"
_HELP: Final = b".HLP"
_REFUSAL_MS: Final = 2000


def is_locked(game: Engine) -> bool:
    return game.world.is_saved_game or game.world.has_flag(LOCK_FLAG)


def replace_with_new_world(game: Engine) -> None:
    """This also brings back the game's TileTypes, so dark boards are dark in the editor too."""
    unload_world(game)
    create_world(game)


def offer_to_save(game: Engine, editor: Editor) -> bool:
    """Returns false if the author backs out with Escape."""
    game.controls.key = keys.NONE
    if editor.is_modified and ask_yes_no(game, b"Save first? "):
        ask_and_save(game, b"Save world", at.WORLD_FILE, WORLD)
    editor.declined_to_save = game.controls.letter == ord("N")
    game.world.name = game.image.text(at.WORLD_FILE)
    return game.controls.key != keys.ESCAPE


def save(game: Engine, editor: Editor) -> None:
    ask_and_save(game, b"Save world:", at.WORLD_FILE, WORLD)
    if game.controls.key != keys.ESCAPE:
        editor.is_modified = False


def start_afresh(game: Engine, editor: Editor) -> None:
    if ask_yes_no(game, b"Make new world? ") and offer_to_save(game, editor):
        replace_with_new_world(game)
        _show_opened_world(game, editor)


def load(game: Engine, editor: Editor) -> None:
    if not offer_to_save(game, editor) or not ask_and_load(game, WORLD):
        return
    if is_locked(game) and not game.image.flag(at.DEBUGGING):
        _refuse_locked_world(game)
        replace_with_new_world(game)
    elif is_too_large(game, game.world.current_board):
        refuse(game, LARGE_BOARD)
        replace_with_new_world(game)
    _show_opened_world(game, editor)


def _show_opened_world(game: Engine, editor: Editor) -> None:
    editor.is_modified = False
    editor.worlds_opened += 1
    draw_everything(game, editor)


def _refuse_locked_world(game: Engine) -> None:
    what = b"a saved game!" if game.world.is_saved_game else b"  %s!" % game.world.name
    clear_rows(game, 3, 5)
    game.screen.write(63, 4, YELLOW_ON_BLUE, b"Can not edit")
    game.screen.write(63, 5, YELLOW_ON_BLUE, what)
    game.sound.play(sound_effects.REFUSAL)
    game.host.delay(_REFUSAL_MS)


def transfer_board(game: Engine, editor: Editor) -> None:
    exports = pick_word(game, True, 3, b"Transfer board:", b"Import Export", 1) == 1
    if game.controls.key == keys.ESCAPE:
        return
    question, name = b"Export board" if exports else b"Import board", game.image.text(at.BOARD_FILE)
    name = ask_in_sidebar(game, question, _BOARD, name, FILE_NAME, at.BOARD_FILE)
    if game.controls.key == keys.ESCAPE or not name:
        return
    file = PascalFile(game, name + _BOARD)
    if exports:
        _export_board(game, file)
    else:
        _import_board(game, editor, file)


def _export_board(game: Engine, file: PascalFile) -> None:
    file.create()
    if report_error(game):
        return
    packing.pack_board(game)
    write_board(game, file, game.world.current_board)
    packing.unpack_board(game, game.world.current_board)
    if not report_error(game):
        file.close()


def _import_board(game: Engine, editor: Editor, file: PascalFile) -> None:
    """The file is never closed. One that is cut short costs the board."""
    image, number = game.image, game.world.current_board
    file.open()
    if report_error(game):
        return
    size = file.read(2)
    if int.from_bytes(size, "little") > packing.FILE_BUFFER_BYTES:
        file.close()
        refuse(game, LARGE_BOARD)
        return
    packing.pack_board(game)
    packing.free_packed(game, number)
    image.set_block(packing.length_offset(number), size)
    if not report_error(game):
        pointer = packing.allocate_packed(game, number)
        game.heap.write(pointer, file.read(packing.packed_length(game, number)))
    if report_error(game):
        image.set_word(packing.length_offset(number), 0)
        create_board(game)
    else:
        packing.unpack_board(game, number)
    draw_everything(game, editor)
    image.set_long(at.EXITS, 0)


def edit_help_page(game: Engine, editor: Editor) -> None:
    name = ask_in_sidebar(game, b"File to edit", _HELP, b"", FILE_NAME)
    if not name:
        return
    window = TextWindow(game, b"Editing " + name)
    load_page(game, window, b"*" + name + _HELP)
    window.open()
    edit_text(game, window)
    if editor.protects_work:
        take_error(game)
    file = PascalFile(game, name + _HELP)
    file.create()
    # Not finding the page left an error behind, so the original stores a new page empty.
    if not take_error(game):
        file.write(b"".join([line + b"\r\n" for line in texts_of(window)]))
        file.close()
    window.free()
    window.close()
