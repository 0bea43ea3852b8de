"""The registers of the emulated x86, by name, and the memory they point to."""

import ctypes
from typing import Final, Self, overload

from unicorn import x86_const as x86
from unicorn.unicorn import Uc
from unicorn.unicorn_py3.unicorn import uclib

from hw.ram import far, linear, read_word, write_word

CARRY: Final = 0x0001
ZERO: Final = 0x0040
TRAP: Final = 0x0100
INTERRUPTS_ENABLED: Final = 0x0200


def _numbers(names: str) -> list[int]:
    return [getattr(x86, f"UC_X86_REG_{name}") for name in names.split()]


_WHOLE: Final = _numbers("EAX EBX ECX EDX ESI EDI EBP ESP EFLAGS CS DS ES SS FS GS IP")
_FLOATING: Final = _numbers("FP0 FP1 FP2 FP3 FP4 FP5 FP6 FP7")
_FLOATING_CONTROL: Final = _numbers("FPCW FPSW FPTAG")
_MANTISSA_BITS: Final = 64

# The binding takes five times as long over a register as these bare calls do.
_BARE_LIBRARY: Final = ctypes.PyDLL(uclib._name, handle=uclib._handle)
_READ: Final = _BARE_LIBRARY.uc_reg_read
_WRITE: Final = _BARE_LIBRARY.uc_reg_write


class _Register:
    def __init__(self, number: int) -> None:
        self._number = number

    @overload
    def __get__(self, registers: None, owner: type) -> Self: ...
    @overload
    def __get__(self, registers: "Registers", owner: type) -> int: ...
    def __get__(self, registers: "Registers | None", owner: type) -> "int | Self":
        if registers is None:
            return self
        cell = registers.cell
        cell.value = 0
        _READ(registers.engine, self._number, registers.cell_address)
        return cell.value

    def __set__(self, registers: "Registers", value: int) -> None:
        registers.cell.value = value & 0xFFFF
        _WRITE(registers.engine, self._number, registers.cell_address)


class Registers:
    ax = _Register(x86.UC_X86_REG_AX)
    bx = _Register(x86.UC_X86_REG_BX)
    cx = _Register(x86.UC_X86_REG_CX)
    dx = _Register(x86.UC_X86_REG_DX)
    al = _Register(x86.UC_X86_REG_AL)
    ah = _Register(x86.UC_X86_REG_AH)
    bl = _Register(x86.UC_X86_REG_BL)
    bh = _Register(x86.UC_X86_REG_BH)
    cl = _Register(x86.UC_X86_REG_CL)
    ch = _Register(x86.UC_X86_REG_CH)
    dl = _Register(x86.UC_X86_REG_DL)
    dh = _Register(x86.UC_X86_REG_DH)
    si = _Register(x86.UC_X86_REG_SI)
    di = _Register(x86.UC_X86_REG_DI)
    bp = _Register(x86.UC_X86_REG_BP)
    sp = _Register(x86.UC_X86_REG_SP)
    ip = _Register(x86.UC_X86_REG_IP)
    cs = _Register(x86.UC_X86_REG_CS)
    ds = _Register(x86.UC_X86_REG_DS)
    es = _Register(x86.UC_X86_REG_ES)
    ss = _Register(x86.UC_X86_REG_SS)
    flags = _Register(x86.UC_X86_REG_EFLAGS)

    def __init__(self, uc: Uc, ram: bytearray) -> None:
        self._uc = uc
        self._ram = ram
        self.engine = uc._uch
        self.cell = ctypes.c_uint64()
        self.cell_address = ctypes.byref(self.cell)

    def general(self) -> list[int]:
        """All but the coprocessor's."""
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

    def set_flag(self, flag: int, value: bool) -> None:
        self.flags = self.flags | flag if value else self.flags & ~flag

    def jump(self, pointer: int) -> None:
        self.cs, self.ip = pointer >> 16, pointer

    def next_code(self, count: int) -> bytearray:
        start = linear(far(self.cs, self.ip))
        return self._ram[start : start + count]

    def stack_word(self, depth: int) -> int:
        """The word `depth` bytes above the top of the stack."""
        return read_word(self._ram, linear(far(self.ss, self.sp + depth)))

    def return_address(self) -> int:
        """The far pointer on top of the stack."""
        base, top, ram = self.ss << 4, self.sp, self._ram
        return read_word(ram, base + (top + 2 & 0xFFFF)) << 16 | read_word(ram, base + top)

    def push(self, *words: int) -> None:
        segment, offset = self.ss, self.sp
        for word in words:
            offset -= 2
            write_word(self._ram, linear(far(segment, offset)), word)
        self.sp = offset

    def return_far(self, argument_bytes: int) -> None:
        self.jump(self.return_address())
        self.sp += 4 + argument_bytes
