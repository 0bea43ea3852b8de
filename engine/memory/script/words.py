"""The words of ZZT-OOP. Each spelling has one Word, so words compare by identity."""

from typing import Final, final

from mypy_extensions import i64

from engine.layout import offsets as at

OTHER_WORD: Final = 0

# Commands
GO: Final = 1
TRY: Final = 2
WALK: Final = 3
SET: Final = 4
CLEAR: Final = 5
IF: Final = 6
THEN: Final = 7
SHOOT: Final = 8
THROWSTAR: Final = 9
GIVE: Final = 10
TAKE: Final = 11
END: Final = 12
ENDGAME: Final = 13
IDLE: Final = 14
RESTART: Final = 15
ZAP: Final = 16
RESTORE: Final = 17
LOCK: Final = 18
UNLOCK: Final = 19
SEND: Final = 20
BECOME: Final = 21
PUT: Final = 22
CHANGE: Final = 23
PLAY: Final = 24
CYCLE: Final = 25
CHAR: Final = 26
DIE: Final = 27
BIND: Final = 28

# Directions, with IDLE
NORTH: Final = 29
SOUTH: Final = 30
EAST: Final = 31
WEST: Final = 32
STILL: Final = 33
SEEK: Final = 34
FLOW: Final = 35
RND: Final = 36
RNDNS: Final = 37
RNDNE: Final = 38
CW: Final = 39
CCW: Final = 40
RNDP: Final = 41
OPP: Final = 42

# Conditions
NOT: Final = 43
ALIGNED: Final = 44
CONTACT: Final = 45
BLOCKED: Final = 46
ENERGIZED: Final = 47
ANY: Final = 48

# Addressees
ALL: Final = 49
OTHERS: Final = 50
SELF: Final = 51

# In the order of the numbers above. "ALLIGNED" is the original's spelling.
_SPELLINGS: Final = (
    b"GO TRY WALK SET CLEAR IF THEN SHOOT THROWSTAR GIVE TAKE END ENDGAME IDLE RESTART ZAP "
    b"RESTORE LOCK UNLOCK SEND BECOME PUT CHANGE PLAY CYCLE CHAR DIE BIND N,NORTH S,SOUTH "
    b"E,EAST W,WEST I SEEK FLOW RND RNDNS RNDNE CW CCW RNDP OPP NOT ALLIGNED CONTACT BLOCKED "
    b"ENERGIZED ANY ALL OTHERS SELF "
)
KEYWORDS: Final = {
    spelling: number + 1
    for number, spellings in enumerate(_SPELLINGS.split())
    for spelling in spellings.split(b",")
}
NO_COUNTER: Final = 0
COUNTERS: Final = {
    b"HEALTH": at.HEALTH,
    b"AMMO": at.AMMO,
    b"GEMS": at.GEMS,
    b"TORCHES": at.TORCHES,
    b"SCORE": at.SCORE,
    b"TIME": at.TIME_PASSED,
}
# The original compares a word with those that could stand there, one by one, in these orders.
_COMMAND_ORDER: Final = (
    b"GO TRY WALK SET CLEAR IF SHOOT THROWSTAR GIVE TAKE END ENDGAME IDLE RESTART ZAP RESTORE "
    b"LOCK UNLOCK SEND BECOME PUT CHANGE PLAY CYCLE CHAR DIE BIND"
).split()
_DIRECTION_ORDER: Final = (
    b"N NORTH S SOUTH E EAST W WEST I IDLE SEEK FLOW RND RNDNS RNDNE CW CCW RNDP OPP"
).split()
_CONDITION_ORDER: Final = b"NOT ALLIGNED CONTACT BLOCKED ENERGIZED ANY".split()


def _comparisons(text: bytes, order: list[bytes]) -> int:
    return order.index(text) + 1 if text in order else len(order)


@final
class Word:
    def __init__(self, text: bytes) -> None:
        self.text: Final = text
        self.is_empty: Final = not text
        self.keyword: Final[i64] = KEYWORDS.get(text, OTHER_WORD)
        self.counter: Final[i64] = COUNTERS.get(text, NO_COUNTER)
        """The offset of the counter that it names."""
        self.command_comparisons: Final[i64] = _comparisons(text, _COMMAND_ORDER)
        self.direction_comparisons: Final[i64] = _comparisons(text, _DIRECTION_ORDER)
        self.condition_comparisons: Final[i64] = _comparisons(text, _CONDITION_ORDER)
        self.counter_comparisons: Final[i64] = _comparisons(text, list(COUNTERS))
        # As a message, it may be ADDRESSEE:LABEL.
        addressee, colon, label = text.partition(b":")
        self.addressee: Final = word_for(addressee) if colon else None
        self.label: Final = word_for(label) if colon else None


_WORDS: Final[dict[bytes, Word]] = {}


def word_for(text: bytes) -> Word:
    if text not in _WORDS:
        _WORDS[text] = Word(text)
    return _WORDS[text]


NO_WORD: Final = word_for(b"")
