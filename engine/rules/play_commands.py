"""The letter keys of play, and the cheat prompt."""

from typing import Final

from engine.context import Engine
from engine.drivers import sound_effects
from engine.layout import keys, limits
from engine.layout import offsets as at
from engine.memory.stat import Stat
from engine.menus.load_save import SAVED_GAME, ask_and_save
from engine.rules import messages
from engine.rules.combat import damage_tile
from engine.rules.messages import show_hint
from engine.rules.stat_list import clear_tile
from engine.screens.playfield import draw_around, draw_border, fade_in
from engine.screens.prompts import ANY_TEXT, ask_yes_no, sidebar_field
from engine.screens.sidebar import TORCH_TICKS, clear_rows, draw_counters
from engine.screens.window_input import show_page

_CHEAT_WIDTH: Final = 11
# Each adds to a counter.
_GIFTS: Final = {
    b"HEALTH": (at.HEALTH, 50),
    b"AMMO": (at.AMMO, 5),
    b"TORCHES": (at.TORCHES, 3),
    b"TIME": (at.TIME_PASSED, -30),
    b"GEMS": (at.GEMS, 5),
}


def obey_play_key(game: Engine, player: Stat) -> None:
    letter = game.controls.letter
    if letter == ord("T"):
        _light_torch(game, player)
    elif letter == ord("Q") or letter == keys.ESCAPE:
        ask_to_end_play(game)
    elif letter == ord("S"):
        ask_and_save(game, b"Save game:", at.SAVE_FILE, SAVED_GAME)
    elif letter == ord("P") and game.world.health > 0:
        game.image.set_flag(at.PAUSED, True)
    elif letter == ord("B"):
        game.image.set_flag(at.SOUND_ON, not game.image.flag(at.SOUND_ON))
        game.sound.stop()
        draw_counters(game)
        # Quirk 103: a clone, whose turn comes later, takes this for a shot.
        game.controls.key = keys.SPACE
    elif letter == ord("H"):
        show_page(game, b"GAME.HLP", b"Playing ZZT")
    elif letter == ord("F"):
        show_page(game, b"ORDER.HLP", b"Order form")
    elif letter == ord("?"):
        ask_for_cheat(game)
        game.controls.key = keys.NONE


def _light_torch(game: Engine, player: Stat) -> None:
    world = game.world
    if world.torch_ticks > 0:
        return
    if world.torches <= 0:
        show_hint(game, messages.NO_TORCH_HINT)
    elif not game.board.is_dark:
        show_hint(game, messages.NOT_DARK_HINT)
    else:
        world.torches -= 1
        world.torch_ticks = TORCH_TICKS
        draw_around(game, player.x, player.y)
        draw_counters(game)


def ask_to_end_play(game: Engine) -> None:
    if game.world.health <= 0:
        game.image.set_flag(at.LEAVING_LOOP, True)
        draw_border(game)
    else:
        game.image.set_flag(at.LEAVING_LOOP, ask_yes_no(game, b"End this game? "))
    game.controls.key = keys.NONE


def ask_for_cheat(game: Engine) -> None:
    """+NAME sets a flag and -NAME clears it. Either is then also tried as a cheat."""
    clear_rows(game, 4, 5)
    field = sidebar_field(_CHEAT_WIDTH)
    cheat = field.edit(game, b"", ANY_TEXT).upper()
    # The first character is looked at even if the line is empty.
    prefix = field.first_character
    if prefix is None:
        game.note_unset_read("the cheat prompt was left with nothing typed")
    elif prefix == ord("+"):
        cheat = cheat[1:]
        game.world.set_flag(cheat)
    elif prefix == ord("-"):
        cheat = cheat[1:]
        game.world.clear_flag(cheat)
    game.image.set_flag(at.DEBUGGING, game.world.has_flag(b"DEBUG"))
    _apply_cheat(game, cheat, prefix != ord("-"))
    game.sound.play(sound_effects.CHEAT)
    clear_rows(game, 4, 5)
    draw_counters(game)


def _apply_cheat(game: Engine, cheat: bytes, turns_on: bool) -> None:
    player = game.board.player
    if cheat in _GIFTS:
        counter, amount = _GIFTS[cheat]
        game.image.add(counter, amount)
    elif cheat == b"KEYS":
        for color in range(1, limits.KEY_COUNT + 1):
            game.world.set_key(color, True)
    elif cheat == b"DARK":
        game.image.set_flag(at.DARK, turns_on)
        fade_in(game)
    elif cheat == b"ZAP":
        for direction in range(4):
            x, y = game.compass(direction)
            damage_tile(game, player.x + x, player.y + y)
            clear_tile(game, player.x + x, player.y + y)
