"""The registers of the emulated x86, by name, and the memory they point to."""

from typing import Final, Self, overload

from unicorn import x86_const as x86
from unicorn.unicorn import Uc

from hw.ram import far, linear, read_word, write_word

CARRY: Final = 0x0001
ZERO: Final = 0x0040
TRAP: Final = 0x0100
INTERRUPTS_ENABLED: Final = 0x0200

_SAVED: Final = tuple(
    getattr(x86, f"UC_X86_REG_{name}")
    for name in "EAX EBX ECX EDX ESI EDI EBP ESP EFLAGS CS DS ES SS FS GS IP".split()  # noqa: SIM905
)


class _Register:
    def __init__(self, number: int) -> None:
        self._number = number

    @overload
    def __get__(self, registers: None, owner: type) -> Self: ...
    @overload
    def __get__(self, registers: "Registers", owner: type) -> int: ...
    def __get__(self, registers: "Registers | None", owner: type) -> "int | Self":
        return self if registers is None else int(registers.cpu.reg_read(self._number))

    def __set__(self, registers: "Registers", value: int) -> None:
        registers.cpu.reg_write(self._number, value & 0xFFFF)


class Registers:
    ax = _Register(x86.UC_X86_REG_AX)
    bx = _Register(x86.UC_X86_REG_BX)
    cx = _Register(x86.UC_X86_REG_CX)
    dx = _Register(x86.UC_X86_REG_DX)
    al = _Register(x86.UC_X86_REG_AL)
    ah = _Register(x86.UC_X86_REG_AH)
    bl = _Register(x86.UC_X86_REG_BL)
    bh = _Register(x86.UC_X86_REG_BH)
    dl = _Register(x86.UC_X86_REG_DL)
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

    def __init__(self, cpu: Uc, ram: bytearray) -> None:
        self.cpu = cpu
        self._ram = ram

    def save(self) -> list[int]:
        return [self.cpu.reg_read(number) for number in _SAVED]

    def load(self, values: list[int]) -> None:
        for number, value in zip(_SAVED, values, strict=True):
            self.cpu.reg_write(number, value)

    def set_flag(self, flag: int, value: bool) -> None:
        self.flags = self.flags | flag if value else self.flags & ~flag

    def jump(self, pointer: int) -> None:
        self.cs, self.ip = pointer >> 16, pointer

    def stack_word(self, depth: int) -> int:
        """The word `depth` bytes above the top of the stack."""
        return read_word(self._ram, linear(far(self.ss, self.sp + depth)))

    def push(self, *words: int) -> None:
        segment, offset = self.ss, self.sp
        for word in words:
            offset -= 2
            write_word(self._ram, linear(far(segment, offset)), word)
        self.sp = offset

    def return_far(self, argument_bytes: int) -> None:
        self.jump(far(self.stack_word(2), self.stack_word(0)))
        self.sp += 4 + argument_bytes
