"""The element numbers of ZZT 3.2."""

from typing import Final

EMPTY: Final = 0
EDGE: Final = 1
MESSAGE: Final = 2
MONITOR: Final = 3
PLAYER: Final = 4
AMMO: Final = 5
TORCH: Final = 6
GEM: Final = 7
KEY: Final = 8
DOOR: Final = 9
SCROLL: Final = 10
PASSAGE: Final = 11
DUPLICATOR: Final = 12
BOMB: Final = 13
ENERGIZER: Final = 14
STAR: Final = 15
CLOCKWISE: Final = 16
COUNTER: Final = 17
BULLET: Final = 18
WATER: Final = 19
FOREST: Final = 20
SOLID: Final = 21
NORMAL: Final = 22
BREAKABLE: Final = 23
BOULDER: Final = 24
SLIDER_NS: Final = 25
SLIDER_EW: Final = 26
FAKE: Final = 27
INVISIBLE: Final = 28
BLINK_WALL: Final = 29
TRANSPORTER: Final = 30
LINE: Final = 31
RICOCHET: Final = 32
RAY_EW: Final = 33
BEAR: Final = 34
RUFFIAN: Final = 35
OBJECT: Final = 36
SLIME: Final = 37
SHARK: Final = 38
SPINNING_GUN: Final = 39
PUSHER: Final = 40
LION: Final = 41
TIGER: Final = 42
RAY_NS: Final = 43
HEAD: Final = 44
SEGMENT: Final = 45
BLUE_TEXT: Final = 47
WHITE_TEXT: Final = 53
KIND_COUNT: Final = 54

NAMES: Final[tuple[str, ...]] = (
    *("empty", "edge", "message", "monitor", "player", "ammo", "torch", "gem", "key", "door"),
    *("scroll", "passage", "duplicator", "bomb", "energizer", "star", "clockwise", "counter"),
    *("bullet", "water", "forest", "solid", "normal", "breakable", "boulder", "slider-ns"),
    *("slider-ew", "fake", "invisible", "blink-wall", "transporter", "line", "ricochet", "ray-ew"),
    *("bear", "ruffian", "object", "slime", "shark", "spinning-gun", "pusher", "lion", "tiger"),
    *("ray-ns", "head", "segment", "element-46", "blue-text", "green-text", "cyan-text"),
    *("red-text", "purple-text", "yellow-text", "white-text"),
)


def kind_name(kind: int) -> str:
    """The name that reports use; unlike the game's own names, every element has one."""
    return NAMES[kind] if kind < KIND_COUNT else f"element-{kind}"


def is_creature(kind: int) -> bool:
    """Whether it moves or fires by rules of its own, which no author scripts."""
    return kind == STAR or (BEAR <= kind <= SEGMENT and kind not in (OBJECT, PUSHER, RAY_NS))
