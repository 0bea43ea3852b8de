"""DOS file handles over the drive. What is printed is added to a text file there.

Other devices read as empty and swallow what is written, so no file is ever given their names.
"""

from typing import Final, final

from dos.kernel.drive import MAX_FILE_BYTES, MAX_FILES, PRINTER_FILE, Drive
from dos.kernel.errors import (
    ACCESS_DENIED,
    FILE_NOT_FOUND,
    INVALID_HANDLE,
    PATH_NOT_FOUND,
    TOO_MANY_OPEN_FILES,
    DosError,
)
from dos.kernel.folders import Folders, split_name
from hw.state import Stateful

READ_ONLY: Final = 0
WRITE_ONLY: Final = 1
READ_WRITE: Final = 2

PRINTER_HANDLE: Final = 4
FIRST_FILE_HANDLE: Final = 5
USUAL_HANDLES: Final = 20
MOST_HANDLES: Final = 255
_PRINTER_NAMES: Final = ("PRN", *[f"LPT{number}" for number in range(1, 10)])
_OTHER_DEVICES: Final = (
    "CON",
    "NUL",
    "AUX",
    "CLOCK$",
    *[f"COM{number}" for number in range(1, 10)],
)
_DEVICE_MARK: Final = ":"
_BYTES_PER_WORK: Final = 1 << 16
_STORING_WORK: Final = 256


@final
class FileTable(Stateful):
    def __init__(self, drive: Drive, folders: Folders) -> None:
        self.drive: Final = drive
        self.installed_devices: Final[list[str]] = []
        """The names of drivers, which a program opens to see that they are there."""
        self.handle_count = MOST_HANDLES
        self.owner = 0
        """Stands for the running program. Its files are closed when it ends."""
        self._folders: Final = folders
        self._names: list[str] = []
        self._positions: list[int] = []
        self._written: list[bool] = []
        self._modes: list[int] = []
        self._owners: list[int] = []
        self._openings: list[int] = []
        """The same for a handle and its duplicates, which share their position."""
        self.work = 0
        """Grows with what is written, on the scale of `VideoBios.work`."""

    def state_fields(self) -> str:
        return "handle_count owner _names _positions _written _modes _owners _openings"

    def open(self, path: str, mode: int = READ_WRITE) -> int:
        device = self._device_named(self._folders.name_of(path))
        if mode > READ_WRITE:
            raise DosError(ACCESS_DENIED)
        if device in _PRINTER_NAMES:
            self.drive.note_opened(PRINTER_FILE)
            end = len(self.drive.files.get(PRINTER_FILE, b""))
            return self._add(PRINTER_FILE, end, False, READ_WRITE)
        name = _DEVICE_MARK + device if device else self.existing_name(path)
        return self._add(name, 0, False, mode)

    def create(self, path: str) -> int:
        name = self._folders.name_of(path)
        if self._device_named(name):
            return self.open(path)
        if not self._folders.can_hold(name):
            raise DosError(PATH_NOT_FOUND)
        is_full = name not in self.drive.files and len(self.drive.files) >= MAX_FILES
        if is_full or self._folders.exists(name):
            raise DosError(ACCESS_DENIED)
        handle = self._add(name, 0, True, READ_WRITE)
        self.drive.note_created(name)
        self.drive.files[name] = b""
        return handle

    def duplicate(self, handle: int) -> int:
        slot = self._slot(handle)
        second = self._add(self._names[slot], self._positions[slot], False, self._modes[slot])
        self._openings[self._slot(second)] = self._openings[slot]
        return second

    def existing_name(self, path: str) -> str:
        name = self._folders.name_of(path)
        self.drive.note_opened(name)
        if name not in self.drive.files:
            raise DosError(FILE_NOT_FOUND if self._folders.can_hold(name) else PATH_NOT_FOUND)
        return name

    def device(self, handle: int) -> str:
        """The device that is open under a handle, or nothing for a file."""
        name = self._names[self._slot(handle)]
        return name[1:] if name.startswith(_DEVICE_MARK) else ""

    def close_all(self) -> None:
        for slot, name in enumerate(self._names):
            if name:
                self.close(FIRST_FILE_HANDLE + slot)

    def close_own(self) -> None:
        for slot, name in enumerate(self._names):
            if name and self._owners[slot] == self.owner:
                self.close(FIRST_FILE_HANDLE + slot)

    def close(self, handle: int) -> None:
        slot = self._slot(handle)
        name, self._names[slot] = self._names[slot], ""
        if self._written[slot] and name in self.drive.files:
            self.work += _STORING_WORK
            self.drive.on_change(name, self.drive.files[name])

    def read(self, handle: int, count: int) -> bytes:
        slot = self._slot(handle)
        if self._modes[slot] == WRITE_ONLY:
            raise DosError(ACCESS_DENIED)
        start = self._positions[slot]
        data = self._contents(slot)[start : start + count]
        self._move(slot, start + len(data))
        return data

    def write(self, handle: int, data: bytes) -> int:
        """Returns the count written, which is 0 on a full disk. No data cuts the file short."""
        slot = self._slot(handle)
        start, old = self._positions[slot], self._contents(slot)
        end = start + len(data)
        if self.device(handle):
            return len(data)
        if self._modes[slot] == READ_ONLY:
            raise DosError(ACCESS_DENIED)
        if end > MAX_FILE_BYTES or end - len(old) > self.drive.free_bytes():
            return 0
        self.work += max(end, len(old)) // _BYTES_PER_WORK
        head = old[:start].ljust(start, b"\0")
        self.drive.files[self._names[slot]] = head + data + old[end:] if data else head
        self._move(slot, end)
        self._written[slot] = True
        return len(data)

    def seek(self, handle: int, offset: int, origin: int) -> int:
        """Moves from the start (0), the current position (1) or the end (2)."""
        slot = self._slot(handle)
        bases = [0, self._positions[slot], len(self._contents(slot))]
        self._move(slot, bases[min(origin, 2)] + offset & 0xFFFFFFFF)
        return self._positions[slot]

    def delete(self, path: str) -> None:
        name = self._folders.name_of(path)
        self.drive.note_opened(name)
        if name not in self.drive.files:
            raise DosError(FILE_NOT_FOUND)
        del self.drive.files[name]
        self._folders.keep_folder_of(name)
        self.drive.on_change(name, None)

    def rename(self, old_path: str, new_path: str) -> None:
        old, new = self.existing_name(old_path), self._folders.name_of(new_path)
        if not self._folders.can_hold(new):
            raise DosError(PATH_NOT_FOUND)
        if new in self.drive.files or self._folders.exists(new) or self._device_named(new):
            raise DosError(ACCESS_DENIED)
        self.drive.note_created(new)
        self.drive.files[new] = self.drive.files[old]
        self.work += _STORING_WORK
        self.drive.on_change(new, self.drive.files[new])
        self.delete(old_path)

    def _device_named(self, name: str) -> str:
        """An extension makes no difference to a device, but a file that was mounted hides it."""
        last = split_name(name)[1] if self._folders.can_hold(name) else name
        stem = last.partition(".")[0].removesuffix(":")
        is_device = stem in _PRINTER_NAMES + _OTHER_DEVICES or stem in self.installed_devices
        return stem if is_device and name not in self.drive.files else ""

    def _add(self, name: str, position: int, written: bool, mode: int) -> int:
        if "" not in self._names:
            if FIRST_FILE_HANDLE + len(self._names) >= self.handle_count:
                raise DosError(TOO_MANY_OPEN_FILES)
            self._names.append("")
            self._written.append(False)
            for numbers in (self._positions, self._modes, self._owners, self._openings):
                numbers.append(0)
        slot = self._names.index("")
        self._names[slot], self._positions[slot], self._written[slot] = name, position, written
        self._modes[slot], self._owners[slot] = mode, self.owner
        self._openings[slot] = max(self._openings) + 1
        return FIRST_FILE_HANDLE + slot

    def _move(self, slot: int, position: int) -> None:
        for other, opening in enumerate(self._openings):
            if opening == self._openings[slot]:
                self._positions[other] = position

    def _slot(self, handle: int) -> int:
        slot = handle - FIRST_FILE_HANDLE
        if not 0 <= slot < len(self._names) or not self._names[slot]:
            raise DosError(INVALID_HANDLE)
        return slot

    def _contents(self, slot: int) -> bytes:
        return self.drive.files.get(self._names[slot], b"")
