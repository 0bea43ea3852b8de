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
"""One character that is written alone. The wait for the video beam comes on top."""
TEXT: Final = 11
TEXT_CELL: Final = 12
"""One of several, with the same wait."""
TILE: Final = 13
DARK_TILE: Final = 14
GLYPH: Final = 15
LINE_GLYPH: Final = 16
GLYPH_PHASE: Final = 17
"""Dividing the tick counter, to choose a frame."""
TORCH_TILE: Final = 18
"""One that may have entered or left the light."""
CIRCLE_TILE: Final = 19
FADED_TILE: Final = 20
COUNTERS: Final = 21
MESSAGE: Final = 22

# The board and its stats
VISIT: Final = 23
"""To a stat whose cycle is 0."""
CYCLE_TEST: Final = 24
"""A visit to any other."""
STAT_SEARCH: Final = 25
SEARCHED_STAT: Final = 26
SEEK: Final = 27
RANDOM_STEP: Final = 28
AIM: Final = 29
SHOT: Final = 30
BLOCKED_BULLET: Final = 31
HEAD_TEST: Final = 32
"""Of whether a centipede's way is blocked."""
SWERVE: Final = 33
TURNED_LINK: Final = 34
DRAGGED_LINK: Final = 35
SOUGHT_SEGMENT: Final = 36
CONVEYED_TILE: Final = 37
SLIME_SIDE: Final = 38
MOVE: Final = 39
PUSH: Final = 40
ADDED_STAT: Final = 41
RENUMBERED_STAT: Final = 42
SHIFTED_STAT: Final = 43
SHOT_TEST: Final = 44
"""Of one stat, when the player's shots are counted."""
RAY_TILE: Final = 45
BLASTED_TILE: Final = 46
SEARCHED_TILE: Final = 47
PLACED_TILE: Final = 48
PACKED_TILE: Final = 49
PACKED_RUN: Final = 50

# ZZT-OOP
PROGRAM: Final = 51
PROGRAM_BYTE: Final = 52
WORD: Final = 53
NUMBER: Final = 54
KEPT_LETTER: Final = 55
"""Of a word or a number."""
KEPT_CHARACTER: Final = 56
"""Of a line of text or a tune."""
COMMAND: Final = 57
DIRECTION: Final = 58
COMPARED_WORD: Final = 59
FLAG_SEARCH: Final = 60
KIND_NAME: Final = 61
KIND_NAME_LETTER: Final = 62
ADDRESS: Final = 63
"""Taking a message apart, which is done again for each stat that it reaches."""
ADDRESSEE_SEARCH: Final = 64
ASKED_STAT: Final = 65
LABEL_SEARCH: Final = 66
LABEL_START: Final = 67
"""A place in a program at which a label is looked for."""
LABEL_LETTER: Final = 68
"""A character that matches there."""

TURN_OF: Final = 69
"""Plus an element."""
TASK_COUNT: Final = TURN_OF + elements.KIND_COUNT
