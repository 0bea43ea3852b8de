"""The parts of the data segment that are set before the game starts, and then left alone."""

import struct
from typing import Final

from dos.bios.data_area import rom_handler
from engine.layout import elements, limits
from engine.layout import offsets as at
from engine.pascal.image import Image

_COLOR_NAMES: Final = b"Blue Green Cyan Red Purple Yellow White"
_LOADING_FRAMES: Final = rb"....| ...*/ ..*.- .*..\ *...| ..../ ....- ...." + b"\\"
_OFFICIAL_WORLDS: Final = {
    b"TOWN": b"The Town of ZZT",
    b"DEMO": b"Demo of the ZZT World Editor",
    b"CAVES": b"The Caves of ZZT",
    b"DUNGEONS": b"The Dungeons of ZZT",
    b"CITY": b"Underground City of ZZT",
    b"BEST": b"The Best of ZZT",
    b"TOUR": b"Guided Tour ZZT's Other Worlds",
}
_WINDOW_PLACE: Final = (5, 3, 50, 18)
_WINDOW_INSIDE: Final = 45

# The runtime library's records for the printer, the keyboard and the console. The native core has
# no use for them, but elements 80 and 113 to 116 take their properties from here.
_RUNTIME_RECORDS: Final = {
    at.RUNTIME_OVERLAYS: "0000000000000000b52cb52cb52c",
    at.RUNTIME_HOOKS: "000000000000000000000000000000000001",
    at.FILE_MODE: "02",
    at.PRINTER: "0500b2d7800000000000000046887d168714cd149315cd1400000000d815cd14"
    + "00" * 16
    + b"LPT1".hex(),
    at.RUNTIME_CONSOLE: "0000010001000300170000004f18a7044f1807000000"
    "0000b1d78000000000000000b8a17d1659036b1491036b146f046b146f046b14"
    + "00" * 224
    + "0100b2d78000000000000000b8a27d1659036b143e046b143e046b146f046b14",
}


# What the start-up questions leave in the console's buffer, and the vectors that the runtime saves.
_CONSOLE_LEFTOVERS: Final = (
    b"  Video mode:  C)olor,  M)onochrome?".ljust(59) + b"Press ... to abort==="
)
_SAVED_VECTORS: Final = (0x00, 0x02, 0x1B, 0x23, 0x24, *range(0x34, 0x40), 0x75)


def _set_words(image: Image, offset: int, values: tuple[int, ...]) -> None:
    image.set_block(offset, struct.pack(f"<{len(values)}h", *values))


def _set_texts(image: Image, offset: int, capacity: int, texts: list[bytes]) -> None:
    for place, text in enumerate(texts):
        image.set_text(offset + place * (capacity + 1), capacity, text)


def install_constants(image: Image) -> None:
    for offset, digits in _RUNTIME_RECORDS.items():
        image.set_block(offset, bytes.fromhex(digits))
    image.set_block(at.CONSOLE_BUFFER, _CONSOLE_LEFTOVERS)
    for place, vector in enumerate(_SAVED_VECTORS):
        image.set_long(at.SAVED_VECTORS + place * 4, rom_handler(vector))
    for offset, drawing in (
        (at.TRANSPORTER_NS_GLYPHS, "^~^-v_v-"),
        (at.TRANSPORTER_EW_GLYPHS, "(<(│)>)│"),
        (at.STAR_GLYPHS, "│/─\\"),
        (at.LINE_GLYPHS, "∙╨╥║╡╝╗╣╞╚╔╠═╩╦╬"),
    ):
        image.set_text(offset, limits.LONG_TEXT, drawing.encode("cp437"))
    exit_labels = [b"       Board %c" % arrow for arrow in b"\x18\x19\x1b\x1a"]
    _set_texts(image, at.EXIT_LABELS, limits.SHORT_TEXT, exit_labels)
    image.set_block(at.LOADING_COLORS, b"\x14\x1c\x15\x1d\x16\x1e\x17\x1f")
    _set_texts(image, at.LOADING_FRAMES, at.LOADING_FRAME_TEXT, _LOADING_FRAMES.split())
    _set_texts(image, at.COLOR_NAMES, at.COLOR_NAME_TEXT, _COLOR_NAMES.split())
    _set_words(image, at.RING_X, (-1, 0, 1, 1, 1, 0, -1, -1))
    _set_words(image, at.RING_Y, (1, 1, 1, 0, -1, -1, -1, 0))
    _set_words(image, at.COMPASS_X, (0, 0, -1, 1))
    _set_words(image, at.COMPASS_Y, (-1, 1, 0, 0))
    image.set_block(at.NEW_BOARD_WALL, bytes([elements.NORMAL, 0x0E]))
    image.set_byte(at.EDGE_TILE, elements.EDGE)
    image.set_word(at.BLANK_RECORD + at.STAT_FOLLOWER, -1)
    image.set_word(at.BLANK_RECORD + at.STAT_LEADER, -1)
    image.set_word(at.KNOWN_WORLD_COUNT, len(_OFFICIAL_WORLDS))
    _set_texts(image, at.KNOWN_WORLD_NAMES, limits.LINE_TEXT, list(_OFFICIAL_WORLDS))
    titles = [name.ljust(11) + title for name, title in _OFFICIAL_WORLDS.items()]
    _set_texts(image, at.KNOWN_WORLD_TITLES, limits.LINE_TEXT, titles)
    _install_window_frame(image)


def _install_window_frame(image: Image) -> None:
    _set_words(image, at.WINDOW_X, _WINDOW_PLACE)
    blank, rule = " " * _WINDOW_INSIDE, "═" * _WINDOW_INSIDE
    for offset, drawing in (
        (at.WINDOW_BLANK, blank),
        (at.WINDOW_RULE, rule),
        (at.WINDOW_TOP, f"╞╤{rule}╤╡"),
        (at.WINDOW_BOTTOM, f"╞╧{rule}╧╡"),
        (at.WINDOW_DIVIDER, f" ╞{rule}╡ "),
        (at.WINDOW_SIDES, f" │{blank}│ "),
        (at.WINDOW_ARROWS, f"»{blank[2:]}«"),
        (at.WINDOW_DOTS, "    \a" * (_WINDOW_INSIDE // 5)),
    ):
        image.set_text(offset, limits.SCREEN_TEXT, drawing.encode("cp437"))
    # The original draws one dot more than the line has room for.
    image.set_byte(at.WINDOW_DOTS + _WINDOW_INSIDE + 5, ord("\a"))
