"""Finds the random generator and the game loop of a fork, by the code that Turbo Pascal makes.

Addresses of code are linear. Those of variables are offsets in the program's data segment.
"""

import re
from typing import Final, NamedTuple

from hw.ram import CONVENTIONAL_END, read_word

# mov ax, [seed]; mov bx, [seed + 2]; mov cx, ax; mul word [cs:factor]
_NEXT_RANDOM: Final = re.compile(rb"\xa1(?P<seed>..)\x8b\x1e..\x8b\xc8\x2e\xf7\x26", re.DOTALL)
# mov ah, 2Ch; int 21h; mov [seed], cx; mov [seed + 2], dx; and then retf
_RANDOMIZE: Final = rb"\xb4\x2c\xcd\x21\x89\x0e%s\x89\x16..(?=\xcb)"
_TICK_START: Final = re.compile(
    rb"\x81\x3e..\xa4\x01\x7e."  # cmp word [counter], 420; jle start
    rb"(?P<wraps>(?:\xc7\x06..\x01\x00)+)"  # mov word [counter], 1, for each copy of it
    rb"(?P<start>\x31\xc0\xa3..)"  # xor ax, ax; mov [current stat], ax
    rb"(?P<poll>\x9a....)"  # call far the reader of the input
    rb".{0,40}?\x75\x03\xe9(?P<back>.[\x80-\xff])",  # jnz out; jmp back to the top of the loop
    re.DOTALL,
)
_WRAP: Final = re.compile(rb"\xc7\x06(..)\x01\x00", re.DOTALL)
# cmp byte [paused], 0
_LOOP_TOP: Final = re.compile(rb"\x80\x3e(?P<paused>..)\x00", re.DOTALL)


class GeneratorPlace(NamedTuple):
    seed: int
    after_randomize: int | None


class LoopPlace(NamedTuple):
    tick_start: int
    """The counter has its new value here, and the input is about to be read."""
    poll: int
    counters: list[int]
    """The tick counter, and any copy that wraps with it: Weave keeps one with the board."""
    paused: int


def find_generator(ram: bytearray) -> GeneratorPlace | None:
    if not (found := _NEXT_RANDOM.search(ram, 0, CONVENTIONAL_END)):
        return None
    randomize = re.compile(_RANDOMIZE % re.escape(found["seed"]), re.DOTALL)
    call = randomize.search(ram, found.end(), CONVENTIONAL_END)
    return GeneratorPlace(read_word(ram, found.start("seed")), call.end() if call else None)


def find_game_loop(ram: bytearray) -> LoopPlace | None:
    for found in _TICK_START.finditer(ram, 0, CONVENTIONAL_END):
        top = found.end() + int.from_bytes(found["back"], "little", signed=True)
        if test := _LOOP_TOP.match(ram, top):
            counters = [int.from_bytes(each, "little") for each in _WRAP.findall(found["wraps"])]
            paused = read_word(ram, test.start("paused"))
            return LoopPlace(found.start("start"), found.start("poll"), counters, paused)
    return None
