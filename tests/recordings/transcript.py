"""A recording is three files: NAME.ZZT, NAME.tape, and NAME.txt, which the original produced.

The world and the tape are stored, not made anew, so they outlive any change to what made them.
"""

from pathlib import Path
from zlib import crc32

from engine.layout import offsets as at
from engine.layout.fields import DATA_SEGMENT, NOT_COMPARED
from hw.ram import CONVENTIONAL_END
from zztick import GameCrash, Tape, open_world
from zztick.inspect.digest import COLUMNS

FOLDER = Path(__file__).parent
_EVERY = 20
_SKIPPED = [field for field in DATA_SEGMENT.fields if field.name in NOT_COMPARED]


def stored_tapes():
    return sorted(FOLDER.glob("*/*.tape"))


def drive_for(tape_path):
    """With no packed help pages, rewording ours changes nothing."""
    pages = {name: f"{name}\r\n".encode() for name in ("ABOUT.HLP", "GAME.HLP", "ORDER.HLP")}
    return {"WORLD.ZZT": tape_path.with_suffix(".ZZT").read_bytes(), "ZZT.DAT": b"", **pages}


def open_recorded(tape_path, core):
    return open_world(drive_for(tape_path), tape=tape_path, core=core)


def transcript(tape_path, game):
    """Yields every 20th digest, with checksums of the run so far and of the heap, then the end.

    The first checksum takes in each interrupt's digest, data segment and speaker writes.
    """
    tape = Tape.load(tape_path)
    machine, checksum = game.system.machine, 0
    machine.speaker_writes = []
    try:
        for digest in map(_without_stats, game.digests(tape.length)):
            checksum = crc32(f"{digest} {machine.speaker_writes}".encode(), checksum)
            checksum = crc32(_compared_data(game), checksum)
            machine.speaker_writes = []
            if game.interrupt % _EVERY == 0 or game.interrupt == tape.length:
                heap = crc32(machine.ram[at.HEAP_SEGMENT << 4 : CONVENTIONAL_END])
                yield f"{digest} {checksum:08x} {heap:08x}"
        end = "quits" if game.has_ended else "runs on"
    except GameCrash as crash:
        end = f"crashes ({crash.cause})"
    yield f"{game.interrupt} {checksum:08x} {end}"


def _without_stats(digest):
    """That column follows even a wild pointer, into a stack that the native core does not keep.

    The stats are in the data segment and their programs on the heap, so both are still checked.
    """
    columns = zip(COLUMNS, digest.split(), strict=True)
    return " ".join(value for name, value in columns if name != "stats")


def _compared_data(game):
    data = bytearray(game.memory)
    for field in _SKIPPED:
        data[field.offset : field.end] = bytes(field.end - field.offset)
    return data
