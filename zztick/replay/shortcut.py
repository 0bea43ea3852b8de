"""The checkpoint that a snapshot carries, so that restoring need not replay from the start."""

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from zztick.replay.checkpoints import Checkpoint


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


def fingerprint(checkpoint: Checkpoint) -> str:
    """Differs between releases whose machines hold other state, or patch the program otherwise."""
    states = repr((checkpoint.system, checkpoint.core)).encode()
    return sha256(b"".join([states, *checkpoint.pages])).hexdigest()


def _differing(files: Mapping[str, bytes], others: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if others.get(name) != data}
