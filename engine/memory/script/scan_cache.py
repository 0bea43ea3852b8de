"""Programs, and what has been learnt by scanning them.

The original reads its text afresh each time. Here a scan is remembered until the heap under it
is written. #zap and #restore change only the first character of a line, so nothing that is
remembered depends on such a character, and they need not disturb it.
"""

import re
from typing import Final, final

from mypy_extensions import i64

from engine.layout import limits
from engine.layout import offsets as at
from engine.memory.script.words import NO_WORD, Word, word_for
from engine.memory.stat import Stat
from engine.pascal.image import Image, upper
from hw.ram import CONVENTIONAL_END, SEGMENT_BYTES, linear, read_far, signed

END_OF_TEXT: Final = 0x00
END_OF_LINE: Final = 0x0D
LABEL_MARK: Final = 0x3A
COMMENT_MARK: Final = 0x27
NO_NUMBER: Final = -1

# Quirk 71: a word cannot start with a digit.
_WORD: Final = re.compile(rb" *((?:[A-Za-z_:][A-Za-z0-9_:]*)?)")
_NUMBER: Final = re.compile(rb" *([0-9]*)")
_REST_OF_LINE: Final = re.compile(rb"([^\r\0]*)")
_NOT_A_LETTER: Final = rb"(?![A-Za-z_])"
# Turbo Pascal's Val gives up before a digit that it fears will overflow 32 bits.
_VAL_LIMIT: Final = 0x1000_0000
_LONG_LIMIT: Final = 0x8000_0000
_MAX_PROGRAMS: Final = 512


@final
class Token:
    def __init__(self, text: bytes, follower: i64, end: i64, size: i64) -> None:
        self.text: Final = text
        self.follower: Final[i64] = follower
        """The character that ended it."""
        self.end: Final[i64] = end
        """Where reading goes on."""
        self.size: Final[i64] = size
        """The characters that were read for it."""
        self.word: Word = NO_WORD
        self.number: i64 = NO_NUMBER


@final
class Program:
    def __init__(self, ram: bytearray, pointer: i64, length: i64) -> None:
        self.pointer: Final[i64] = pointer
        self.length: Final[i64] = length
        start = linear(pointer)
        wraps = (pointer & 0xFFFF) + length > SEGMENT_BYTES
        self.start: Final[i64] = 0 if wraps else start
        self._source: Final = bytearray(read_far(ram, pointer, length)) if wraps else ram
        # Only writes to the heap are noticed, so a program anywhere else is read afresh.
        is_on_heap = at.DATA + SEGMENT_BYTES <= start <= CONVENTIONAL_END - length and not wraps
        self.is_current = is_on_heap or length <= 0
        self._remembered: Final[i64] = length if is_on_heap else 0
        self._words: Final[list[Token | None]] = [None] * self._remembered
        self._numbers: Final[list[Token | None]] = [None] * self._remembered
        self._lines: Final[list[Token | None]] = [None] * self._remembered
        self._labels: Final[dict[Word, list[int]]] = {}

    def character(self, position: i64) -> i64:
        if 0 <= position < self.length:
            return self._source[self.start + position]
        return END_OF_TEXT

    def head(self, length: i64) -> bytes:
        return bytes(self._source[self.start : self.start + max(length, 0)])

    def word(self, position: i64) -> Token:
        known = self._words[position] if 0 <= position < self._remembered else None
        if known is not None:
            return known
        token = self._scan_and_back_up(_WORD, position)
        token.word = word_for(token.text.upper())
        return self._remember(self._words, position, token)

    def number(self, position: i64) -> Token:
        known = self._numbers[position] if 0 <= position < self._remembered else None
        if known is not None:
            return known
        token = self._scan_and_back_up(_NUMBER, position)
        token.number = _value(token.text) if token.text else NO_NUMBER
        return self._remember(self._numbers, position, token)

    def rest_of_line(self, position: i64) -> Token:
        known = self._lines[position] if 0 <= position < self._remembered else None
        if known is not None:
            return known
        token = self._scan(_REST_OF_LINE, position, limits.LONG_TEXT)
        return self._remember(self._lines, position, token)

    def find_label(self, mark: i64, label: Word) -> i64:
        """The position of the line break before the first such label, or -1.

        Case is ignored, and the line may go on with anything but a letter or an underscore.
        """
        places = self._labels.get(label)
        if places is None:
            # Quirks 69 and 70: a digit may follow the label, and the first line has no break.
            pattern = re.compile(
                rb"\r(?=.%s%s)" % (re.escape(label.text), _NOT_A_LETTER), re.I | re.S
            )
            found = pattern.finditer(self._source, self.start, self.start + max(self.length, 0))
            places = self._labels[label] = [match.start() - self.start for match in found]
        for place in places:
            if self.character(place + 1) == mark:
                return place
        return -1

    def _scan(self, pattern: re.Pattern[bytes], position: i64, capacity: i64) -> Token:
        """Reads the pattern and one more character, if there is one."""
        match = None
        if 0 <= position < self.length:
            match = pattern.match(self._source, self.start + position, self.start + self.length)
        if match is None:
            return Token(b"", END_OF_TEXT, position, 1)
        after: i64 = match.end() - self.start
        end = after + 1 if after < self.length else after
        return Token(bytes(match[1][:capacity]), self.character(after), end, after + 1 - position)

    def _scan_and_back_up(self, pattern: re.Pattern[bytes], position: i64) -> Token:
        """Quirk 89: at the end of the text, this backs up over the token's own last character."""
        token = self._scan(pattern, position, limits.SHORT_TEXT)
        end = token.end - 1 if token.end > 0 else token.end
        return Token(token.text, upper(token.follower), end, token.size)

    def _remember(self, tokens: list[Token | None], position: i64, token: Token) -> Token:
        if 0 <= position < self._remembered:
            starts_line = self._source[self.start + position - 1] == END_OF_LINE
            if not starts_line:
                tokens[position] = token
        return token


def _value(digits: bytes) -> i64:
    value: i64 = 0
    for digit in digits:
        if value >= _VAL_LIMIT:
            return 0
        value = value * 10 + digit - ord("0")
    return 0 if value >= _LONG_LIMIT else signed(value)


@final
class ScanCache:
    def __init__(self, image: Image) -> None:
        self._ram: Final = image.ram
        self._programs: dict[int, Program] = {}
        self._last_used: Final = [Program(image.ram, 0, 0)] * 256
        self._low: i64 = CONVENTIONAL_END
        self._high: i64 = 0
        self.has_read_system = False
        """A wild pointer has led a read to what the original has, and this core lacks."""

    def of(self, stat: Stat) -> Program:
        program = self._last_used[stat.index & 0xFF]
        if program.pointer != stat.code or program.length != stat.length or not program.is_current:
            program = self._last_used[stat.index & 0xFF] = self._look_up(stat.code, stat.length)
        return program

    def forget(self, start: i64, end: i64) -> None:
        """The bytes at those addresses have changed."""
        if start >= self._high or end <= self._low:
            return
        for program in self._programs.values():
            # A program also looks at the byte before it.
            if start < program.start + program.length and end >= program.start:
                program.is_current = False

    def clear(self) -> None:
        self.forget(0, CONVENTIONAL_END)
        self._programs = {}
        self._low, self._high = CONVENTIONAL_END, 0

    def _look_up(self, pointer: i64, length: i64) -> Program:
        key = pointer << 16 | length & 0xFFFF
        program = self._programs.get(key)
        if program is None or not program.is_current:
            if len(self._programs) >= _MAX_PROGRAMS:
                self.clear()
            program = Program(self._ram, pointer, length)
            if program.is_current and length > 0:
                self._programs[key] = program
                self._low = min(self._low, program.start - 1)
                self._high = max(self._high, program.start + length)
            elif length > 0 and not at.DATA <= linear(pointer) < CONVENTIONAL_END:
                self.has_read_system = True
        return program
