"""A PC with its BIOS and DOS loaded, ready for a program."""

from typing import Final, final

from dos.bios.interrupts import Bios
from dos.bios.video import VideoBios
from dos.kernel.drive import Drive
from dos.kernel.handles import FileTable
from hw.machine import Machine
from hw.state import Stateful

PSP_SEGMENT: Final = 0x0100
LOAD_SEGMENT: Final = PSP_SEGMENT + 0x10


@final
class System(Stateful):
    def __init__(self, drive: Drive) -> None:
        self.machine: Final = Machine()
        self.bios: Final = Bios(self.machine)
        self.video: Final = VideoBios(self.machine)
        self.drive: Final = drive
        self.files: Final = FileTable(drive)

    def state_fields(self) -> str:
        return "machine files"
