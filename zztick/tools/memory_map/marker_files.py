"""Files in which every field holds a value of its own, and where each should end up by name.

They are built from the file formats alone, without the declaration that they are to check.
"""

import struct
from itertools import count, product
from typing import Final

from engine.layout import elements
from engine.layout.shapes import Value
from zztick.worlds.model import BoardFile, StatRecord, WorldFile

_WIDTH: Final = 60
_HEIGHT: Final = 25
_STATS: Final = 151
_HIGH_SCORES: Final = 30
_PLAIN_KINDS: Final = range(elements.WATER, elements.BLINK_WALL)

Marks = dict[str, Value]


def _camel_case(name: str) -> str:
    return name.title().replace("_", "")


def marked_files() -> tuple[dict[str, bytes], Marks]:
    """The world starts on its marked board, and nothing there moves while the game is paused."""
    marks: Marks = {}
    board = _marked_board(marks)
    counters = {"ammo": 1101, "gems": 1302, "health": 1503, "torches": 1704, "score": 1905}
    counters |= {"torch_ticks": 2106, "energizer_ticks": 2307}
    world = WorldFile(
        [BoardFile(stats=[StatRecord(1, 1, cycle=1)]), board, board, board], start_board=2
    )
    vars(world).update(counters, name=b"MARKED", keys=bytes(range(11, 18)), board_stamp=2508)
    world.flags = [b"FLAG%c" % letter for letter in b"ABCDEFGHIJ"]
    marks |= {_camel_case(name): value for name, value in counters.items()}
    marks |= {"BoardCount": 3, "CurrentBoard": 2, "StartingBoard": 2, "TimeStamp": 2508}
    marks |= {"WorldName": world.name, "WorldFile": world.name, "StartupFile": world.name}
    marks |= {f"Keys[{color}]": key for color, key in enumerate(world.keys, 1)}
    marks |= {f"Flags[{slot}]": flag for slot, flag in enumerate(world.flags)}
    marks |= {"BoardLengths[3]": len(board.to_bytes()) - 2}
    marks |= {"ConfiguredWorld": b"CHOSEN", "Registration": b"A marked owner"}
    scores = b""
    for rank in range(_HIGH_SCORES):
        name, score = b"Rank %d" % rank, 9000 - 257 * rank
        scores += struct.pack("<51ph", name, score)
        marks |= {f"HighScores[{rank}].Name": name, f"HighScores[{rank}].Score": score}
    configuration = b"CHOSEN\r\nA marked owner\r\n"
    return {"MARKED.ZZT": world.to_bytes(), "MARKED.HI": scores, "ZZT.CFG": configuration}, marks


def _marked_board(marks: Marks) -> BoardFile:
    board = BoardFile(b"A marked board", max_shots=77, dark=False, reenter=True, time_limit=4321)
    board.north, board.south, board.west, board.east = exits = (21, 22, 23, 24)
    board.message = b"A marked message"
    marks |= {"BoardName": board.name, "MaxShots": 77, "Dark": 0, "Reenter": 1, "TimeLimit": 4321}
    marks |= {"Message": board.message, "StatCount": _STATS}
    marks |= {f"Exits[{side}]": number for side, number in enumerate(exits)}
    for cell, (y, x) in enumerate(product(range(1, _HEIGHT + 1), range(1, _WIDTH + 1))):
        board.types[cell], board.colors[cell] = _PLAIN_KINDS[cell % 7], cell % 251
        marks[f"BoardTiles[{x}][{y}].Type"] = board.types[cell]
        marks[f"BoardTiles[{x}][{y}].Color"] = board.colors[cell]
    for x, y in product(range(_WIDTH + 2), range(_HEIGHT + 2)):
        marks.setdefault(f"BoardTiles[{x}][{y}].Type", elements.EDGE)
    marks |= {"BoardTopLeft.Type": board.types[0], "BoardTopLeft.Color": board.colors[0]}
    board.stats = [_marked_stat(index, marks) for index in range(_STATS + 1)]
    x, y = board.stats[0].x, board.stats[0].y
    marks |= {"PlayerX": x, "PlayerY": y, "EntryX": x, "EntryY": y}
    marks |= {f"BoardTiles[{x}][{y}].Type": elements.PLAYER, f"BoardTiles[{x}][{y}].Color": 0x1F}
    return board


def _marked_stat(index: int, marks: Marks) -> StatRecord:
    """The last has code, so that it has a length; the others keep the file's pointer."""
    serial = count(index * 7)
    values = {"x": 7 + index % 50, "y": 3 + index // 50}
    for name in ("param1", "param2", "param3", "under_type", "under_color"):
        values[name] = 1 + next(serial) % 255
    for name in ("step_x", "step_y", "cycle", "follower", "leader", "instruction_ptr"):
        values[name] = next(serial) * 29 - 16000
    stat = StatRecord(pointer=0x12345678 + index, unused=struct.pack("<II", 0x1A2B3C4D, 0x5E6F7081))
    vars(stat).update(values, code=b"x" * 300 if index == _STATS else b"")
    values |= {"unused1": 0x1A2B3C4D, "unused2": 0x5E6F7081, "length": len(stat.code)}
    if not stat.code:
        values["code"] = stat.pointer
    marks |= {f"BoardParams[{index}].{_camel_case(name)}": value for name, value in values.items()}
    return stat
