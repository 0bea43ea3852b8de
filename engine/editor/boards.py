"""Whole boards: listing, adding, switching and clearing them."""

from mypy_extensions import i64

from engine.context import Engine
from engine.editor.sidebar import draw_everything
from engine.editor.size_limit import LARGE_BOARD, refuse
from engine.editor.state import Editor
from engine.layout import limits
from engine.layout import offsets as at
from engine.rules.new_world import create_board
from engine.rules.stat_list import remove_stat
from engine.screens.playfield import fade_in
from engine.screens.prompts import ask_in_popup, ask_yes_no
from engine.screens.window import TextWindow
from engine.screens.window_input import show_window
from engine.storage import packing
from hw.ram import linear


def board_name(game: Engine, number: i64, zero_is_none: bool) -> bytes:
    if number == 0 and zero_is_none:
        return b"None"
    if number == game.world.current_board:
        return game.image.text(at.BOARD_NAME)[: limits.LINE_TEXT]
    pointer = packing.packed_pointer(game, number)
    if linear(pointer) < at.HEAP_SEGMENT << 4:
        game.note_unset_read("the editor names a board that never existed")
    return game.heap.text(pointer)[: limits.LINE_TEXT]


def choose_board(game: Engine, title: bytes, number: i64, zero_is_none: bool) -> i64:
    """One past the last asks for a new board. Escape chooses just as Enter does."""
    window = TextWindow(game, title)
    window.position = number + 1
    for listed in range(game.world.last_board + 1):
        window.append(board_name(game, listed, zero_is_none))
    window.append(b"Add new board")
    show_window(game, window)
    window.free()
    return window.position - 1


def add_board(game: Engine) -> None:
    world = game.world
    if world.last_board >= limits.BOARD_SLOTS - 1:
        return
    packing.pack_board(game)
    world.last_board += 1
    world.current_board = world.last_board
    game.image.set_word(packing.length_offset(world.last_board), 0)
    create_board(game)
    fade_in(game)
    while not ask_in_popup(game, b"Room's Title:", at.BOARD_NAME):
        pass
    fade_in(game)


def is_too_large(game: Engine, number: i64) -> bool:
    """Such a board is safe while it stays packed."""
    return packing.packed_length(game, number) > packing.FILE_BUFFER_BYTES


def switch_board(game: Engine, editor: Editor) -> None:
    number = choose_board(game, b"Switch boards", game.world.current_board, False)
    if number > game.world.last_board:
        if ask_yes_no(game, b"Add new board? "):
            add_board(game)
    elif is_too_large(game, number):
        refuse(game, LARGE_BOARD)
        return
    packing.change_board(game, number)
    draw_everything(game, editor)


def clear_board(game: Engine) -> None:
    for index in range(game.board.stat_count, 0, -1):
        remove_stat(game, game.board.stat(index))
    create_board(game)
