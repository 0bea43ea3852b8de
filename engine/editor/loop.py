"""The editor's loop, and the way into and out of it."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.editor import boards, drawing, load_save, sidebar, size_limit
from engine.editor.board_info import edit_board_info
from engine.editor.menus import choose_element
from engine.editor.settings import edit_stat
from engine.editor.state import DRAWING, MOVING, TYPING, Editor
from engine.layout import keys, limits
from engine.layout import offsets as at
from engine.memory.board import NO_STAT, cell_at
from engine.memory.element_table import ITEM_PAGE, install_tile_types
from engine.menus.load_save import WORLD, load_world
from engine.rules.play_commands import ask_for_cheat
from engine.screens.playfield import draw_tile, fade_in
from engine.screens.prompts import ask_yes_no
from engine.screens.sidebar import draw_banner
from engine.screens.window_input import show_page
from engine.storage.packing import change_board
from hw.machine import AT_CHECKPOINT

_BLINK_HUNDREDTHS: Final = 15
_BLINK_PHASES: Final = 3
_JOYSTICK_PAUSE_MS: Final = 70


def begin_editing(game: Engine, editor: Editor) -> None:
    """From the title screen."""
    if load_save.is_locked(game):
        load_save.replace_with_new_world(game)
    if game.world.current_board != 0:
        change_board(game, game.world.current_board)
    _set_up(game, editor)
    if game.world.last_board == 0:
        boards.add_board(game)


def open_directly(game: Engine, editor: Editor, name: bytes) -> None:
    """With no title screen, whose board would run. A world that is not there is a new one."""
    exists = (name + WORLD).decode("latin-1") in game.system.drive.files
    if exists:
        load_world(game, name, WORLD)
    game.image.set_text(at.WORLD_FILE, limits.LINE_TEXT, name)
    draw_banner(game)
    _set_up(game, editor)
    if not exists:
        boards.add_board(game)


def _set_up(game: Engine, editor: Editor) -> None:
    install_tile_types(game.image, True)
    game.image.set_word(at.TICK_COUNTER, 0)
    sidebar.draw_everything(game, editor)


def run_editor(game: Engine, editor: Editor) -> None:
    """Until the author quits. No local outlives a pass, so each starts at a checkpoint."""
    while True:
        game.machine.reach(AT_CHECKPOINT)
        _take_input(game, editor)
        letter = game.controls.letter
        if letter == ord("Q") or letter == keys.ESCAPE:
            if load_save.offer_to_save(game, editor):
                break
            sidebar.draw_panel(game, editor)
        elif not _obey_drawing_key(game, editor, letter) and _obey_command(game, editor, letter):
            sidebar.draw_panel(game, editor)
        if editor.lacks_room:
            editor.lacks_room = False
            editor.mode = MOVING
            size_limit.refuse(game, size_limit.NO_ROOM)
    game.controls.key = keys.NONE
    install_tile_types(game.image, False)


def _take_input(game: Engine, editor: Editor) -> None:
    controls = game.controls
    if editor.mode == DRAWING:
        drawing.plot(game, editor, editor.x, editor.y)
    editor.is_waiting = True
    controls.poll()
    editor.is_waiting = False
    if controls.key == keys.NONE and not controls.is_moving() and not controls.firing:
        _blink(game, editor)
        return
    editor.commands += 1
    draw_tile(game, editor.x, editor.y)
    if editor.mode == TYPING:
        drawing.type_text(game, editor)
    if controls.firing or controls.key == keys.SPACE:
        game.image.set_flag(at.BUTTON_SPENT, True)
        drawing.plot_or_erase(game, editor)
    if controls.is_moving():
        _move_cursor(game, editor)


def _blink(game: Engine, editor: Editor) -> None:
    if game.game_clock.has_elapsed(at.TICK_STAMP, _BLINK_HUNDREDTHS):
        editor.blink = (editor.blink + 1) % _BLINK_PHASES
    if editor.blink == 0:
        draw_tile(game, editor.x, editor.y)
    else:
        sidebar.draw_cursor(game, editor)
    sidebar.draw_choices(game, editor)


def _move_cursor(game: Engine, editor: Editor) -> None:
    controls = game.controls
    editor.x = max(1, min(int(editor.x + controls.x), limits.BOARD_WIDTH))
    editor.y = max(1, min(int(editor.y + controls.y), limits.BOARD_HEIGHT))
    sidebar.draw_cursor(game, editor)
    if controls.key == keys.NONE and game.image.flag(at.USING_JOYSTICK):
        game.host.delay(_JOYSTICK_PAUSE_MS)
    game.image.set_flag(at.BUTTON_SPENT, False)


def _obey_drawing_key(game: Engine, editor: Editor, letter: i64) -> bool:
    """The keys that leave the sidebar's labels alone. Returns whether it was one of them."""
    if letter == ord("P"):
        sidebar.next_pattern(game, editor)
    elif letter == ord("C"):
        sidebar.next_color(game, editor)
    elif letter == keys.TAB:
        editor.mode = DRAWING if editor.mode == MOVING else MOVING
    elif letter == keys.F4:
        editor.mode = MOVING if editor.mode == TYPING else TYPING
    elif letter == ord("X"):
        drawing.fill(game, editor)
    elif letter == keys.ENTER and game.board.index_at(editor.x, editor.y) == NO_STAT:
        tile = game.board.tile(cell_at(editor.x, editor.y))
        editor.copy(tile, b"", editor.copied_x, editor.copied_y)
    elif letter == ord("`"):
        sidebar.draw_everything(game, editor)
    elif letter == ord("H"):
        show_page(game, b"editor.hlp", b"World editor help")
    elif letter == ord("I"):
        edit_board_info(game, editor)
        fade_in(game)
    else:
        return False
    return True


def _obey_command(game: Engine, editor: Editor, letter: i64) -> bool:
    """Returns whether the sidebar must be drawn again."""
    if keys.F1 <= letter <= keys.F3:
        choose_element(game, editor, ITEM_PAGE + letter - keys.F1)
    elif letter == keys.ENTER:
        edit_stat(game, editor, game.board.stat_at(editor.x, editor.y))
    elif letter == ord("B"):
        boards.switch_board(game, editor)
    elif letter == ord("Z"):
        if ask_yes_no(game, b"Clear board? "):
            boards.clear_board(game)
            sidebar.draw_everything(game, editor)
            return False
    elif letter == ord("L"):
        load_save.load(game, editor)
    elif letter == ord("S"):
        load_save.save(game, editor)
    elif letter == ord("N"):
        load_save.start_afresh(game, editor)
    elif letter == ord("T"):
        load_save.transfer_board(game, editor)
    elif letter == ord("!"):
        load_save.edit_help_page(game, editor)
    elif letter == ord("?"):
        ask_for_cheat(game)
    else:
        return False
    return True
