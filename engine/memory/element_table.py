"""What TileTypes holds when the game or the editor starts."""

import struct
from typing import Final

from engine import kinds, routines
from engine import offsets as at
from engine.image import Image
from engine.tile_types import CHOSEN_BACKGROUND, CHOSEN_FOREGROUND, NO_CYCLE, type_offset
from hw.ram import far

ITEM_PAGE: Final = 1
CREATURE_PAGE: Final = 2
TERRAIN_PAGE: Final = 3

_NUMBERS: Final = struct.Struct("<BB6?IhIIhB")
# Destructible, pushable, visible in the dark, DefaultColor, passable.
_TRAIT_LETTERS: Final = "dpvcw"
_EDITOR_INVISIBLE_GLYPH: Final = 176
_PATTERNS: Final = (kinds.SOLID, kinds.NORMAL, kinds.BREAKABLE, kinds.EMPTY, kinds.LINE)
_ANY: Final = CHOSEN_FOREGROUND

# Element: name, character, colour, traits, cycle, score.
_BASICS: Final[dict[int, tuple[bytes, int, int, str, int, int]]] = {
    kinds.EMPTY: (b"Empty", 32, 0x70, "pw", NO_CYCLE, 0),
    kinds.MONITOR: (b"Monitor", 32, 0x07, "", 1, 0),
    kinds.PLAYER: (b"Player", 2, 0x1F, "dpv", 1, 0),
    kinds.AMMO: (b"Ammo", 132, 0x03, "p", NO_CYCLE, 0),
    kinds.TORCH: (b"Torch", 157, 0x06, "v", NO_CYCLE, 0),
    kinds.GEM: (b"Gem", 4, _ANY, "dp", NO_CYCLE, 0),
    kinds.KEY: (b"Key", 12, _ANY, "p", NO_CYCLE, 0),
    kinds.DOOR: (b"Door", 10, CHOSEN_BACKGROUND, "", NO_CYCLE, 0),
    kinds.SCROLL: (b"Scroll", 232, 0x0F, "p", 1, 0),
    kinds.PASSAGE: (b"Passage", 240, CHOSEN_BACKGROUND, "v", 0, 0),
    kinds.DUPLICATOR: (b"Duplicator", 250, 0x0F, "", 2, 0),
    kinds.BOMB: (b"Bomb", 11, _ANY, "p", 6, 0),
    kinds.ENERGIZER: (b"Energizer", 127, 0x05, "", NO_CYCLE, 0),
    kinds.STAR: (b"Star", 83, 0x0F, "", 1, 0),
    kinds.CLOCKWISE: (b"Clockwise", 47, _ANY, "", 3, 0),
    kinds.COUNTER: (b"Counter", 92, _ANY, "", 2, 0),
    kinds.BULLET: (b"Bullet", 248, 0x0F, "d", 1, 0),
    kinds.WATER: (b"Water", 176, 0xF9, "c", NO_CYCLE, 0),
    kinds.FOREST: (b"Forest", 176, 0x20, "", NO_CYCLE, 0),
    kinds.SOLID: (b"Solid", 219, _ANY, "", NO_CYCLE, 0),
    kinds.NORMAL: (b"Normal", 178, _ANY, "", NO_CYCLE, 0),
    kinds.BREAKABLE: (b"Breakable", 177, _ANY, "", NO_CYCLE, 0),
    kinds.BOULDER: (b"Boulder", 254, _ANY, "p", NO_CYCLE, 0),
    kinds.SLIDER_NS: (b"Slider (NS)", 18, _ANY, "", NO_CYCLE, 0),
    kinds.SLIDER_EW: (b"Slider (EW)", 29, _ANY, "", NO_CYCLE, 0),
    kinds.FAKE: (b"Fake", 178, _ANY, "cw", NO_CYCLE, 0),
    kinds.INVISIBLE: (b"Invisible", 32, _ANY, "", NO_CYCLE, 0),
    kinds.BLINK_WALL: (b"Blink wall", 206, _ANY, "", 1, 0),
    kinds.TRANSPORTER: (b"Transporter", 197, _ANY, "", 2, 0),
    kinds.LINE: (b"Line", 206, _ANY, "", NO_CYCLE, 0),
    kinds.RICOCHET: (b"Ricochet", 42, 0x0A, "", NO_CYCLE, 0),
    kinds.RAY_EW: (b"", 205, _ANY, "", NO_CYCLE, 0),
    kinds.BEAR: (b"Bear", 153, 0x06, "dp", 3, 1),
    kinds.RUFFIAN: (b"Ruffian", 5, 0x0D, "dp", 1, 2),
    kinds.OBJECT: (b"Object", 2, _ANY, "", 3, 0),
    kinds.SLIME: (b"Slime", 42, _ANY, "", 3, 0),
    kinds.SHARK: (b"Shark", 94, 0x07, "", 3, 0),
    kinds.SPINNING_GUN: (b"Spinning gun", 24, _ANY, "", 2, 0),
    kinds.PUSHER: (b"Pusher", 16, _ANY, "", 4, 0),
    kinds.LION: (b"Lion", 234, 0x0C, "dp", 2, 1),
    kinds.TIGER: (b"Tiger", 227, 0x0B, "dp", 2, 2),
    kinds.RAY_NS: (b"", 186, _ANY, "", NO_CYCLE, 0),
    kinds.HEAD: (b"Head", 233, _ANY, "d", 2, 1),
    kinds.SEGMENT: (b"Segment", 79, _ANY, "d", 2, 3),
}
_UNNAMED: Final = (b"", 32, _ANY, "", NO_CYCLE, 0)

TICK_ROUTINES: Final = {
    kinds.MESSAGE: routines.TICK_MESSAGE,
    kinds.MONITOR: routines.TICK_MONITOR,
    kinds.PLAYER: routines.TICK_PLAYER,
    kinds.SCROLL: routines.TICK_SCROLL,
    kinds.DUPLICATOR: routines.TICK_DUPLICATOR,
    kinds.BOMB: routines.TICK_BOMB,
    kinds.STAR: routines.TICK_STAR,
    kinds.CLOCKWISE: routines.TICK_CLOCKWISE,
    kinds.COUNTER: routines.TICK_COUNTER,
    kinds.BULLET: routines.TICK_BULLET,
    kinds.BLINK_WALL: routines.TICK_BLINK_WALL,
    kinds.TRANSPORTER: routines.TICK_TRANSPORTER,
    kinds.BEAR: routines.TICK_BEAR,
    kinds.RUFFIAN: routines.TICK_RUFFIAN,
    kinds.OBJECT: routines.TICK_OBJECT,
    kinds.SLIME: routines.TICK_SLIME,
    kinds.SHARK: routines.TICK_SHARK,
    kinds.SPINNING_GUN: routines.TICK_SPINNING_GUN,
    kinds.PUSHER: routines.TICK_PUSHER,
    kinds.LION: routines.TICK_LION,
    kinds.TIGER: routines.TICK_TIGER,
    kinds.HEAD: routines.TICK_HEAD,
    kinds.SEGMENT: routines.TICK_SEGMENT,
}
TOUCH_ROUTINES: Final = {
    kinds.EDGE: routines.TOUCH_EDGE,
    kinds.AMMO: routines.TOUCH_AMMO,
    kinds.TORCH: routines.TOUCH_TORCH,
    kinds.GEM: routines.TOUCH_GEM,
    kinds.KEY: routines.TOUCH_KEY,
    kinds.DOOR: routines.TOUCH_DOOR,
    kinds.SCROLL: routines.TOUCH_SCROLL,
    kinds.PASSAGE: routines.TOUCH_PASSAGE,
    kinds.BOMB: routines.TOUCH_BOMB,
    kinds.ENERGIZER: routines.TOUCH_ENERGIZER,
    kinds.WATER: routines.TOUCH_WATER,
    kinds.FOREST: routines.TOUCH_FOREST,
    kinds.FAKE: routines.TOUCH_FAKE,
    kinds.INVISIBLE: routines.TOUCH_INVISIBLE,
    kinds.TRANSPORTER: routines.TOUCH_TRANSPORTER,
    kinds.OBJECT: routines.TOUCH_OBJECT,
    kinds.SLIME: routines.TOUCH_SLIME,
    **dict.fromkeys((kinds.BOULDER, kinds.SLIDER_NS, kinds.SLIDER_EW), routines.TOUCH_PUSHABLE),
    **dict.fromkeys((kinds.STAR, kinds.BULLET, kinds.BEAR, kinds.RUFFIAN), routines.TOUCH_HARMFUL),
    **dict.fromkeys((kinds.LION, kinds.TIGER, kinds.HEAD, kinds.SEGMENT), routines.TOUCH_HARMFUL),
}
DRAW_ROUTINES: Final = {
    kinds.DUPLICATOR: routines.DRAW_DUPLICATOR,
    kinds.BOMB: routines.DRAW_BOMB,
    kinds.STAR: routines.DRAW_STAR,
    kinds.CLOCKWISE: routines.DRAW_CLOCKWISE,
    kinds.COUNTER: routines.DRAW_COUNTER,
    kinds.BLINK_WALL: routines.DRAW_BLINK_WALL,
    kinds.TRANSPORTER: routines.DRAW_TRANSPORTER,
    kinds.LINE: routines.DRAW_LINE,
    kinds.OBJECT: routines.DRAW_OBJECT,
    kinds.SPINNING_GUN: routines.DRAW_SPINNING_GUN,
    kinds.PUSHER: routines.DRAW_PUSHER,
}

# The editor's menus: each element's key is under its place in the list.
_PAGES: Final[list[tuple[int, str, list[int]]]] = [
    (ITEM_PAGE, "ZATGKDSPUBE", list(range(kinds.PLAYER, kinds.STAR))),
    (ITEM_PAGE, "12", [kinds.CLOCKWISE, kinds.COUNTER]),
    (CREATURE_PAGE, "BROVYGPLT", list(range(kinds.BEAR, kinds.RAY_NS))),
    (CREATURE_PAGE, "HS", [kinds.HEAD, kinds.SEGMENT]),
    (TERRAIN_PAGE, "WFSNBO12AILTR", [*range(kinds.WATER, kinds.LINE), kinds.RICOCHET]),
]
_TEXTS: Final[dict[int, dict[int, bytes]]] = {
    at.TYPE_EDITOR_SECTION: {
        kinds.PLAYER: b"Items:",
        kinds.CLOCKWISE: b"Conveyors:",
        kinds.WATER: b"Terrains:",
        kinds.SOLID: b"Walls:",
        kinds.BEAR: b"Creatures:",
        kinds.LION: b"Beasts:",
        kinds.HEAD: b"Centipedes",
    },
    at.TYPE_PARAM1_PROMPT: {
        kinds.BLINK_WALL: b"Starting time",
        kinds.BEAR: b"Sensitivity?",
        kinds.OBJECT: b"Character?",
        **dict.fromkeys((kinds.RUFFIAN, kinds.SHARK, kinds.SPINNING_GUN), b"Intelligence?"),
        **dict.fromkeys((kinds.LION, kinds.TIGER, kinds.HEAD), b"Intelligence?"),
    },
    at.TYPE_PARAM2_PROMPT: {
        kinds.DUPLICATOR: b"Duplication rate?;SF",
        kinds.BLINK_WALL: b"Period",
        kinds.RUFFIAN: b"Resting time?",
        kinds.SLIME: b"Movement speed?;FS",
        kinds.HEAD: b"Deviance?",
        **dict.fromkeys((kinds.SPINNING_GUN, kinds.TIGER), b"Firing rate?"),
    },
    at.TYPE_PARAM3_PROMPT: dict.fromkeys((kinds.SPINNING_GUN, kinds.TIGER), b"Firing type?"),
    at.TYPE_BOARD_PROMPT: {kinds.PASSAGE: b"Room thru passage?"},
    at.TYPE_DIRECTION_PROMPT: {
        kinds.DUPLICATOR: b"Source direction?",
        kinds.BLINK_WALL: b"Wall direction",
        kinds.TRANSPORTER: b"Direction?",
        kinds.PUSHER: b"Push direction?",
    },
    at.TYPE_TEXT_PROMPT: {kinds.SCROLL: b"Edit text of scroll", kinds.OBJECT: b"Edit Program"},
}


def install_tile_types(image: Image, for_editor: bool) -> None:
    """The editor's table differs in that nothing is invisible or dark."""
    menu = {
        kind: (page, ord(key))
        for page, keys, members in _PAGES
        for key, kind in zip(keys, members, strict=True)
    }
    for kind in range(kinds.KIND_COUNT):
        name, character, color, traits, cycle, score = _BASICS.get(kind, _UNNAMED)
        if for_editor and kind == kinds.INVISIBLE:
            character = _EDITOR_INVISIBLE_GLYPH
        numbers = _NUMBERS.pack(
            character,
            color,
            *[letter in traits for letter in _TRAIT_LETTERS],
            kind in DRAW_ROUTINES,
            far(routines.ELEMENT_SEGMENT, DRAW_ROUTINES.get(kind, routines.NO_DRAW)),
            cycle,
            far(routines.ELEMENT_SEGMENT, TICK_ROUTINES.get(kind, routines.NO_TICK)),
            far(routines.ELEMENT_SEGMENT, TOUCH_ROUTINES.get(kind, routines.NO_TOUCH)),
            *menu.get(kind, (0, 0)),
        )
        start = type_offset(kind)
        image.set_block(start, numbers)
        image.set_text(start + at.TYPE_NAME, at.SHORT_TEXT, name)
        for field, texts in _TEXTS.items():
            image.set_text(start + field, at.SHORT_TEXT, texts.get(kind, b""))
        image.set_word(start + at.TYPE_SCORE, score)
    image.set_word(at.PATTERN_COUNT, len(_PATTERNS))
    image.set_block(at.PATTERNS, bytes(_PATTERNS))
    image.set_flag(at.ALWAYS_LIT, for_editor)
    image.tampered = True
