"""The drive: files in memory, by name, so that no name can lead out of it.

Reference: Ralf Brown's Interrupt List, INT 21h functions 29h and 4Eh, for names and wildcards.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Final, final

from hw.state import Stateful

PRINTER_FILE: Final = "PRINTER.TXT"
MAX_FILE_BYTES: Final = 16 << 20
MAX_DRIVE_BYTES: Final = 128 << 20
MAX_FILES: Final = 10_000

_UPPER_CASE: Final = {code: code - 32 for code in range(ord("a"), ord("z") + 1)}
_ROOT: Final = re.compile(r"^(C:)?(\.?[\\/])?")
_NAME_CHARACTER: Final = r"[^\x00-\x1f\"*+,./:;<=>?\[\\\]|\x7f]"
_LEGAL_NAME: Final = re.compile(rf"{_NAME_CHARACTER}{{0,8}}(\.{_NAME_CHARACTER}{{1,3}})?")


def dos_name(path: str) -> str:
    """A name as DOS takes it: upper case, and cut to 8.3. Each character stands for one byte."""
    name = _ROOT.sub("", path.translate(_UPPER_CASE))
    if _has_folder(name):
        return name
    stem, _, extension = name.partition(".")
    return f"{stem[:8]}.{extension[:3]}" if extension else stem[:8]


def _has_folder(path: str) -> bool:
    return "\\" in path or "/" in path


def is_legal(name: str) -> bool:
    return name != "" and _LEGAL_NAME.fullmatch(name) is not None


def _ignore(name: str, data: bytes | None) -> None:
    pass


@final
class Drive(Stateful):
    def __init__(self, files: Mapping[str, bytes], unlisted: Iterable[str] = ()) -> None:
        self.files: dict[str, bytes] = {dos_name(name): data for name, data in files.items()}
        self.unlisted: set[str] = set(unlisted)
        """These can be opened, but no search finds them until the program has written them."""
        self.on_change: Callable[[str, bytes | None], None] = _ignore
        """Told of each file that the program has written and closed, or deleted (None)."""
        self.opened: list[str] = []
        """The names that the program has asked for, found or not, unless it created them first."""
        self.created: list[str] = []
        self._patterns: list[str] = []

    def state_fields(self) -> str:
        return "opened created _patterns"

    def note_opened(self, name: str) -> None:
        if name not in self.opened and name not in self.created:
            self.opened.append(name)

    def note_created(self, name: str) -> None:
        if name not in self.created:
            self.created.append(name)

    def has_searched_for(self, name: str) -> bool:
        """Whether the name fits a search so far."""
        return is_legal(name) and any(fits(name, pattern) for pattern in self._patterns)

    def free_bytes(self) -> int:
        return max(MAX_DRIVE_BYTES - sum([len(data) for data in self.files.values()]), 0)

    def matching(self, pattern: str) -> list[str]:
        """The names that fit a pattern with * and ?, in alphabetical order."""
        pattern = dos_name(pattern)
        if _has_folder(pattern):
            return []
        if pattern not in self._patterns:
            self._patterns.append(pattern)
        hidden = self.unlisted.difference(self.created)
        names = sorted([name for name in self.files if name not in hidden])
        return [name for name in names if is_legal(name) and fits(name, pattern)]


def fits(name: str, pattern: str) -> bool:
    """Whether a name with no folder fits a pattern with * and ?."""
    return all(a in ("?", b) for a, b in zip(padded(pattern), padded(name), strict=False))


def padded(name: str) -> str:
    stem, _, extension = (name, "", "") if name in (".", "..") else name.partition(".")
    parts = [(stem, 8), (extension, 3)]
    return "".join(
        [part.partition("*")[0].ljust(size, "?" if "*" in part else " ") for part, size in parts]
    )
