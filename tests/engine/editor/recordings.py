"""What the original did with some editing tapes.

To record them again: `ZZTICK_EXE=... python -m tests.engine.editor.recordings`.
"""

import zlib
from pathlib import Path

from zztick import Tape, open_world

FOLDER = Path(__file__).parent / "recorded"
TAPES = sorted(FOLDER.glob("*.tape"))
_EVERY = 25


def transcript(path, core):
    """Every 25th digest with a checksum of all before it, and then the drive."""
    tape = Tape.load(path)
    # With no packed help pages, rewording ours does not change the screens.
    files = {"A.ZZT": tape.files["A.ZZT"], "ZZT.DAT": b"", "EDITOR.HLP": b"Help\r\n"}
    game = open_world(files, tape=tape, core=core)
    lines, checksum = [], 0
    for digest in game.digests(tape.length):
        checksum = zlib.crc32(digest.encode(), checksum)
        if game.interrupt % _EVERY == 0 or game.interrupt == tape.length:
            lines.append(f"{digest} {checksum:08x}")
    drive = sorted(game.files.items())
    return lines + [f"{name} {len(data)} {zlib.crc32(data):08x}" for name, data in drive]


if __name__ == "__main__":
    for path in TAPES:
        path.with_suffix(".txt").write_text("\n".join(transcript(path, "original")) + "\n")
