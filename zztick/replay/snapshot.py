"""Snapshots: a tape, a moment on it, and the last checkpoint before. See `docs/snapshots.md`.

The tape alone decides the game. The checkpoint only saves time, so one that does not fit, because
another release took it, is passed over and the tape is replayed from its start.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from zztick.formats.tape import Tape
from zztick.replay.checkpoints import Checkpoint
from zztick.replay.runner import Moment


class Shortcut(NamedTuple):
    """A checkpoint as a snapshot holds it: its files are only those that the game has written."""

    origin: str
    """The `fingerprint` of the machine as it was switched on."""
    checkpoint: Checkpoint
    deleted_files: list[str]

    @classmethod
    def of(cls, checkpoint: Checkpoint, first: Checkpoint) -> "Shortcut":
        written = _differing(checkpoint.files, first.files)
        deleted = [name for name in first.files if name not in checkpoint.files]
        return cls(fingerprint(first), checkpoint._replace(files=written), deleted)

    def after(self, first: Checkpoint) -> Checkpoint | None:
        """The whole checkpoint, if it fits a machine that started as `first`."""
        if self.origin != fingerprint(first):
            return None
        kept = {name: data for name, data in first.files.items() if name not in self.deleted_files}
        return self.checkpoint._replace(files=kept | self.checkpoint.files)


@dataclass(frozen=True)
class Snapshot:
    """A game at one moment, made by `Game.snapshot`. It belongs to one world and one core."""

    core: str
    _tape: Tape = field(repr=False)
    """With the input that is still to come."""
    _events_delivered: int = field(repr=False)
    _moment: Moment
    _digest: str = field(repr=False)
    _shortcut: Shortcut = field(repr=False)

    @property
    def interrupt(self) -> int:
        return self._moment.interrupt

    def to_bytes(self) -> bytes:
        from zztick.replay.snapshot_file import pack

        return pack(self)

    @staticmethod
    def from_bytes(data: bytes) -> "Snapshot":
        """Raises InputError for anything but a whole and unchanged snapshot."""
        from zztick.replay.snapshot_file import unpack

        return unpack(data)


def fingerprint(checkpoint: Checkpoint) -> str:
    """Differs between releases whose machines hold other state, or patch the program otherwise."""
    states = repr((checkpoint.system, checkpoint.core)).encode()
    return sha256(b"".join([states, *checkpoint.pages])).hexdigest()


def _differing(files: Mapping[str, bytes], others: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if others.get(name) != data}
