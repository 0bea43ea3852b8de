"""Makes the core that a game asks for. The original one, with unicorn, loads only when used."""

from dos.kernel.system import System
from engine.drivers.options import Options
from engine.main.core import NativeCore
from zztick.cores.protocol import Core
from zztick.formats.errors import InputError


def make_core(system: System, options: Options, program: bytes | None, cpu: str | None) -> Core:
    """With no program, the core is the native one."""
    if program is not None:
        from zztick.cores.original.choose import original_core

        return original_core(system, program, options, cpu)
    if cpu is not None:
        raise InputError("a period processor needs the original core: add --core original")
    return NativeCore(system, options)
