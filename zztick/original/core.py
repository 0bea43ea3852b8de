"""Chooses how to run an executable."""

from hashlib import sha256

from dos.system import System
from engine.options import Options
from zztick.cores import Core
from zztick.errors import InputError
from zztick.original.zzt32 import SHA256, Zzt32


def original_core(system: System, program: bytes, options: Options, cpu: str | None) -> Core:
    if sha256(program).hexdigest() != SHA256 or cpu is not None:
        raise InputError("only ZZT 3.2 on the ideal processor can be run")
    return Zzt32(system, program, options)
