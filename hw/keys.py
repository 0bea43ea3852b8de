"""The keys of a US 101-key keyboard, by the names tapes use, with their set-1 make codes.

Reference: Andries Brouwer, Keyboard Scancodes.
"""

from typing import Final

EXTENDED_PREFIX: Final = 0xE0
PAUSE_PREFIX: Final = 0xE1
BREAK_BIT: Final = 0x80
GREY: Final = EXTENDED_PREFIX << 8
"""Added to the code of a key that is sent after the prefix."""


def _row(first_code: int, names: str) -> dict[str, int]:
    return {name: first_code + place for place, name in enumerate(names.split())}


MAKE_CODES: Final[dict[str, int]] = {
    **_row(0x01, "escape 1 2 3 4 5 6 7 8 9 0 - = backspace"),
    **_row(0x0F, "tab q w e r t y u i o p [ ] enter"),
    **_row(0x1D, "ctrl a s d f g h j k l ; ' `"),
    **_row(0x2A, "shift \\ z x c v b n m , . / rightshift"),
    **_row(0x37, "kp* alt space capslock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 numlock scrolllock"),
    **_row(0x47, "kp7 kp8 kp9 kp- kp4 kp5 kp6 kp+ kp1 kp2 kp3 kp0 kp."),
    **_row(0x57, "f11 f12"),
    **_row(GREY + 0x1C, "kpenter rightctrl"),
    **_row(GREY + 0x35, "kp/"),
    **_row(GREY + 0x38, "rightalt"),
    **_row(GREY + 0x47, "home up pageup"),
    **_row(GREY + 0x4B, "left"),
    **_row(GREY + 0x4D, "right"),
    **_row(GREY + 0x4F, "end down pagedown insert delete"),
    "pause": PAUSE_PREFIX << 8,
}

# What each key from "1" to "/" types, alone and with Shift; a NUL stands for a modifier.
FIRST_TYPING_CODE: Final = 0x01
PLAIN_CHARACTERS: Final = "\x1b1234567890-=\b\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 "
SHIFTED_CHARACTERS: Final = '\x1b!@#$%^&*()_+\b\0QWERTYUIOP{}\r\0ASDFGHJKL:"~\0|ZXCVBNM<>?\0*\0 '


def key_for_character(character: str) -> tuple[str, bool] | None:
    """The key that types a character and whether it needs Shift, if a US keyboard has one."""
    for characters, shifted in ((PLAIN_CHARACTERS, False), (SHIFTED_CHARACTERS, True)):
        place = characters.find(character)
        if place >= 0 and character != "\0":
            code = FIRST_TYPING_CODE + place
            return next(name for name in MAKE_CODES if MAKE_CODES[name] == code), shifted
    return None
