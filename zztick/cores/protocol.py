"""The two cores, and what the rest of the package needs from either."""

from typing import Final, Protocol

from dos.kernel.system import System
from engine.drivers.options import Options
from engine.drivers.wait_rules import WaitRules
from engine.main.core import NativeCore
from hw.state import State
from zztick.formats.errors import InputError

NATIVE: Final = "native"
ORIGINAL: Final = "original"
CORES: Final = (NATIVE, ORIGINAL)


class Core(Protocol):
    @property
    def pacing(self) -> WaitRules: ...

    def run(self) -> None:
        """Runs from the start, or from the checkpoint just loaded, until the program exits."""

    def set_stops(self, stops: int) -> None:
        """Sets `Machine.stops`."""

    def unset_read(self) -> str:
        """Why the original's course is no longer determined, if the core can tell."""

    def memory_changed(self) -> None:
        """Called after memory was written from outside."""

    def save(self) -> State: ...

    def load(self, state: State) -> None: ...


def make_core(system: System, options: Options, program: bytes | None, cpu: str | None) -> Core:
    """With no program, the core is the native one."""
    if program is not None:
        from zztick.cores.choose import original_core

        return original_core(system, program, options, cpu)
    if cpu is not None:
        raise InputError("a period processor needs the original core: add --core original")
    return NativeCore(system, options)
