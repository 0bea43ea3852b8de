"""The game's sound effects. One replaces another of the same or a lower priority."""

from typing import Final, final

from mypy_extensions import i64

from engine.drivers.music import parse_tune


@final
class Effect:
    def __init__(self, priority: i64, score: bytes) -> None:
        self.priority: Final[i64] = priority
        self.tune: Final = parse_tune(score)


BOMB_TICK: Final = Effect(1, b"8")
BOMB_TOCK: Final = Effect(1, b"5")
EXPLOSION: Final = Effect(1, b"+++c-c-c-c-c-c")
RICOCHET: Final = Effect(1, b"9")
REFUSAL: Final = Effect(1, b"s004x114x9")

AMMO: Final = Effect(2, b"cc#d")
GEM: Final = Effect(2, b"+c-gec")
HIT: Final = Effect(2, b"--c")
KEY: Final = Effect(2, b"+cegcegceg+sc")
KEY_HELD: Final = Effect(2, b"sc-c")
OBJECT_SHOT: Final = Effect(2, b"c-f#")
PLAYER_SHOT: Final = Effect(2, b"+c-c-c")
PUSH: Final = Effect(2, b"--f")
SCROLL: Final = Effect(2, b"c-c+d-d+e-e+f-f+g-g")
SLIME: Final = Effect(2, b"-cd#")

BULLET_SPENT: Final = Effect(3, b"-c")
DOOR_LOCKED: Final = Effect(3, b"--gc")
DOOR_OPENS: Final = Effect(3, b"cgbcgb+ic")
DUPLICATED: Final = Effect(3, b"scdefg")
DUPLICATOR_BLOCKED: Final = Effect(3, b"--g#f#")
FOREST: Final = Effect(3, b"a")
INVISIBLE_WALL: Final = Effect(3, b"--dc")
KILL: Final = Effect(3, b"+c---c++++c--c")
TIME_LOW: Final = Effect(3, b"i.+cfc-f+cfw3c")
TORCH: Final = Effect(3, b"case")
TORCH_OUT: Final = Effect(3, b"c-c-c")
TRANSPORT: Final = Effect(3, b"c+d-e+f#-g#+a#c+d")
WATER: Final = Effect(3, b"+c+c")

BOMB_LIT: Final = Effect(4, b"cf+cf+c")
OUCH: Final = Effect(4, b"--c+c-d#+d#")
PASSAGE: Final = Effect(4, b"cegc#fg#df#ad#ga#eg#+c")
SENT_BACK: Final = Effect(4, b"-cd#g+c--c")

DEATH: Final = Effect(5, b"s.-cd#g+c-ga#+dgfg#+cf---w3c")
SCRIPT_ERROR: Final = Effect(5, b"++w3c")

ENERGIZED: Final = Effect(9, b"s.-cd#ef+f-fd#c" + b"+c-d#ef+f-fd#c" * 6)
ENERGY_FADES: Final = Effect(9, b"s.-c-a#gf#fd#c")

CHEAT: Final = Effect(10, b"i-g")
