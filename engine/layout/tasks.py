"""The tasks that ZZT 3.2's time goes to. On a period PC, the native core counts each one.

A task's cost leaves out those of the other tasks that it sets off. `task_costs` has the figures.
"""

from typing import Final

from engine.layout import elements

# The game loop and the drivers
TIMER_INTERRUPT: Final = 0
DOS_TIME: Final = 1
POLL: Final = 2
"""With the rest of a pass of the game loop."""
KEY: Final = 3
RANDOM_NUMBER: Final = 4
SOUND: Final = 5
TUNE: Final = 6
TUNE_SYMBOL: Final = 7
HEAP_BLOCK: Final = 8
COPIED_BYTE: Final = 9

# The screen
CELL: Final = 10
"""One character that is written alone."""
TEXT: Final = 11
TEXT_CELL: Final = 12
TILE: Final = 13
DARK_TILE: Final = 14
GLYPH: Final = 15
LINE_GLYPH: Final = 16
TORCH_TILE: Final = 17
"""One that may have entered or left the light."""
CIRCLE_TILE: Final = 18
FADED_TILE: Final = 19
COUNTERS: Final = 20
MESSAGE: Final = 21

# The board and its stats
VISIT: Final = 22
"""To a stat whose cycle is 0."""
CYCLE_TEST: Final = 23
"""A visit to any other."""
STAT_SEARCH: Final = 24
SEARCHED_STAT: Final = 25
SEEK: Final = 26
MOVE: Final = 27
PUSH: Final = 28
ADDED_STAT: Final = 29
RENUMBERED_STAT: Final = 30
SHIFTED_STAT: Final = 31
SHOT_TEST: Final = 32
"""Of one stat, when the player's shots are counted."""
RAY_TILE: Final = 33
BLASTED_TILE: Final = 34
SEARCHED_TILE: Final = 35
PLACED_TILE: Final = 36
PACKED_TILE: Final = 37
PACKED_RUN: Final = 38

# ZZT-OOP
PROGRAM: Final = 39
PROGRAM_BYTE: Final = 40
WORD: Final = 41
NUMBER: Final = 42
KEPT_LETTER: Final = 43
"""Of a word or a number."""
KEPT_CHARACTER: Final = 44
"""Of a line of text or a tune."""
COMMAND: Final = 45
DIRECTION: Final = 46
COMPARED_WORD: Final = 47
FLAG_SEARCH: Final = 48
KIND_NAME: Final = 49
KIND_NAME_LETTER: Final = 50
ADDRESS: Final = 51
"""Taking a message apart, which is done again for each stat that it reaches."""
ADDRESSEE_SEARCH: Final = 52
ASKED_STAT: Final = 53
LABEL_SEARCH: Final = 54
LABEL_START: Final = 55
"""A place in a program at which a label is looked for."""
LABEL_LETTER: Final = 56
"""A character that matches there."""

TURN_OF: Final = 57
"""Plus an element."""
TASK_COUNT: Final = TURN_OF + elements.KIND_COUNT
