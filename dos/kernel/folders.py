"""Subfolders of the drive, and the current one.

A file in a subfolder is on the drive under its whole path, such as LIB\\A.OBJ. A folder exists
while any name starts with it. An empty one is kept as an empty file whose name ends in a backslash.

Reference: Ralf Brown's Interrupt List, INT 21h functions 39h to 3Bh, 4Eh and 60h.
"""

from typing import Final, final

from dos.kernel.drive import MAX_FILES, Drive, dos_name, fits, is_legal
from dos.kernel.errors import ACCESS_DENIED, IS_CURRENT_FOLDER, PATH_NOT_FOUND, DosError
from hw.state import Stateful

SEPARATOR: Final = "\\"
LONGEST_FOLDER: Final = 63


def split_name(name: str) -> tuple[str, str]:
    """The folder, which is empty for the root, and the last part."""
    folder, _, last = name.rpartition(SEPARATOR)
    return folder, last


def join_name(folder: str, last: str) -> str:
    return folder + SEPARATOR + last if folder else last


@final
class Folders(Stateful):
    def __init__(self, drive: Drive, are_enabled: bool) -> None:
        self._drive: Final = drive
        self._are_enabled: Final = are_enabled
        """Without them a path is only a name, which can be opened if it was mounted."""
        self.current = ""

    def state_fields(self) -> str:
        return "current"

    def name_of(self, path: str) -> str:
        """A path's name on the drive. Its folder must exist, and `..` cannot leave the root."""
        if not self._are_enabled:
            return dos_name(path)
        path = path.replace("/", SEPARATOR)
        if path[:2].upper() == "C:":
            path = path[2:]
        name = "" if path.startswith(SEPARATOR) else self.current
        path = path.removeprefix(SEPARATOR)
        for part in path.removesuffix(SEPARATOR).split(SEPARATOR) if path else []:
            is_other_drive = part[1:2] == ":"
            if not part or is_other_drive or not self.exists(name) or (part == ".." and not name):
                raise DosError(PATH_NOT_FOUND)
            if part != ".":
                name = split_name(name)[0] if part == ".." else join_name(name, dos_name(part))
        return name

    def can_hold(self, name: str) -> bool:
        """Whether a name that `name_of` gave is a legal one."""
        return is_legal(split_name(name)[1] if self._are_enabled else name)

    def exists(self, name: str) -> bool:
        if not name or not self._are_enabled:
            return not name
        start = name + SEPARATOR
        return any(each.startswith(start) for each in self._drive.files)

    def enter(self, path: str) -> None:
        name = self.name_of(path)
        if not self.exists(name) or len(name) > LONGEST_FOLDER:
            raise DosError(PATH_NOT_FOUND)
        self.current = name

    def make(self, path: str) -> None:
        name, files = self.name_of(path), self._drive.files
        if not self._are_enabled or name in files or self.exists(name) or len(files) >= MAX_FILES:
            raise DosError(ACCESS_DENIED)
        if not self.can_hold(name) or len(name) > LONGEST_FOLDER:
            raise DosError(PATH_NOT_FOUND)
        files[name + SEPARATOR] = b""

    def remove(self, path: str) -> None:
        name = self.name_of(path)
        if not self.exists(name):
            raise DosError(PATH_NOT_FOUND if self._are_enabled else ACCESS_DENIED)
        if name == self.current:
            raise DosError(IS_CURRENT_FOLDER)
        mark = name + SEPARATOR
        if any(each.startswith(mark) and each != mark for each in self._drive.files):
            raise DosError(ACCESS_DENIED)
        del self._drive.files[mark]
        self.keep_folder_of(name)

    def keep_folder_of(self, name: str) -> None:
        """Called when a name has gone, which may have been the last in its folder."""
        folder = split_name(name)[0]
        if self._are_enabled and not self.exists(folder):
            self._drive.files[folder + SEPARATOR] = b""

    def search(self, pattern: str, with_folders: bool) -> list[str]:
        """The last parts of what fits a pattern that `name_of` gave: folders first, then files."""
        if not self._are_enabled:
            return self._drive.matching(pattern)
        folder, wanted = split_name(pattern)
        start = folder + SEPARATOR if folder else ""
        inside = [each[len(start) :] for each in self._drive.files if each.startswith(start)]
        names = sorted([each for each in inside if is_legal(each)])
        if with_folders:
            below = {each.partition(SEPARATOR)[0] for each in inside if SEPARATOR in each}
            names = sorted([each for each in below if is_legal(each)]) + names
            names = [".", "..", *names] if folder else names
        return [each for each in names if fits(each, wanted)]
