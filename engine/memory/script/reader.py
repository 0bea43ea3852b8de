"""Reads a stat's program at its instruction pointer.

The last character, word and number are kept in the data segment, where the rules depend on them.
"""

from typing import Final, final

from mypy_extensions import i64

from engine.layout import limits, tasks
from engine.layout import offsets as at
from engine.memory.script.scan_cache import END_OF_LINE, END_OF_TEXT, Program, ScanCache, Token
from engine.memory.script.words import NO_WORD, Word
from engine.memory.stat import Stat
from engine.pascal.image import Image, upper

_NAME_MARK: Final = 0x40


@final
class Reader:
    def __init__(self, image: Image, programs: ScanCache) -> None:
        self._image: Final = image
        self._work: Final = image.work
        self._programs: Final = programs
        self.last_word: Word = NO_WORD

    @property
    def last_character(self) -> i64:
        return self._image.byte(at.SCRIPT_CHARACTER)

    @last_character.setter
    def last_character(self, value: i64) -> None:
        self._image.set_byte(at.SCRIPT_CHARACTER, value)

    def character(self, stat: Stat) -> i64:
        self._work.add(tasks.PROGRAM_BYTE)
        program, position = self._programs.of(stat), stat.instruction_ptr
        character = program.character(position)
        if 0 <= position < program.length:
            stat.instruction_ptr = position + 1
        self.last_character = character
        return character

    def word(self, stat: Stat) -> Word:
        token = self._programs.of(stat).word(stat.instruction_ptr)
        stat.instruction_ptr = token.end
        return self.take_word(token)

    def number(self, stat: Stat) -> i64:
        token = self._programs.of(stat).number(stat.instruction_ptr)
        self._count(token, tasks.NUMBER)
        stat.instruction_ptr = token.end
        self.last_character = token.follower
        self._image.set_word(at.SCRIPT_NUMBER, token.number)
        return token.number

    def rest_of_line(self, stat: Stat) -> bytes:
        text = self.skip_line(stat)
        if self._work.is_on:
            self._work.add(tasks.KEPT_CHARACTER, len(text))
            self._work.add(tasks.COPIED_BYTE, len(text) * len(text))
        return text

    def skip_line(self, stat: Stat) -> bytes:
        """For text that is not kept, which the original passes over much faster."""
        token = self._programs.of(stat).rest_of_line(stat.instruction_ptr)
        self._work.add(tasks.PROGRAM_BYTE, token.size)
        stat.instruction_ptr = token.end
        self.last_character = token.follower
        return token.text

    def skip_line_end(self, stat: Stat) -> None:
        if self.character(stat) != END_OF_LINE:
            stat.instruction_ptr -= 1

    def name(self, stat: Stat) -> Word | None:
        """The word after a program's opening @. It replaces the last word."""
        program = self._programs.of(stat)
        return self.take_word(program.word(1)) if self._is_named(program) else None

    def title(self, stat: Stat) -> bytes | None:
        """The whole line after a program's opening @."""
        program = self._programs.of(stat)
        if not self._is_named(program):
            return None
        token = program.rest_of_line(1)
        self.last_character = token.follower
        return token.text

    def find_label(self, stat: Stat, mark: i64, label: Word) -> i64:
        program = self._programs.of(stat)
        position = program.find_label(mark, label)
        if self._work.is_on:
            self._count_search(program, b"\r%c%s" % (mark, label.text), position)
        if position >= 0:
            self.last_character = upper(program.character(position + 2 + len(label.text)))
        elif program.length >= 0:
            self.last_character = END_OF_TEXT
        return position

    def take_word(self, token: Token) -> Word:
        self._count(token, tasks.WORD)
        self.last_character = token.follower
        self.last_word = token.word
        self._image.set_text(at.SCRIPT_WORD, limits.SHORT_TEXT, token.word.text)
        return token.word

    def _is_named(self, program: Program) -> bool:
        self._work.add(tasks.PROGRAM_BYTE)
        self.last_character = program.character(0)
        return self.last_character == _NAME_MARK

    def _count(self, token: Token, task: i64) -> None:
        if self._work.is_on:
            self._work.add(task)
            self._work.add(tasks.PROGRAM_BYTE, token.size)
            self._work.add(tasks.KEPT_LETTER, len(token.text))

    def _count_search(self, program: Program, wanted: bytes, position: i64) -> None:
        """The original tries every place up to the label, and reads on while the text matches."""
        passed = program.head(position + len(wanted) if position >= 0 else program.length).upper()
        matches = sum([passed.count(wanted[: end + 1]) for end in range(len(wanted))])
        self._work.add(tasks.LABEL_SEARCH)
        self._work.add(tasks.LABEL_START, position if position >= 0 else program.length)
        self._work.add(tasks.LABEL_LETTER, matches)
