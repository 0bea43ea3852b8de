"""Chooses how to run an executable."""

from hashlib import sha256

from dos.faults import Unsupported
from dos.speeds import USUAL_CPU, instructions_per_second
from dos.system import System
from engine.options import Options
from zztick.cores import Core
from zztick.errors import InputError
from zztick.original.other import OtherProgram
from zztick.original.timed import TimedZzt32
from zztick.original.zzt32 import Zzt32
from zztick.sources.executable import ORIGINAL_SHA256


def original_core(system: System, program: bytes, options: Options, cpu: str | None) -> Core:
    try:
        speed = instructions_per_second(cpu or USUAL_CPU)
    except ValueError as error:
        raise InputError(f"cpu {cpu}: {error}") from None
    try:
        if sha256(program).hexdigest() != ORIGINAL_SHA256:
            return OtherProgram(system, program, options, speed)
        if cpu is None:
            return Zzt32(system, program, options)
        return TimedZzt32(system, program, options, speed)
    except Unsupported as reason:
        raise InputError(f"cannot run {reason}") from None
