"""Heads off the original's slips with pointers, each of which would cost a program."""

import struct
from typing import Final

from engine.context import Engine
from engine.editor.state import Editor
from engine.layout import offsets as at
from hw.ram import far

# Where the original's own code would be: out of the heap's way, and of undo's.
_CLIPBOARD: Final = far(0x0200, 0)
_PROGRAM: Final = struct.Struct("<I2xh")


def keep_copied_program(engine: Engine, editor: Editor) -> None:
    """The editor copies only the pointer, which dangles once the stat or its board is gone."""
    record = bytearray(editor.copied_record)
    if record:
        code, length = _PROGRAM.unpack_from(record, at.STAT_CODE)
        if length > 0 and code != _CLIPBOARD:
            engine.heap.move(code, _CLIPBOARD, length)
            struct.pack_into("<I", record, at.STAT_CODE, _CLIPBOARD)
            editor.copied_record = list(record)


def drop_false_bindings(engine: Engine) -> None:
    """Packing binds a program to any earlier stat with its address, even one that has none."""
    stats = [engine.board.stat(index) for index in range(engine.board.stat_count + 1)]
    programs = {stat.code for stat in stats if stat.length > 0}
    for stat in stats:
        if stat.length == 0 and stat.code in programs:
            stat.code = 0
