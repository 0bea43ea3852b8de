"""What TileTypes holds when the game or the editor starts."""

import struct
from typing import Final

from engine.layout import elements, limits, routines
from engine.layout import offsets as at
from engine.memory.tile_types import CHOSEN_BACKGROUND, CHOSEN_FOREGROUND, NO_CYCLE, type_offset
from engine.pascal.image import Image
from hw.ram import far

ITEM_PAGE: Final = 1
CREATURE_PAGE: Final = 2
TERRAIN_PAGE: Final = 3

_NUMBERS: Final = struct.Struct("<BB6?IhIIhB")
# Destructible, pushable, visible in the dark, DefaultColor, passable.
_TRAIT_LETTERS: Final = "dpvcw"
_EDITOR_INVISIBLE_GLYPH: Final = 176
_PATTERNS: Final = (
    elements.SOLID,
    elements.NORMAL,
    elements.BREAKABLE,
    elements.EMPTY,
    elements.LINE,
)
_ANY: Final = CHOSEN_FOREGROUND

# Element: name, character, colour, traits, cycle, score.
BASICS: Final[dict[int, tuple[bytes, int, int, str, int, int]]] = {
    elements.EMPTY: (b"Empty", 32, 0x70, "pw", NO_CYCLE, 0),
    elements.MONITOR: (b"Monitor", 32, 0x07, "", 1, 0),
    elements.PLAYER: (b"Player", 2, 0x1F, "dpv", 1, 0),
    elements.AMMO: (b"Ammo", 132, 0x03, "p", NO_CYCLE, 0),
    elements.TORCH: (b"Torch", 157, 0x06, "v", NO_CYCLE, 0),
    elements.GEM: (b"Gem", 4, _ANY, "dp", NO_CYCLE, 0),
    elements.KEY: (b"Key", 12, _ANY, "p", NO_CYCLE, 0),
    elements.DOOR: (b"Door", 10, CHOSEN_BACKGROUND, "", NO_CYCLE, 0),
    elements.SCROLL: (b"Scroll", 232, 0x0F, "p", 1, 0),
    elements.PASSAGE: (b"Passage", 240, CHOSEN_BACKGROUND, "v", 0, 0),
    elements.DUPLICATOR: (b"Duplicator", 250, 0x0F, "", 2, 0),
    elements.BOMB: (b"Bomb", 11, _ANY, "p", 6, 0),
    elements.ENERGIZER: (b"Energizer", 127, 0x05, "", NO_CYCLE, 0),
    elements.STAR: (b"Star", 83, 0x0F, "", 1, 0),
    elements.CLOCKWISE: (b"Clockwise", 47, _ANY, "", 3, 0),
    elements.COUNTER: (b"Counter", 92, _ANY, "", 2, 0),
    elements.BULLET: (b"Bullet", 248, 0x0F, "d", 1, 0),
    elements.WATER: (b"Water", 176, 0xF9, "c", NO_CYCLE, 0),
    elements.FOREST: (b"Forest", 176, 0x20, "", NO_CYCLE, 0),
    elements.SOLID: (b"Solid", 219, _ANY, "", NO_CYCLE, 0),
    elements.NORMAL: (b"Normal", 178, _ANY, "", NO_CYCLE, 0),
    elements.BREAKABLE: (b"Breakable", 177, _ANY, "", NO_CYCLE, 0),
    elements.BOULDER: (b"Boulder", 254, _ANY, "p", NO_CYCLE, 0),
    elements.SLIDER_NS: (b"Slider (NS)", 18, _ANY, "", NO_CYCLE, 0),
    elements.SLIDER_EW: (b"Slider (EW)", 29, _ANY, "", NO_CYCLE, 0),
    elements.FAKE: (b"Fake", 178, _ANY, "cw", NO_CYCLE, 0),
    elements.INVISIBLE: (b"Invisible", 32, _ANY, "", NO_CYCLE, 0),
    elements.BLINK_WALL: (b"Blink wall", 206, _ANY, "", 1, 0),
    elements.TRANSPORTER: (b"Transporter", 197, _ANY, "", 2, 0),
    elements.LINE: (b"Line", 206, _ANY, "", NO_CYCLE, 0),
    elements.RICOCHET: (b"Ricochet", 42, 0x0A, "", NO_CYCLE, 0),
    elements.RAY_EW: (b"", 205, _ANY, "", NO_CYCLE, 0),
    elements.BEAR: (b"Bear", 153, 0x06, "dp", 3, 1),
    elements.RUFFIAN: (b"Ruffian", 5, 0x0D, "dp", 1, 2),
    elements.OBJECT: (b"Object", 2, _ANY, "", 3, 0),
    elements.SLIME: (b"Slime", 42, _ANY, "", 3, 0),
    elements.SHARK: (b"Shark", 94, 0x07, "", 3, 0),
    elements.SPINNING_GUN: (b"Spinning gun", 24, _ANY, "", 2, 0),
    elements.PUSHER: (b"Pusher", 16, _ANY, "", 4, 0),
    elements.LION: (b"Lion", 234, 0x0C, "dp", 2, 1),
    elements.TIGER: (b"Tiger", 227, 0x0B, "dp", 2, 2),
    elements.RAY_NS: (b"", 186, _ANY, "", NO_CYCLE, 0),
    elements.HEAD: (b"Head", 233, _ANY, "d", 2, 1),
    elements.SEGMENT: (b"Segment", 79, _ANY, "d", 2, 3),
}
_UNNAMED: Final = (b"", 32, _ANY, "", NO_CYCLE, 0)

TICK_ROUTINES: Final = {
    elements.MESSAGE: routines.TICK_MESSAGE,
    elements.MONITOR: routines.TICK_MONITOR,
    elements.PLAYER: routines.TICK_PLAYER,
    elements.SCROLL: routines.TICK_SCROLL,
    elements.DUPLICATOR: routines.TICK_DUPLICATOR,
    elements.BOMB: routines.TICK_BOMB,
    elements.STAR: routines.TICK_STAR,
    elements.CLOCKWISE: routines.TICK_CLOCKWISE,
    elements.COUNTER: routines.TICK_COUNTER,
    elements.BULLET: routines.TICK_BULLET,
    elements.BLINK_WALL: routines.TICK_BLINK_WALL,
    elements.TRANSPORTER: routines.TICK_TRANSPORTER,
    elements.BEAR: routines.TICK_BEAR,
    elements.RUFFIAN: routines.TICK_RUFFIAN,
    elements.OBJECT: routines.TICK_OBJECT,
    elements.SLIME: routines.TICK_SLIME,
    elements.SHARK: routines.TICK_SHARK,
    elements.SPINNING_GUN: routines.TICK_SPINNING_GUN,
    elements.PUSHER: routines.TICK_PUSHER,
    elements.LION: routines.TICK_LION,
    elements.TIGER: routines.TICK_TIGER,
    elements.HEAD: routines.TICK_HEAD,
    elements.SEGMENT: routines.TICK_SEGMENT,
}
TOUCH_ROUTINES: Final = {
    elements.EDGE: routines.TOUCH_EDGE,
    elements.AMMO: routines.TOUCH_AMMO,
    elements.TORCH: routines.TOUCH_TORCH,
    elements.GEM: routines.TOUCH_GEM,
    elements.KEY: routines.TOUCH_KEY,
    elements.DOOR: routines.TOUCH_DOOR,
    elements.SCROLL: routines.TOUCH_SCROLL,
    elements.PASSAGE: routines.TOUCH_PASSAGE,
    elements.BOMB: routines.TOUCH_BOMB,
    elements.ENERGIZER: routines.TOUCH_ENERGIZER,
    elements.WATER: routines.TOUCH_WATER,
    elements.FOREST: routines.TOUCH_FOREST,
    elements.FAKE: routines.TOUCH_FAKE,
    elements.INVISIBLE: routines.TOUCH_INVISIBLE,
    elements.TRANSPORTER: routines.TOUCH_TRANSPORTER,
    elements.OBJECT: routines.TOUCH_OBJECT,
    elements.SLIME: routines.TOUCH_SLIME,
    **dict.fromkeys(
        (elements.BOULDER, elements.SLIDER_NS, elements.SLIDER_EW), routines.TOUCH_PUSHABLE
    ),
    **dict.fromkeys(
        (elements.STAR, elements.BULLET, elements.BEAR, elements.RUFFIAN), routines.TOUCH_HARMFUL
    ),
    **dict.fromkeys(
        (elements.LION, elements.TIGER, elements.HEAD, elements.SEGMENT), routines.TOUCH_HARMFUL
    ),
}
DRAW_ROUTINES: Final = {
    elements.DUPLICATOR: routines.DRAW_DUPLICATOR,
    elements.BOMB: routines.DRAW_BOMB,
    elements.STAR: routines.DRAW_STAR,
    elements.CLOCKWISE: routines.DRAW_CLOCKWISE,
    elements.COUNTER: routines.DRAW_COUNTER,
    elements.BLINK_WALL: routines.DRAW_BLINK_WALL,
    elements.TRANSPORTER: routines.DRAW_TRANSPORTER,
    elements.LINE: routines.DRAW_LINE,
    elements.OBJECT: routines.DRAW_OBJECT,
    elements.SPINNING_GUN: routines.DRAW_SPINNING_GUN,
    elements.PUSHER: routines.DRAW_PUSHER,
}

# The editor's menus: each element's key is under its place in the list.
_PAGES: Final[list[tuple[int, str, list[int]]]] = [
    (ITEM_PAGE, "ZATGKDSPUBE", list(range(elements.PLAYER, elements.STAR))),
    (ITEM_PAGE, "12", [elements.CLOCKWISE, elements.COUNTER]),
    (CREATURE_PAGE, "BROVYGPLT", list(range(elements.BEAR, elements.RAY_NS))),
    (CREATURE_PAGE, "HS", [elements.HEAD, elements.SEGMENT]),
    (TERRAIN_PAGE, "WFSNBO12AILTR", [*range(elements.WATER, elements.LINE), elements.RICOCHET]),
]
_TEXTS: Final[dict[int, dict[int, bytes]]] = {
    at.TYPE_EDITOR_SECTION: {
        elements.PLAYER: b"Items:",
        elements.CLOCKWISE: b"Conveyors:",
        elements.WATER: b"Terrains:",
        elements.SOLID: b"Walls:",
        elements.BEAR: b"Creatures:",
        elements.LION: b"Beasts:",
        elements.HEAD: b"Centipedes",
    },
    at.TYPE_PARAM1_PROMPT: {
        elements.BLINK_WALL: b"Starting time",
        elements.BEAR: b"Sensitivity?",
        elements.OBJECT: b"Character?",
        **dict.fromkeys(
            (elements.RUFFIAN, elements.SHARK, elements.SPINNING_GUN), b"Intelligence?"
        ),
        **dict.fromkeys((elements.LION, elements.TIGER, elements.HEAD), b"Intelligence?"),
    },
    at.TYPE_PARAM2_PROMPT: {
        elements.DUPLICATOR: b"Duplication rate?;SF",
        elements.BLINK_WALL: b"Period",
        elements.RUFFIAN: b"Resting time?",
        elements.SLIME: b"Movement speed?;FS",
        elements.HEAD: b"Deviance?",
        **dict.fromkeys((elements.SPINNING_GUN, elements.TIGER), b"Firing rate?"),
    },
    at.TYPE_PARAM3_PROMPT: dict.fromkeys((elements.SPINNING_GUN, elements.TIGER), b"Firing type?"),
    at.TYPE_BOARD_PROMPT: {elements.PASSAGE: b"Room thru passage?"},
    at.TYPE_DIRECTION_PROMPT: {
        elements.DUPLICATOR: b"Source direction?",
        elements.BLINK_WALL: b"Wall direction",
        elements.TRANSPORTER: b"Direction?",
        elements.PUSHER: b"Push direction?",
    },
    at.TYPE_TEXT_PROMPT: {
        elements.SCROLL: b"Edit text of scroll",
        elements.OBJECT: b"Edit Program",
    },
}


def install_tile_types(image: Image, for_editor: bool) -> None:
    """The editor's table differs in that nothing is invisible or dark."""
    menu = {
        kind: (page, ord(key))
        for page, keys, members in _PAGES
        for key, kind in zip(keys, members, strict=True)
    }
    for kind in range(elements.KIND_COUNT):
        name, character, color, traits, cycle, score = BASICS.get(kind, _UNNAMED)
        if for_editor and kind == elements.INVISIBLE:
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
        image.set_text(start + at.TYPE_NAME, limits.SHORT_TEXT, name)
        for field, texts in _TEXTS.items():
            image.set_text(start + field, limits.SHORT_TEXT, texts.get(kind, b""))
        image.set_word(start + at.TYPE_SCORE, score)
    image.set_word(at.PATTERN_COUNT, len(_PATTERNS))
    image.set_block(at.PATTERNS, bytes(_PATTERNS))
    image.set_flag(at.ALWAYS_LIT, for_editor)
    image.tampered = True
