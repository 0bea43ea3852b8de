"""The functions of INT 21h that deal with the drive, its files and the devices.

Reference: Ralf Brown's Interrupt List, INT 21h.
"""

import struct
from datetime import date
from typing import Final

from dos.bios.faults import Unsupported
from dos.kernel.drive import MAX_DRIVE_BYTES, dos_name
from dos.kernel.handles import (
    ACCESS_DENIED,
    FILE_EXISTS,
    FIRST_FILE_HANDLE,
    NO_MORE_FILES,
    PATH_NOT_FOUND,
    PRINTER_HANDLE,
    DosError,
)
from dos.kernel.loader import DEFAULT_DTA
from dos.kernel.system import System
from dos.x86.console_calls import ConsoleCalls
from dos.x86.emulator import Emulator
from hw.ram import far, linear, read_far, write_far
from hw.state import Stateful

FIRST_DAY: Final = date(1991, 1, 1)
"""The date at power-on, and that of every file."""

_DRIVE_C: Final = 2
_MAX_PATH: Final = 128
_ARCHIVE: Final = 0x20
_CONSOLE_DEVICE: Final = 0x80D3
_OTHER_DEVICE: Final = 0x8080
_AUXILIARY_HANDLE: Final = 3
_SECTOR_BYTES: Final = 512
_CLUSTER_SECTORS: Final = 8
_FILE_DATE: Final = FIRST_DAY.year - 1980 << 9 | FIRST_DAY.month << 5 | FIRST_DAY.day
# A search keeps its pattern and its place in the part of the DTA that is DOS's own.
_SEARCH: Final = struct.Struct("<19sH")
_FOUND: Final = struct.Struct("<B4xI13s")


class FileCalls(Stateful):
    def __init__(self, system: System, emulator: Emulator, console: ConsoleCalls) -> None:
        self._drive = system.drive
        self._files = system.files
        self._ram = system.machine.ram
        self._emulator = emulator
        self._registers = emulator.registers
        self._console = console
        self._transfer_area = DEFAULT_DTA

    def state_fields(self) -> str:
        return "_transfer_area"

    def call(self, function: int, option: int) -> None:
        r, files = self._registers, self._files
        match function:
            case 0x1A:
                self._transfer_area = far(r.ds, r.dx)
            case 0x2F:
                r.es, r.bx = divmod(self._transfer_area, 0x10000)
            case 0x3C:
                r.ax = files.create(self._path())
            case 0x3D:
                r.ax = files.open(self._path())
            case 0x3E:
                if r.bx >= FIRST_FILE_HANDLE:
                    files.close(r.bx)
            case 0x3F:
                r.ax = self._store(far(r.ds, r.dx), self._read(r.bx, r.cx))
            case 0x40:
                r.ax = self._write(r.bx, read_far(self._ram, far(r.ds, r.dx), r.cx))
            case 0x41:
                files.delete(self._path())
            case 0x42:
                r.dx, r.ax = divmod(files.seek(r.bx, r.cx << 16 | r.dx, option), 0x10000)
            case 0x43:
                files.existing_name(self._path())
                r.cx = _ARCHIVE
            case 0x44 if option <= 1:
                r.dx = self._describe(r.bx)
            case 0x4E:
                self._find(self._path(), 0)
            case 0x4F:
                search = read_far(self._ram, self._transfer_area, _SEARCH.size)
                pattern, place = _SEARCH.unpack(search)
                self._find(_until_nul(pattern), place)
            case 0x56:
                files.rename(self._path(), self._path_at(far(r.es, r.di)))
            case 0x57:
                r.cx, r.dx = 0, _FILE_DATE
            case 0x5B:
                if dos_name(self._path()) in self._drive.files:
                    raise DosError(FILE_EXISTS)
                r.ax = files.create(self._path())
            case _:
                self._drive_call(function)

    def _drive_call(self, function: int) -> None:
        r = self._registers
        match function:
            case 0x0D | 0x68:
                """There are no buffers to flush."""
            case 0x0E:
                r.al = _DRIVE_C + 1
            case 0x19:
                r.al = _DRIVE_C
            case 0x36:
                cluster = _CLUSTER_SECTORS * _SECTOR_BYTES
                r.ax, r.cx = _CLUSTER_SECTORS, _SECTOR_BYTES
                r.bx, r.dx = self._drive.free_bytes() // cluster, MAX_DRIVE_BYTES // cluster
            case 0x39 | 0x3A:
                raise DosError(ACCESS_DENIED)
            case 0x3B:
                if dos_name(self._path()) != "":
                    raise DosError(PATH_NOT_FOUND)
            case 0x47:
                self._store(far(r.ds, r.si), b"\0")
            case 0x4B:
                raise Unsupported("a second program (INT 21h AH=4Bh)")
            case _:
                raise Unsupported(f"INT 21h AH={function:02X}h")

    def _path(self) -> str:
        return self._path_at(far(self._registers.ds, self._registers.dx))

    def _path_at(self, pointer: int) -> str:
        return _until_nul(read_far(self._ram, pointer, _MAX_PATH))

    def _store(self, pointer: int, data: bytes) -> int:
        """What is read may be code, as an overlay is."""
        write_far(self._ram, pointer, data)
        self._emulator.memory_changed(linear(pointer), len(data))
        return len(data)

    def _is_console(self, handle: int) -> bool:
        if handle < FIRST_FILE_HANDLE:
            return handle < _AUXILIARY_HANDLE
        return self._files.device(handle) == "CON"

    def _describe(self, handle: int) -> int:
        if self._is_console(handle):
            return _CONSOLE_DEVICE
        is_device = handle < FIRST_FILE_HANDLE or self._files.device(handle)
        return _OTHER_DEVICE if is_device else _DRIVE_C

    def _read(self, handle: int, count: int) -> bytes:
        if self._is_console(handle):
            return self._console.read(count)
        return b"" if handle < FIRST_FILE_HANDLE else self._files.read(handle, count)

    def _write(self, handle: int, data: bytes) -> int:
        if self._is_console(handle):
            self._console.write(data)
        elif handle == PRINTER_HANDLE and data:
            printer = self._files.open("PRN")
            self._files.write(printer, data)
            self._files.close(printer)
        elif handle >= FIRST_FILE_HANDLE:
            return self._files.write(handle, data)
        return len(data)

    def _find(self, pattern: str, place: int) -> None:
        names = self._drive.matching(pattern)
        if place >= len(names):
            raise DosError(NO_MORE_FILES)
        name = names[place]
        search = _SEARCH.pack(dos_name(pattern).encode("latin-1"), place + 1)
        found = _FOUND.pack(_ARCHIVE, len(self._drive.files[name]), name.encode("latin-1"))
        self._store(self._transfer_area, search + found)


def _until_nul(raw: bytes) -> str:
    return raw.partition(b"\0")[0].decode("latin-1")
