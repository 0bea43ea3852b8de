"""Questions asked in the sidebar or in a pop-up box."""

from typing import Final

from mypy_extensions import i64

from engine.context import Engine
from engine.layout import keys, limits
from engine.layout import offsets as at
from engine.pascal.image import quotient
from engine.screens.playfield import draw_tile
from engine.screens.sidebar import WHITE_ON_BLUE, YELLOW_ON_BLUE, clear_row, clear_rows

# What a text prompt accepts.
DIGITS: Final = b"0123456789"
FILE_NAME: Final = b"-" + DIGITS + b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
ANY_TEXT: Final = bytes(range(keys.SPACE, keys.EXTENDED))

POINTER: Final = 0x1F
BLINKING_WHITE_ON_BLUE: Final = 0x9F
LOCAL: Final = -1
"""In place of an offset: the text being typed is not in the data segment."""

_SLIDER_TOP: Final = 8
_CHARACTERS_EACH_SIDE: Final = 4
_WORDS_COLUMN: Final = 63
_POPUP_COLOR: Final = 0x4F
_POPUP_ROWS: Final = [
    *(at.WINDOW_TOP, at.WINDOW_SIDES, at.WINDOW_DIVIDER),
    *(at.WINDOW_SIDES, at.WINDOW_SIDES, at.WINDOW_BOTTOM),
]


class TextField:
    def __init__(self, x: int, y: int, width: int, background: int, color: int) -> None:
        self.x = x
        self.y = y
        self.width = width
        self.background = background
        self.color = color
        self.first_character: int | None = None
        """What stands first in the text's storage, even after it is deleted; None until then."""

    def edit(self, game: Engine, text: bytes, accepted: bytes, home: i64 = LOCAL) -> bytes:
        """Escape gives the old text back. `home` is kept up to date as the text changes."""
        original = text
        is_untouched = True
        while True:
            self._draw(game, text)
            key = game.controls.wait_for_key()
            if len(text) < self.width and keys.SPACE <= key < keys.EXTENDED:
                typed = b"%c" % key if key in accepted else b""
                text = (b"" if is_untouched else text) + typed
                if accepted == FILE_NAME:
                    text = text[: len(text) - len(typed)] + typed.upper()
            elif key == keys.LEFT or key == keys.BACKSPACE:
                text = text[:-1]
            elif key == keys.ESCAPE:
                text = original
            is_untouched = False
            if text:
                self.first_character = text[0]
            if home != LOCAL:
                game.image.set_text(home, limits.LINE_TEXT, text)
            if key == keys.ENTER or key == keys.ESCAPE:
                return text

    def _draw(self, game: Engine, text: bytes) -> None:
        screen = game.screen
        screen.write(self.x, self.y, self.color, b" " * self.width)
        screen.write(self.x, self.y - 1, self.background, b" " * (self.width + 1))
        screen.put(self.x + len(text), self.y - 1, self.background | 0x0F, POINTER)
        screen.write(self.x, self.y, self.color, text)


def sidebar_field(width: int) -> TextField:
    return TextField(63, 5, width, YELLOW_ON_BLUE, 0x0F)


def ask_in_sidebar(
    game: Engine, question: bytes, suffix: bytes, text: bytes, accepted: bytes, home: i64 = LOCAL
) -> bytes:
    clear_rows(game, 3, 5)
    game.screen.write(75 - len(question), 3, WHITE_ON_BLUE, question)
    field = sidebar_field(8)
    game.screen.write(field.x, field.y, field.color, b" " * field.width + suffix)
    text = field.edit(game, text, accepted, home)
    clear_rows(game, 3, 5)
    return text


def ask_in_popup(game: Engine, question: bytes, home: i64 = LOCAL) -> bytes:
    width = game.image.integer(at.WINDOW_WIDTH)
    for row, text_offset in enumerate(_POPUP_ROWS):
        game.screen.write_stored(3, 18 + row, _POPUP_COLOR, text_offset)
    game.screen.write(4 + quotient(width - len(question), 2), 19, _POPUP_COLOR, question)
    if home != LOCAL:
        game.image.set_byte(home, 0)
    answer = TextField(10, 22, width - 16, _POPUP_COLOR, 0x4E).edit(game, b"", ANY_TEXT, home)
    for y in range(19, 19 + len(_POPUP_ROWS)):
        for x in range(4, width + 5):
            draw_tile(game, x, y)
    return answer


def ask_yes_no(game: Engine, question: bytes) -> bool:
    clear_rows(game, 3, 5)
    game.screen.write(63, 5, WHITE_ON_BLUE, question)
    game.screen.put(63 + len(question), 5, 0x9E, ord("_"))
    while game.controls.wait_for_key() not in b"YyNn\x1b":
        pass
    clear_row(game, 5)
    return game.controls.letter == ord("Y")


def slider(
    game: Engine, editable: bool, x: i64, y: i64, prompt: bytes, value: i64, home: i64 = LOCAL
) -> i64:
    """A value of 0 to 8. A prompt that ends like ";FS" names the two ends of the scale."""
    controls, screen = game.controls, game.screen
    ends = b"19"
    if prompt[-3:-2] == b";":
        prompt, ends = prompt[:-3], prompt[-2:]
    clear_rows(game, y, y + 2)
    screen.write(x, y, _prompt_color(editable), prompt)
    screen.write(x, y + 2, YELLOW_ON_BLUE, ends[:1] + b"....:...." + ends[1:])
    while editable:
        if game.image.flag(at.JOYSTICK_MOVED):
            game.host.delay(45)
        screen.put(x + value + 1, y + 1, BLINKING_WHITE_ON_BLUE, POINTER)
        controls.poll()
        is_digit = ord("1") <= controls.key <= ord("9")
        chosen = controls.key - ord("1") if is_digit else value + controls.x
        if (is_digit or chosen != value) and 0 <= chosen <= _SLIDER_TOP:
            value = chosen
            clear_row(game, y + 1)
            if home != LOCAL:
                game.image.set_byte(home, value)
        editable = not controls.has_answered()
    screen.put(x + value + 1, y + 1, WHITE_ON_BLUE, POINTER)
    return value


def pick_character(game: Engine, editable: bool, x: i64, y: i64, prompt: bytes, home: i64) -> None:
    """Scrolls through the character set. The choice is the byte at `home`."""
    controls, image, screen = game.controls, game.image, game.screen
    clear_rows(game, y, y + 2)
    screen.write(x, y, _prompt_color(editable), prompt[: limits.LINE_TEXT])
    middle = x + _CHARACTERS_EACH_SIDE + 1
    screen.put(middle, y + 1, BLINKING_WHITE_ON_BLUE, POINTER)
    while True:
        for distance in range(-_CHARACTERS_EACH_SIDE, _CHARACTERS_EACH_SIDE + 1):
            screen.put(middle + distance, y + 2, YELLOW_ON_BLUE, image.byte(home) + distance)
        if not editable:
            break
        game.host.delay(25)
        controls.poll()
        if controls.key == keys.TAB:
            controls.set_direction(_CHARACTERS_EACH_SIDE * 2 + 1, controls.y)
        if controls.x:
            image.set_byte(home, image.byte(home) + controls.x)
            clear_row(game, y + 2)
        if controls.has_answered():
            break
    screen.put(middle, y + 1, WHITE_ON_BLUE, POINTER)


def pick_word(
    game: Engine, editable: bool, y: i64, prompt: bytes, words: bytes, choice: i64
) -> i64:
    """Returns the place of one of the words, from 0."""
    controls, screen = game.controls, game.screen
    clear_rows(game, y, y + 2)
    screen.write(_WORDS_COLUMN, y, _prompt_color(editable), prompt)
    screen.write(_WORDS_COLUMN, y + 2, YELLOW_ON_BLUE, words)
    starts = [0] + [place + 1 for place in range(len(words)) if words[place] == keys.SPACE]
    column: i64 = _WORDS_COLUMN + starts[choice]
    while editable:
        column = _WORDS_COLUMN + starts[choice]
        screen.put(column, y + 1, BLINKING_WHITE_ON_BLUE, POINTER)
        game.host.delay(35)
        controls.poll()
        if controls.x and 0 <= choice + controls.x < len(starts):
            choice += controls.x
            clear_row(game, y + 1)
        editable = not controls.has_answered()
    screen.put(column, y + 1, WHITE_ON_BLUE, POINTER)
    return choice


def pick_direction(
    game: Engine, editable: bool, y: i64, prompt: bytes, step_x: i64, step_y: i64
) -> tuple[i64, i64]:
    """Even when it is only shown, any step comes back as one of the four."""
    choice: i64 = 0 if step_y == -1 else 1 if step_y == 1 else 2 if step_x == -1 else 3
    return game.compass(pick_word(game, editable, y, prompt, b"\x18 \x19 \x1b \x1a", choice))


def _prompt_color(editable: bool) -> i64:
    return WHITE_ON_BLUE if editable else YELLOW_ON_BLUE
