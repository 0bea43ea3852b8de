"""Small boards of objects that share flags, counters, messages and cells, drawn from a seed.

Nothing is planted: a board has a race if its cycles and waits happen to make one. The scenery
below row 12 is walled off, and never ends or draws from the random generator.
"""

import random
from typing import NamedTuple

from zztick.worlds.text_reader import read_text

TRIGGERS = ("enter", "enter", "touch", "touch", "shot", "link")
SCENERY_ROW = 12
COIN_FLAG = "HEADS"
_CYCLES = (1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 9)
_NAMES = ("ann", "bob", "cat", "dan")
_PLACES = ((10, 5), (13, 5), (12, 3), (11, 7))
_TOWARDS = ("e", "w", "s", "n")
_TOPICS = (
    (
        *("#set {flag}", "#set {flag}", "#clear {flag}"),
        *("#if {flag} then yes", "#if not {flag} then yes", ":{label}|/i|#if not {flag} {label}"),
    ),
    ("#give gems 1", "#take gems 1 yes"),
    (
        *("#{other}:call", "#{other}:call", "#lock|/i/i|#unlock"),
        *("#zap {other}:call", "#restore {other}:call"),
    ),
    (
        *("?{towards}?{towards}", "?{towards}", "#put {towards} red boulder"),
        *("#if any red boulder yes", "#if blocked {towards} yes", "#change red boulder green gem"),
    ),
)
_SCENERY = (
    "at 20,14 object cycle=2|#char 1|/i|#char 2|/i|#restart",
    "at 24,14 object cycle=7|/e/e/w/w|#restart",
    "at 28,14 object cycle=3|#put s red fake|/i|#put s empty|/i/i|#restart",
    "at 32,14 object cycle=4|#set blink|/i|#clear blink|/i|#restart",
    "at 36,16 lion\nat 38,16 lion\nat 40,16 ruffian",
    "at 44,16 object cycle=2|?rnd|#restart",
    "at 48,16 spinning-gun p2=5",
    f"at 4,22 normal\nat 4,23 object cycle=1|/i|#if blocked rndns #set {COIN_FLAG}|#end",
)


class ScriptedBoard(NamedTuple):
    text: str
    trigger: str

    @property
    def world(self):
        return read_text(self.text).data


def scripted_board(seed):
    dice = random.Random(seed)
    trigger, count = dice.choice(TRIGGERS), dice.randint(2, len(_NAMES))
    same_cycle, topic = dice.choice((None, None, None, None, 1, 3)), dice.choice(_TOPICS)
    stats = [
        f"at {x},{y} object cycle={same_cycle or dice.choice(_CYCLES)}|"
        + "|".join(_program(dice, number, count, topic, waits=trigger != "enter"))
        for number, (x, y) in enumerate(_PLACES[:count])
    ]
    stats += dice.sample(_SCENERY, dice.choice((0, 0, 1, 2, 3)))
    if trigger != "enter":
        stats.append(_starter(trigger))
    dice.shuffle(stats)
    pen = [f"at 18,{SCENERY_ROW}..52,19 solid", f"at 19,{SCENERY_ROW + 1}..51,18 empty"]
    start = ["world GEN start=1", "board Title", "board Scene", "at 2,2 player"]
    return ScriptedBoard("\n".join([*start, *pen, *stats]).replace("|", "\n    ") + "\n", trigger)


def _starter(trigger):
    if trigger == "link":
        return (
            "at 3,2 object cycle=1|@lever|#end|:touch|Pull?|!yes;Yes|#end|:yes|#lock|#all:go|#end"
        )
    column = 4 if trigger == "shot" else 3
    return f"at {column},2 object cycle=1|@lever|#end|:{trigger}|#lock|#all:go|#end"


def _program(dice, number, count, topic, waits):
    """Only the first object speaks, since a second message in one tick would hide the first."""
    name, towards = _NAMES[number], _TOWARDS[number]
    lines = [f"@{name}", *(["#end", ":go"] if waits else [])]
    for step in range(dice.randint(1, 3)):
        blanks = {
            "other": dice.choice([each for each in _NAMES[:count] if each != name]),
            "flag": dice.choice(("key", "key", "key", "door")),
            "label": f"wait{'abc'[step]}",
            "towards": towards,
        }
        lines += ["/i" * turns] if (turns := dice.choice((0, 1, 1, 2, 2, 3))) else []
        steps = topic if dice.random() < 0.85 else dice.choice(_TOPICS)
        lines.append(dice.choice(steps).format(**blanks))
    results = [f"#set {name}won", f"#give score {10**number}", f"#put cw {towards} blue gem"]
    result = dice.choice(results + ["Well done."] * (number == 0) * 2)
    ending = dice.choice(("#end", "#end", "#end", "#die"))
    called = dice.choice([f"#set {name}told", "#give torches 1", "#set key"])
    return [*lines, ending, ":yes", result, "#end", ":call", called, "#end"]
