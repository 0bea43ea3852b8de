"""The breaks, the world's counters and flags, and the machine's generator, timer and sound."""

import textwrap
from typing import Final

from engine.drivers.music import FIRST_DRUM, REST
from engine.layout import limits
from engine.layout import offsets as at
from engine.pascal.image import Image
from frontend.debugger import theme
from frontend.live.canvas import Area
from hw.clock import CLOCK_HZ
from zztick.tools.debug import Debugger

_COUNTERS: Final = (
    (("Health", at.HEALTH), ("Ammo", at.AMMO), ("Gems", at.GEMS)),
    (("Torches", at.TORCHES), ("Score", at.SCORE), ("Time", at.TIME_PASSED)),
    (("Torch", at.TORCH_TICKS), ("Energy", at.ENERGIZER_TICKS), ("Speed", at.GAME_SPEED)),
)
_COUNTER_COLUMNS: Final = 13
_NOTES: Final = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")


def draw_breaks(area: Area, debugger: Debugger) -> None:
    breaks = debugger.breaks
    inside = theme.panel(area, f"Breaks: {len(breaks)}" if breaks else "Breaks")
    if not breaks:
        inside.write(0, 0, "None. Type :break flag DONE", theme.DIM)
    for row, (number, text) in enumerate(list(enumerate(breaks, 1))[-inside.rows :]):
        theme.write_spans(inside, row, [(f"{number} ", theme.BAD), (text, theme.VALUE)])


def draw_world(area: Area, debugger: Debugger) -> None:
    game, image = debugger.game, debugger.probe.image
    inside = theme.panel(area, f"Board {game.read('CurrentBoard')!s}: {game.read('BoardName')!s}")
    for row, counters in enumerate(_COUNTERS):
        pairs = [(name, _counter(image, offset)) for name, offset in counters]
        theme.write_values(inside, row, *pairs, width=_COUNTER_COLUMNS)
    flags = [str(game.read(f"Flags[{number}]")) for number in range(limits.FLAG_COUNT)]
    _write_list(inside, len(_COUNTERS), "Flags", list(filter(None, flags)))


def draw_machine(area: Area, debugger: Debugger) -> None:
    machine, image = debugger.game.system.machine, debugger.probe.image
    inside, timer, tone = theme.panel(area, "Machine"), machine.pit.timer, machine.pit.tone
    seconds = f"{int(machine.clock.now) / CLOCK_HZ:.3f} s"
    theme.write_values(inside, 0, ("RandSeed", f"{image.long(at.RAND_SEED):08X}h"), ("At", seconds))
    for row, (number, counter) in enumerate(((0, timer), (2, tone)), 1):
        rate = f"{CLOCK_HZ / int(counter.period()):.1f} Hz"
        is_silent = counter is tone and not machine.speaker.tone_count()
        text = f"mode {counter.mode}, count {counter.period()}, {'off' if is_silent else rate}"
        theme.write_values(inside, row, (f"PIT {number}", text))
    _write_list(inside, 3, "Sound", _queued_notes(image))


def _counter(image: Image, offset: int) -> int:
    return image.byte(offset) if offset == at.GAME_SPEED else image.integer(offset)


def _queued_notes(image: Image) -> list[str]:
    """Each with its length in timer interrupts."""
    if not image.flag(at.SOUND_PLAYING):
        return []
    tune = image.text(at.SOUND_QUEUE)[max(image.integer(at.SOUND_POSITION) - 1, 0) :]
    return [f"{_note(note)}:{length}" for note, length in zip(tune[::2], tune[1::2], strict=False)]


def _note(code: int) -> str:
    if code == REST or code >= FIRST_DRUM:
        return "rest" if code == REST else f"drum{code - FIRST_DRUM}"
    octave, semitone = divmod(code, 16)
    return f"{_NOTES[semitone]}{octave}" if semitone < len(_NOTES) else "rest"


def _write_list(inside: Area, row: int, name: str, words: list[str]) -> None:
    indent, rows = len(name) + 1, inside.rows - row
    inside.write(0, row, name, theme.PLAIN)
    if not words:
        inside.write(indent, row, "none", theme.DIM)
    width = inside.columns - indent
    lines = textwrap.wrap(" ".join(words), width, max_lines=rows, placeholder=" ...")
    for offset, line in enumerate(lines):
        inside.write(indent, row + offset, line, theme.VALUE)
