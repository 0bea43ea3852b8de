"""Chooses how to run an executable."""

from hashlib import sha256

from dos.bios.faults import Unsupported
from dos.kernel.system import System
from dos.x86.speeds import USUAL_CPU, instructions_per_second
from engine.drivers.options import Options
from zztick.cores.original.timed import TimedZzt32
from zztick.cores.original.unknown_program import UnknownProgram
from zztick.cores.original.zzt32 import Zzt32
from zztick.cores.protocol import Core
from zztick.formats.errors import InputError
from zztick.sources.executable import ORIGINAL_SHA256


def original_core(system: System, program: bytes, options: Options, cpu: str | None) -> Core:
    try:
        speed = instructions_per_second(cpu or USUAL_CPU)
    except ValueError as error:
        raise InputError(f"cpu {cpu}: {error}") from None
    try:
        if sha256(program).hexdigest() != ORIGINAL_SHA256:
            return UnknownProgram(system, program, options, speed)
        if cpu is None:
            return Zzt32(system, program, options)
        return TimedZzt32(system, program, options, speed)
    except Unsupported as reason:
        raise InputError(f"cannot run {reason}") from None
