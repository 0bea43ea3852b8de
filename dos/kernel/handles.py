"""DOS file handles over the drive. What is printed is added to a text file there.

Other devices read as empty and swallow what is written, so no file is ever given their names.
"""

from typing import Final, final

from dos.kernel.drive import MAX_FILE_BYTES, MAX_FILES, PRINTER_FILE, Drive, dos_name, is_legal
from hw.state import Stateful

FILE_NOT_FOUND: Final = 2
PATH_NOT_FOUND: Final = 3
TOO_MANY_OPEN_FILES: Final = 4
ACCESS_DENIED: Final = 5
INVALID_HANDLE: Final = 6
NO_MORE_FILES: Final = 18
FILE_EXISTS: Final = 80

PRINTER_HANDLE: Final = 4
FIRST_FILE_HANDLE: Final = 5
_MAX_OPEN_FILES: Final = 250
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


class DosError(Exception):
    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code


@final
class FileTable(Stateful):
    def __init__(self, drive: Drive) -> None:
        self.drive: Final = drive
        self._names: list[str] = []
        self._positions: list[int] = []
        self._written: list[bool] = []
        self.work = 0
        """Grows with what is written, on the scale of `VideoBios.work`."""

    def state_fields(self) -> str:
        return "_names _positions _written"

    def open(self, path: str) -> int:
        device = self._device_named(dos_name(path))
        if device in _PRINTER_NAMES:
            return self._add(PRINTER_FILE, len(self.drive.files.get(PRINTER_FILE, b"")), False)
        return self._add(_DEVICE_MARK + device if device else self.existing_name(path), 0, False)

    def create(self, path: str) -> int:
        name = dos_name(path)
        if self._device_named(name):
            return self.open(path)
        if not is_legal(name):
            raise DosError(PATH_NOT_FOUND)
        if name not in self.drive.files and len(self.drive.files) >= MAX_FILES:
            raise DosError(ACCESS_DENIED)
        handle = self._add(name, 0, True)
        self.drive.files[name] = b""
        return handle

    def existing_name(self, path: str) -> str:
        name = dos_name(path)
        if name not in self.drive.files:
            raise DosError(FILE_NOT_FOUND if is_legal(name) else PATH_NOT_FOUND)
        return name

    def device(self, handle: int) -> str:
        """The device that is open under a handle, or nothing for a file."""
        name = self._names[self._slot(handle)]
        return name[1:] if name.startswith(_DEVICE_MARK) else ""

    def close_all(self) -> None:
        for slot, name in enumerate(self._names):
            if name:
                self.close(FIRST_FILE_HANDLE + slot)

    def close(self, handle: int) -> None:
        slot = self._slot(handle)
        name, self._names[slot] = self._names[slot], ""
        if self._written[slot] and name in self.drive.files:
            self.work += _STORING_WORK
            self.drive.on_change(name, self.drive.files[name])

    def read(self, handle: int, count: int) -> bytes:
        slot = self._slot(handle)
        start = self._positions[slot]
        data = self._contents(slot)[start : start + count]
        self._positions[slot] += len(data)
        return data

    def write(self, handle: int, data: bytes) -> int:
        """Returns the count written, which is 0 on a full disk. No data cuts the file short."""
        slot = self._slot(handle)
        start, old = self._positions[slot], self._contents(slot)
        end = start + len(data)
        if self.device(handle):
            return len(data)
        if end > MAX_FILE_BYTES or end - len(old) > self.drive.free_bytes():
            return 0
        self.work += max(end, len(old)) // _BYTES_PER_WORK
        head = old[:start].ljust(start, b"\0")
        self.drive.files[self._names[slot]] = head + data + old[end:] if data else head
        self._positions[slot] = end
        self._written[slot] = True
        return len(data)

    def seek(self, handle: int, offset: int, origin: int) -> int:
        """Moves from the start (0), the current position (1) or the end (2)."""
        slot = self._slot(handle)
        bases = [0, self._positions[slot], len(self._contents(slot))]
        self._positions[slot] = bases[min(origin, 2)] + offset & 0xFFFFFFFF
        return self._positions[slot]

    def delete(self, path: str) -> None:
        name = dos_name(path)
        if name not in self.drive.files:
            raise DosError(FILE_NOT_FOUND)
        del self.drive.files[name]
        self.drive.on_change(name, None)

    def rename(self, old_path: str, new_path: str) -> None:
        old, new = self.existing_name(old_path), dos_name(new_path)
        if not is_legal(new):
            raise DosError(PATH_NOT_FOUND)
        if new in self.drive.files or self._device_named(new):
            raise DosError(ACCESS_DENIED)
        self.drive.files[new] = self.drive.files[old]
        self.work += _STORING_WORK
        self.drive.on_change(new, self.drive.files[new])
        self.delete(old)

    def _device_named(self, name: str) -> str:
        """An extension makes no difference to a device, but a file that was mounted hides it."""
        stem = name.partition(".")[0].removesuffix(":")
        is_device = stem in _PRINTER_NAMES or stem in _OTHER_DEVICES
        return stem if is_device and name not in self.drive.files else ""

    def _add(self, name: str, position: int, written: bool) -> int:
        if "" not in self._names:
            if len(self._names) == _MAX_OPEN_FILES:
                raise DosError(TOO_MANY_OPEN_FILES)
            self._names.append("")
            self._positions.append(0)
            self._written.append(False)
        slot = self._names.index("")
        self._names[slot], self._positions[slot], self._written[slot] = name, position, written
        return FIRST_FILE_HANDLE + slot

    def _slot(self, handle: int) -> int:
        slot = handle - FIRST_FILE_HANDLE
        if not 0 <= slot < len(self._names) or not self._names[slot]:
            raise DosError(INVALID_HANDLE)
        return slot

    def _contents(self, slot: int) -> bytes:
        return self.drive.files.get(self._names[slot], b"")
