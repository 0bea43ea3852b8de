"""The processor's part for a program written in Python: it takes interrupts as time passes."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from dos.bios.data_area import KEYBOARD_VECTOR, TIMER_VECTOR, USER_TIMER_VECTOR, vector_address
from dos.kernel.system import System
from hw.clock import CLOCKS_PER_MS
from hw.ram import read_long


@final
class NativeCpu:
    def __init__(self, system: System) -> None:
        self._machine: Final = system.machine
        self._bios: Final = system.bios
        self.routines: Final[dict[int, Callable[[], None]]] = {}
        """The code that stands at each far address a vector may point to."""

    def wait(self) -> None:
        self._machine.wait()
        self._serve()

    def delay(self, milliseconds: i64) -> None:
        """Time spent in interrupt handlers does not count toward the delay."""
        left = milliseconds * CLOCKS_PER_MS
        while left > 0:
            left = self._machine.spend(left)
            self._serve()

    def _serve(self) -> None:
        while self._machine.wants_service():
            vector = self._machine.pic.acknowledge()
            if vector == TIMER_VECTOR:
                self._bios.count_tick()
                self._call(USER_TIMER_VECTOR)
                self._bios.end_interrupt()
            elif vector == KEYBOARD_VECTOR:
                self._bios.keyboard_interrupt()

    def _call(self, vector: i64) -> None:
        routine = self.routines.get(read_long(self._machine.ram, vector_address(vector)))
        if routine is not None:
            routine()
