"""Turns a make code and the shift state into the word that the BIOS puts in its ring.

Reference: the table of key codes for INT 16h in HelpPC.
"""

from typing import Final

from dos.bios.data_area import ALT, CAPS_LOCK, CTRL, EITHER_SHIFT, NUM_LOCK
from hw.keys import (
    EXTENDED_PREFIX,
    FIRST_TYPING_CODE,
    MAKE_CODES,
    PLAIN_CHARACTERS,
    SHIFTED_CHARACTERS,
)

NO_KEY: Final = -1

_KEYPAD: Final = "789-456+1230."
_WITH_CTRL: Final = {
    **{"\x1b": 0x1B, "2": 0, "6": 0x1E, "-": 0x1F, "\b": 0x7F},
    **{"[": 0x1B, "]": 0x1D, "\r": 0x0A, "\\": 0x1C, " ": 0x20},
}
_KEYPAD_WITH_CTRL: Final = {"7": 0x77, "9": 0x84, "4": 0x73, "6": 0x74, "1": 0x75, "3": 0x76}
# How far each modifier moves the scancode that a function key or a digit reports.
_FUNCTION_STEPS: Final = [(ALT, 0x2D), (CTRL, 0x23), (EITHER_SHIFT, 0x19)]
_ALT_DIGIT_STEP: Final = 0x76
_F11_SCANCODES: Final = [(ALT, 0x8B), (CTRL, 0x89), (EITHER_SHIFT, 0x87)]
_PLAIN_F11: Final = 0x85


def keypad_character(code: int) -> str:
    place = code - MAKE_CODES["kp7"]
    return _KEYPAD[place] if 0 <= place < len(_KEYPAD) else ""


def translate(code: int, grey: bool, flags: int) -> int:
    """Scancode in the high byte and character in the low, or NO_KEY."""
    if code - FIRST_TYPING_CODE in range(len(PLAIN_CHARACTERS)):
        return _typing_key(code, flags & ~EITHER_SHIFT if grey else flags)
    if MAKE_CODES["f1"] <= code <= MAKE_CODES["f10"]:
        steps = [step for flag, step in _FUNCTION_STEPS if flags & flag]
        return (code + steps[0] if steps else code) << 8
    return _keypad_key(code, grey, flags) if keypad_character(code) else NO_KEY


def enhanced(code: int, grey: bool, flags: int, key: int) -> int:
    """What the BIOS of an enhanced keyboard stores where `translate` gave that key."""
    if MAKE_CODES["f11"] <= code <= MAKE_CODES["f12"]:
        scancodes = [scancode for flag, scancode in _F11_SCANCODES if flags & flag]
        return (scancodes[0] if scancodes else _PLAIN_F11) + code - MAKE_CODES["f11"] << 8
    if grey and key != NO_KEY and code in (MAKE_CODES["enter"], MAKE_CODES["/"]):
        return EXTENDED_PREFIX << 8 | key & 0xFF
    return key


def _typing_key(code: int, flags: int) -> int:
    plain = PLAIN_CHARACTERS[code - FIRST_TYPING_CODE]
    if flags & ALT and plain != " ":
        if MAKE_CODES["1"] <= code <= MAKE_CODES["="]:
            return code + _ALT_DIGIT_STEP << 8
        return code << 8 if plain.isalpha() else NO_KEY
    if flags & CTRL:
        if plain.isalpha():
            return code << 8 | ord(plain) - ord("a") + 1
        return code << 8 | _WITH_CTRL[plain] if plain in _WITH_CTRL else NO_KEY
    shifted = bool(flags & EITHER_SHIFT) != bool(flags & CAPS_LOCK and plain.isalpha())
    return code << 8 | ord(SHIFTED_CHARACTERS[code - FIRST_TYPING_CODE] if shifted else plain)


def _keypad_key(code: int, grey: bool, flags: int) -> int:
    character = keypad_character(code)
    if flags & ALT:
        return NO_KEY
    if flags & CTRL:
        return _KEYPAD_WITH_CTRL[character] << 8 if character in _KEYPAD_WITH_CTRL else NO_KEY
    if grey:
        return code << 8 | EXTENDED_PREFIX
    if character in "+-" or bool(flags & EITHER_SHIFT) != bool(flags & NUM_LOCK):
        return code << 8 | ord(character)
    return NO_KEY if character == "5" else code << 8
