"""Notes: the language of #play, the tuning, and the drums.

A tune is pairs of bytes: a note (octave << 4 | semitone; 0 rests; F0h up drums), then its
length in timer interrupts.
"""

from typing import Final

from mypy_extensions import i64

from engine.layout import limits
from engine.layout import offsets as at
from engine.pascal.image import Image, quotient
from engine.pascal.random import Random
from hw.ram import signed

REST: Final = 0
FIRST_DRUM: Final = 0xF0

_LENGTHS: Final = {ord(letter): 1 << power for power, letter in enumerate("TSIQHW")}
_SEMITONES: Final = {
    ord(letter): step for step, letter in enumerate("C D EF G A B") if letter > " "
}
_ACCIDENTALS: Final = {b"#": 1, b"!": -1}
_LOWEST_OCTAVE: Final = 1
_HIGHEST_OCTAVE: Final = 6
_C0_HERTZ: Final = 32
_DRUM_STROKES: Final = 14


def parse_tune(score: bytes) -> bytes:
    tune = bytearray()
    octave, length = 3, 1
    score = score.upper()
    place = 0
    while place < len(score):
        symbol = score[place]
        place += 1
        if symbol in _LENGTHS:
            length = _LENGTHS[symbol]
        elif symbol == ord("."):
            length = quotient(signed(length * 3), 2)
        elif symbol == ord("3"):
            length = quotient(length, 3)
        elif symbol == ord("+"):
            octave = min(octave + 1, _HIGHEST_OCTAVE)
        elif symbol == ord("-"):
            octave = max(octave - 1, _LOWEST_OCTAVE)
        elif symbol in _SEMITONES:
            accidental = _ACCIDENTALS.get(score[place : place + 1], 0)
            place += abs(accidental)
            tune += bytes([octave * 16 + _SEMITONES[symbol] + accidental, length & 0xFF])
        elif symbol == ord("X"):
            tune += bytes([REST, length & 0xFF])
        elif ord("0") <= symbol <= ord("9"):
            tune += bytes([FIRST_DRUM + symbol - ord("0"), length & 0xFF])
    return bytes(tune[: limits.LONG_TEXT])


def pitch_offset(note: i64) -> i64:
    return at.PITCHES + (note - 1) * 2


def install_pitches(image: Image) -> None:
    """Equal temperament on C = 256 Hz, cut to whole hertz."""
    for octave in range(1, 16):
        # Quirk 107: B sharp is semitone 12, which gets no pitch and so is silent.
        for semitone in range(12):
            hertz = int(_C0_HERTZ * 2.0 ** (octave + semitone / 12))
            image.set_word(pitch_offset(octave * 16 + semitone), hertz)


def install_drums(image: Image, random: Random) -> None:
    """Each drum is a run of pitches, 1 ms apiece. The noisy ones are drawn before seeding."""
    strokes = range(1, _DRUM_STROKES + 1)
    drums: list[list[int]] = [
        [3200],
        [1000 + 100 * stroke for stroke in strokes],
        [4800, 4800, 8000, 1600] * 4,
        [],
        [500 + random.below(5000) for _ in strokes],
        [800 + random.below(1600) if stroke % 2 else 1600 for stroke in range(16)],
        [880 + stroke % 2 * 880 + stroke % 3 * 440 for stroke in strokes],
        [700 - 12 * stroke for stroke in strokes],
        [1200 + 20 * stroke - random.below(40 * stroke) for stroke in strokes],
        [220 + random.below(440) for _ in strokes],
    ]
    for number, pitches in enumerate(drums):
        for place, word in enumerate([_DRUM_STROKES if number else 1, *pitches]):
            image.set_word(at.DRUMS + number * at.DRUM_BYTES + place * 2, word)
