"""Keys as the game codes them: a character, or a scancode with the high bit set."""

from typing import Final

NONE: Final = 0x00
BACKSPACE: Final = 0x08
TAB: Final = 0x09
ENTER: Final = 0x0D
CTRL_Y: Final = 0x19
ESCAPE: Final = 0x1B
SPACE: Final = 0x20
EXTENDED: Final = 0x80
ALT_P: Final = 0x99
F1: Final = 0xBB
F2: Final = 0xBC
F3: Final = 0xBD
F4: Final = 0xBE
HOME: Final = 0xC7
UP: Final = 0xC8
PAGE_UP: Final = 0xC9
LEFT: Final = 0xCB
RIGHT: Final = 0xCD
END: Final = 0xCF
DOWN: Final = 0xD0
PAGE_DOWN: Final = 0xD1
INSERT: Final = 0xD2
DELETE: Final = 0xD3
