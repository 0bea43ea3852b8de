"""INT 21h, as an x86 program calls it: through registers."""

import struct
from typing import Final

from dos.bios import HUNDREDTHS_PER_MINUTE
from dos.bios_data import vector_address
from dos.faults import Unsupported
from dos.files import FIRST_FILE_HANDLE, NO_MORE_FILES, DosError
from dos.loader import DEFAULT_DTA
from dos.registers import CARRY, Registers
from dos.system import System
from hw.ram import far, read_far, read_long, write_far, write_long
from hw.state import Stateful

EXIT_VECTOR: Final = 0x20
DOS_VECTOR: Final = 0x21

_VERSION_5: Final = 0x0005
_MAX_PATH: Final = 128
_ARCHIVE: Final = 0x20
_CONSOLE_DEVICE: Final = 0x80D3
_FILE_ON_C: Final = 0x0002
# A search keeps its pattern and its place in the part of the DTA that is DOS's own.
_SEARCH: Final = struct.Struct("<19sH")
_FOUND: Final = struct.Struct("<B4xI13s")


class ProgramExit(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status


class DosCalls(Stateful):
    def __init__(self, system: System, registers: Registers) -> None:
        self._system = system
        self._ram = system.machine.ram
        self._registers = registers
        self._transfer_area = DEFAULT_DTA
        self.handlers = {EXIT_VECTOR: self._exit, DOS_VECTOR: self._call}

    def state_fields(self) -> str:
        return "_transfer_area"

    def _exit(self) -> None:
        raise ProgramExit(0)

    def _call(self) -> None:
        r = self._registers
        match divmod(r.ax, 256):
            case 0x2C, _:
                minutes, hundredths = divmod(self._system.bios.hundredths(), HUNDREDTHS_PER_MINUTE)
                r.cx = minutes // 60 << 8 | minutes % 60
                r.dx = hundredths // 100 << 8 | hundredths % 100
            case 0x02 | 0x06, _:
                self._system.video.teletype(bytes([r.dl]))
            case 0x1A, _:
                self._transfer_area = far(r.ds, r.dx)
            case 0x25, vector:
                write_long(self._ram, vector_address(vector), far(r.ds, r.dx))
            case 0x30, _:
                r.ax = _VERSION_5
            case 0x33, _:
                r.dl = 0
            case 0x35, vector:
                r.es, r.bx = divmod(read_long(self._ram, vector_address(vector)), 0x10000)
            case 0x4C, status:
                raise ProgramExit(status)
            case function, option:
                try:
                    self._file_call(function, option)
                except DosError as error:
                    r.ax = error.code
                    r.set_flag(CARRY, True)
                else:
                    r.set_flag(CARRY, False)

    def _file_call(self, function: int, option: int) -> None:
        r, files = self._registers, self._system.files
        match function:
            case 0x3C:
                r.ax = files.create(self._path())
            case 0x3D:
                r.ax = files.open(self._path())
            case 0x3E:
                if r.bx >= FIRST_FILE_HANDLE:
                    files.close(r.bx)
            case 0x3F:
                data = files.read(r.bx, r.cx)
                write_far(self._ram, far(r.ds, r.dx), data)
                r.ax = len(data)
            case 0x40:
                r.ax = self._write(r.bx, read_far(self._ram, far(r.ds, r.dx), r.cx))
            case 0x41:
                files.delete(self._path())
            case 0x42:
                r.dx, r.ax = divmod(files.seek(r.bx, r.cx << 16 | r.dx, option), 0x10000)
            case 0x44 if option <= 1:
                r.dx = _CONSOLE_DEVICE if r.bx < FIRST_FILE_HANDLE else _FILE_ON_C
            case 0x4E:
                self._find(self._path(), 0)
            case 0x4F:
                pattern, place = _SEARCH.unpack(
                    read_far(self._ram, self._transfer_area, _SEARCH.size)
                )
                self._find(_until_nul(pattern), place)
            case _:
                raise Unsupported(f"INT 21h AH={function:02X}h")

    def _path(self) -> str:
        r = self._registers
        return _until_nul(read_far(self._ram, far(r.ds, r.dx), _MAX_PATH))

    def _write(self, handle: int, data: bytes) -> int:
        if handle >= FIRST_FILE_HANDLE:
            return self._system.files.write(handle, data)
        self._system.video.teletype(data)
        return len(data)

    def _find(self, pattern: str, place: int) -> None:
        drive = self._system.drive
        names = drive.matching(pattern)
        if place >= len(names):
            raise DosError(NO_MORE_FILES)
        name = names[place]
        search = _SEARCH.pack(pattern.encode("latin-1"), place + 1)
        found = _FOUND.pack(_ARCHIVE, len(drive.files[name]), name.encode("latin-1"))
        write_far(self._ram, self._transfer_area, search + found)


def _until_nul(raw: bytes) -> str:
    return raw.partition(b"\0")[0].decode("latin-1")
