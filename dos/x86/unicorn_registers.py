"""The registers as unicorn holds them."""

import ctypes
from typing import Final

from unicorn import x86_const as x86
from unicorn.unicorn import Uc
from unicorn.unicorn_py3.unicorn import uclib

from dos.x86.registers import Registers


def _numbers(names: str) -> list[int]:
    return [getattr(x86, f"UC_X86_REG_{name}") for name in names.split()]


_WORD_NAMES: Final = "AX BX CX DX SI DI BP SP IP CS DS ES SS FLAGS"
_WORDS: Final = dict(zip(_WORD_NAMES.lower().split(), _numbers(_WORD_NAMES), strict=True))
_WORDS["flags"] = x86.UC_X86_REG_EFLAGS
_WHOLE: Final = _numbers("EAX EBX ECX EDX ESI EDI EBP ESP EFLAGS CS DS ES SS FS GS IP")
_FLOATING: Final = _numbers("FP0 FP1 FP2 FP3 FP4 FP5 FP6 FP7")
_FLOATING_CONTROL: Final = _numbers("FPCW FPSW FPTAG")
_MANTISSA_BITS: Final = 64

# The binding takes five times as long over a register as these bare calls do.
_BARE_LIBRARY: Final = ctypes.PyDLL(uclib._name, handle=uclib._handle)
_READ: Final = _BARE_LIBRARY.uc_reg_read
_WRITE: Final = _BARE_LIBRARY.uc_reg_write


class UnicornRegisters(Registers):
    def __init__(self, uc: Uc, ram: bytearray) -> None:
        super().__init__(ram)
        self._uc = uc
        self._engine = uc._uch
        self._cell = ctypes.c_uint64()
        self._cell_address = ctypes.byref(self._cell)

    def read(self, name: str) -> int:
        self._cell.value = 0
        _READ(self._engine, _WORDS[name], self._cell_address)
        return self._cell.value

    def write(self, name: str, value: int) -> None:
        self._cell.value = value
        _WRITE(self._engine, _WORDS[name], self._cell_address)

    def general(self) -> list[int]:
        return [self._uc.reg_read(number) for number in _WHOLE]

    def save(self) -> list[int]:
        floats = [self._uc.reg_read(number) for number in _FLOATING]
        return [
            *self.general(),
            *(exponent << _MANTISSA_BITS | mantissa for mantissa, exponent in floats),
            *(self._uc.reg_read(number) for number in _FLOATING_CONTROL),
        ]

    def load(self, values: list[int]) -> None:
        for number, value in zip(_WHOLE + _FLOATING + _FLOATING_CONTROL, values, strict=True):
            parts = divmod(value, 1 << _MANTISSA_BITS)[::-1]
            self._uc.reg_write(number, parts if number in _FLOATING else value)
