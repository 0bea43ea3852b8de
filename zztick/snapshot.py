"""Snapshots: the last checkpoint, the tape so far, the moment reached and a checksum of it.

The tape alone decides the game, so a snapshot whose checkpoint no longer fits, because another
release wrote it, is restored by replaying from the start.
"""

import base64
import copy
import gzip
import io
import json
import zlib
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from engine import offsets as at
from hw.frame import SCREEN_BYTES
from hw.vga_text import TEXT_MEMORY
from zztick.errors import GameCrash, InputError
from zztick.history import PAGE_BYTES, Checkpoint
from zztick.runner import Moment
from zztick.tape import Tape

if TYPE_CHECKING:
    from zztick.game import Game

SNAPSHOT_FORMAT: Final = "zztick snapshot"
SNAPSHOT_VERSION: Final = 1
MAX_SNAPSHOT_BYTES: Final = 128 << 20

_MALFORMED: Final = (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError)


class Snapshot(NamedTuple):
    """A game at one moment. It belongs to one world and one core."""

    core: str
    tape: Tape
    moment: Moment
    checksum: int
    checkpoint: Checkpoint

    def to_bytes(self) -> bytes:
        """Gzipped JSON."""
        point = self.checkpoint
        document = {
            "format": SNAPSHOT_FORMAT,
            "version": SNAPSHOT_VERSION,
            "core": self.core,
            "tape": str(self.tape),
            "moment": self.moment,
            "checksum": self.checksum,
            "checkpoint": point._replace(pages=[], files={})._asdict(),
            "memory": _encode(b"".join(point.pages)),
            "files": {name: _encode(data) for name, data in point.files.items()},
        }
        return gzip.compress(json.dumps(document).encode(), compresslevel=6, mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Snapshot":
        try:
            text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_SNAPSHOT_BYTES + 1)
            if len(text) > MAX_SNAPSHOT_BYTES:
                raise InputError(f"a snapshot may unpack to at most {MAX_SNAPSHOT_BYTES >> 20} MiB")
            return _from_document(json.loads(text))
        except (OSError, EOFError, zlib.error, RecursionError, *_MALFORMED):
            raise InputError("this is not a snapshot, or it is damaged") from None


def _encode(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _from_document(document: Any) -> Snapshot:
    if document["format"] != SNAPSHOT_FORMAT:
        raise ValueError
    if document["version"] != SNAPSHOT_VERSION:
        raise InputError("the snapshot is from a newer zztick")
    memory = base64.b64decode(document["memory"])
    checkpoint = Checkpoint(**document["checkpoint"])._replace(
        pages=[memory[start : start + PAGE_BYTES] for start in range(0, len(memory), PAGE_BYTES)],
        files={name: base64.b64decode(text) for name, text in document["files"].items()},
    )
    tape, moment = Tape.parse(document["tape"]), Moment(*map(int, document["moment"]))
    return Snapshot(str(document["core"]), tape, moment, int(document["checksum"]), checkpoint)


def _checksum(game: "Game") -> int:
    """Covers only what the original defines, so that it holds from one release to the next."""
    ram = game.system.machine.ram
    screen = zlib.crc32(ram[TEXT_MEMORY : TEXT_MEMORY + SCREEN_BYTES], game.interrupt & 0xFFFF)
    return zlib.crc32(game.memory[at.RAND_SEED : at.PRINTER], screen)


def take_snapshot(game: "Game") -> Snapshot:
    checkpoint = game.history.latest_before(game.interrupt)
    return Snapshot(game.core, game.recording(), game.runner.moment, _checksum(game), checkpoint)


def restore_snapshot(game: "Game", snapshot: Snapshot) -> None:
    if snapshot.core != game.core:
        raise InputError(f"the snapshot belongs to the {snapshot.core[:20]!r} core")
    for checkpoints in ([snapshot.checkpoint], []):
        with suppress(GameCrash, *_MALFORMED):
            trial = _rebuild(game, snapshot, checkpoints)
            if _checksum(trial) == snapshot.checksum:
                trial.system.drive.on_change = game.system.drive.on_change
                trial.system.machine.pit.tone.out()
                trial.system.machine.speaker.listening = game.system.machine.speaker.listening
                vars(game).update(vars(trial))
                return
    raise InputError("the snapshot does not lead to the game that it was taken of")


def _rebuild(game: "Game", snapshot: Snapshot, checkpoints: list[Checkpoint]) -> "Game":
    trial = copy.copy(game)
    try:
        trial._power_on(snapshot.tape)
    except InputError as error:
        raise InputError(str(error).replace("the tape", "the snapshot")) from None
    trial.history.checkpoints += [point for point in checkpoints if point.interrupt > 0]
    with suppress(GameCrash):
        trial.history.go_to(snapshot.moment)
    trial.runner.deliver(len(trial.runner.events))
    return trial
