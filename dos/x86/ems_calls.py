"""INT 67h: the driver of expanded memory, without its functions for multitaskers.

Reference: the LIM Expanded Memory Specification, version 4.0.
"""

import struct
from typing import Final

from dos.bios.data_area import rom_handler, vector_address
from dos.kernel import expanded_memory as ems
from dos.kernel.expanded_memory import EMS_PAGE_BYTES, EmsError, ExpandedMemory
from dos.kernel.system import System
from dos.x86.emulator import Emulator
from hw.ram import far, linear, read_far, write_far, write_long
from hw.state import Stateful

EMS_VECTOR: Final = 0x67

_NAME: Final = "EMMXXXX0"
# Programs look for the name in the header of the driver, at the start of the vector's segment.
_DRIVER: Final = far(0xC800, 0)
_HEADER: Final = struct.Struct("<lH4x8s")
_CHARACTER_DEVICE: Final = 0xC000
_JUMP_FAR: Final = b"\xea"
_VERSION_4: Final = 0x40
_NO_PAGE: Final = 0xFFFF
_MAP: Final = struct.Struct(f"<{ems.FRAME_PLACES}l")
_REGION_ENDS: Final = struct.Struct("<I7s7s")
_REGION_END: Final = struct.Struct("<BHHH")
_LONGEST_REGION: Final = 1 << 20

_NO_SUCH_FUNCTION: Final = 0x84
_MAP_IS_SAVED: Final = 0x86
_ZERO_PAGES: Final = 0x89
_SAVED_ALREADY: Final = 0x8D
_NOT_SAVED: Final = 0x8E
_NO_SUCH_OPTION: Final = 0x8F
_PAST_THE_END: Final = 0x93
_REGION_TOO_LONG: Final = 0x96


class EmsCalls(Stateful):
    def __init__(self, system: System, emulator: Emulator) -> None:
        self._ram = system.machine.ram
        self._emulator = emulator
        self._registers = emulator.registers
        self._pages = ExpandedMemory(self._ram)
        self._saved_maps: dict[str, list[int]] = {}
        """By handle."""
        header = _HEADER.pack(-1, _CHARACTER_DEVICE, _NAME.encode())
        entry = _JUMP_FAR + int(rom_handler(EMS_VECTOR)).to_bytes(4, "little")
        emulator.patch(_DRIVER, header + entry)
        write_long(self._ram, vector_address(EMS_VECTOR), _DRIVER + len(header))
        system.files.installed_devices.append(_NAME)

    def state_fields(self) -> str:
        return "_pages _saved_maps"

    def call(self) -> None:
        r = self._registers
        try:
            self._call(r.ah, r.al)
        except EmsError as error:
            r.ah = error.code
        else:
            r.ah = 0
        self._emulator.memory_changed(ems.place_address(0), ems.FRAME_PLACES * EMS_PAGE_BYTES)

    def _call(self, function: int, option: int) -> None:
        r, pages = self._registers, self._pages
        match function:
            case 0x40:
                """The status is good."""
            case 0x41:
                r.bx = ems.FRAME_SEGMENT
            case 0x42:
                r.bx, r.dx = pages.free_pages(), ems.TOTAL_PAGES
            case 0x43 if r.bx == 0:
                raise EmsError(_ZERO_PAGES)
            case 0x43 | 0x5A:
                r.dx = pages.allocate(r.bx)
            case 0x44:
                self._map(option, r.bx)
            case 0x45 if str(r.dx) in self._saved_maps:
                raise EmsError(_MAP_IS_SAVED)
            case 0x45:
                pages.free(r.dx)
            case 0x46:
                r.al = _VERSION_4
            case 0x47 | 0x48:
                self._save_or_restore(function == 0x47)
            case 0x4B:
                r.bx = len(pages.handles())
            case 0x4C:
                r.bx = pages.size(r.dx)
            case 0x4D:
                table = [struct.pack("<HH", each, pages.size(each)) for each in pages.handles()]
                write_far(self._ram, far(r.es, r.di), b"".join(table))
                r.bx = len(table)
            case 0x4E:
                self._exchange_map(option)
            case 0x50:
                self._map_several(by_segment=option == 1)
            case 0x51:
                pages.resize(r.dx, r.bx)
            case 0x57 if option == 0:
                self._copy_region()
            case _:
                raise EmsError(_NO_SUCH_FUNCTION)

    def _map(self, place: int, page: int) -> None:
        handle = self._registers.dx
        self._pages.map(place, ems.UNMAPPED if page == _NO_PAGE else self._pages.key(handle, page))

    def _map_several(self, by_segment: bool) -> None:
        r = self._registers
        pairs = read_far(self._ram, far(r.ds, r.si), 4 * min(r.cx, ems.FRAME_PLACES))
        for page, place in struct.iter_unpack("<HH", pairs):
            offset = (place - ems.FRAME_SEGMENT & 0xFFFF) << 4
            self._map(offset // EMS_PAGE_BYTES if by_segment else place, page)

    def _save_or_restore(self, is_saving: bool) -> None:
        handle = self._registers.dx
        self._pages.size(handle)
        if is_saving == (str(handle) in self._saved_maps):
            raise EmsError(_SAVED_ALREADY if is_saving else _NOT_SAVED)
        if is_saving:
            self._saved_maps[str(handle)] = list(self._pages.mapped)
        else:
            self._restore(self._saved_maps.pop(str(handle)))

    def _exchange_map(self, option: int) -> None:
        r = self._registers
        if option > 3:
            raise EmsError(_NO_SUCH_OPTION)
        if option in (0, 2):
            write_far(self._ram, far(r.es, r.di), _MAP.pack(*self._pages.mapped))
        if option in (1, 2):
            self._restore(list(_MAP.unpack(read_far(self._ram, far(r.ds, r.si), _MAP.size))))
        if option == 3:
            r.al = _MAP.size

    def _restore(self, keys: list[int]) -> None:
        for place, key in enumerate(keys):
            self._pages.map(place, key)

    def _copy_region(self) -> None:
        r = self._registers
        request = read_far(self._ram, far(r.ds, r.si), _REGION_ENDS.size)
        length, source, target = _REGION_ENDS.unpack(request)
        if length > _LONGEST_REGION:
            raise EmsError(_REGION_TOO_LONG)
        start, keys = self._locate(source, length)
        memory = b"".join(map(self._pages.read, keys)) if keys else self._ram
        data = memory[start : start + length]
        start, keys = self._locate(target, length)
        memory = bytearray().join(map(self._pages.read, keys)) if keys else self._ram
        memory[start : start + length] = data
        for place, key in enumerate(keys):
            self._pages.write(key, bytes(memory[place * EMS_PAGE_BYTES :][:EMS_PAGE_BYTES]))
        if not keys:
            self._emulator.memory_changed(start, length)

    def _locate(self, end: bytes, length: int) -> tuple[int, list[int]]:
        """An offset into some pages, or an address and no pages."""
        is_expanded, handle, offset, page = _REGION_END.unpack(end)
        if not is_expanded:
            if linear(far(page, offset)) + length > _LONGEST_REGION:
                raise EmsError(_PAST_THE_END)
            return linear(far(page, offset)), []
        stop = page - (-(offset + length) // EMS_PAGE_BYTES)
        if stop > self._pages.size(handle):
            raise EmsError(_PAST_THE_END)
        return offset, [self._pages.key(handle, each) for each in range(page, stop)]
