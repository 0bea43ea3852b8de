"""The title screen's commands, and the way into and out of the game loop."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import elements, keys
from engine.layout import offsets as at
from engine.main.scheduler import prepare_loop
from engine.menus.high_scores import enter_score, show_scores
from engine.menus.load_save import SAVED_GAME, WORLD, ask_and_load, load_world
from engine.rules.elements.board_exits import enter_board
from engine.rules.messages import clear_message
from engine.rules.new_world import create_world
from engine.rules.play_commands import ask_for_cheat
from engine.screens import sidebar
from engine.screens.playfield import fade_to_board
from engine.screens.prompts import ask_yes_no, slider
from engine.screens.window_input import show_page
from engine.storage.packing import change_board, stamp_player

# What follows a command.
SAME_TITLE: Final = 0
NEW_TITLE: Final = 1
PLAY: Final = 2
EDIT: Final = 3


def begin_title(game: Engine, is_new: bool) -> None:
    if is_new:
        change_board(game, 0)
    game.image.set_word(at.PLAYER_ELEMENT, elements.MONITOR)
    game.image.set_flag(at.PAUSED, False)
    sidebar.draw_banner(game)
    _speed_slider(game, False)
    sidebar.draw_title_labels(game)
    if game.image.flag(at.FIRST_LOOP):
        _load_startup_world(game)
    stamp_player(game, elements.MONITOR)
    clear_message(game)
    game.screen.write(62, 5, 0x1B, b"Pick a command:")
    if is_new:
        fade_to_board(game)
    prepare_loop(game)


def begin_play(game: Engine, paused: bool) -> None:
    game.image.set_word(at.PLAYER_ELEMENT, elements.PLAYER)
    game.image.set_flag(at.PAUSED, paused)
    sidebar.draw_banner(game)
    sidebar.draw_play_labels(game)
    sidebar.draw_counters(game)
    stamp_player(game, elements.PLAYER)
    fade_to_board(game)
    prepare_loop(game)


def end_loop(game: Engine) -> None:
    game.sound.stop()
    player_element = game.image.word(at.PLAYER_ELEMENT)
    if player_element == elements.MONITOR:
        sidebar.clear_row(game, 5)
    elif player_element == elements.PLAYER and game.world.health <= 0:
        enter_score(game)
    stamp_player(game, elements.PLAYER)
    game.image.set_flag(at.SOUND_BLOCKED, False)


def note_starting_board(game: Engine) -> None:
    game.image.set_word(at.STARTING_BOARD, game.world.current_board)


def obey_title_key(game: Engine) -> i64:
    letter = game.controls.letter
    if letter == ord("W") and ask_and_load(game, WORLD):
        note_starting_board(game)
        return NEW_TITLE
    if letter == ord("P") and _reload_if_played(game):
        change_board(game, game.image.integer(at.STARTING_BOARD))
        enter_board(game)
        return PLAY
    if letter == ord("R") and ask_and_load(game, SAVED_GAME):
        note_starting_board(game)
        change_board(game, game.world.current_board)
        return PLAY
    if letter == ord("E") and game.image.flag(at.EDITOR_ALLOWED):
        return EDIT
    if letter == ord("A"):
        show_page(game, b"ABOUT.HLP", b"About ZZT...")
    elif letter == ord("S"):
        _speed_slider(game, True)
        game.controls.key = keys.NONE
    elif letter == ord("H"):
        show_scores(game)
    elif letter == ord("|"):
        ask_for_cheat(game)
    elif letter == ord("Q") or letter == keys.ESCAPE:
        game.image.set_flag(at.QUITTING, ask_yes_no(game, b"Quit ZZT? "))
    return SAME_TITLE


def _speed_slider(game: Engine, editable: bool) -> None:
    speed = game.image.byte(at.GAME_SPEED)
    slider(game, editable, 66, 21, b"Game speed:;FS", speed, at.GAME_SPEED)


def _load_startup_world(game: Engine) -> None:
    """Quirk 62: loads only the title board, marked as played so that Play loads the rest."""
    name = game.image.text(at.STARTUP_FILE)
    sidebar.clear_row(game, 8)
    sidebar.draw_world_name(game, name)
    if not load_world(game, name, WORLD, True):
        create_world(game)
    note_starting_board(game)
    change_board(game, 0)
    game.image.set_flag(at.FIRST_LOOP, False)


def _reload_if_played(game: Engine) -> bool:
    """Quirk 61: the file is found by the name in its header.

    Returns whether there is a world to play.
    """
    if not game.world.is_saved_game or game.image.flag(at.DEBUGGING):
        return True
    loaded = load_world(game, game.world.name, WORLD)
    note_starting_board(game)
    return loaded
