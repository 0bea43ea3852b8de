"""The places that an instruction reads and writes, and the base of all operations."""

from typing import Final, final

from mypy_extensions import i64

from hw.cpu.execution.cpu_state import NO_REGISTER, SS, CpuState


class Operand:
    def __init__(self, is_word: bool) -> None:
        self.is_word: Final = is_word
        self.mask: Final[i64] = 0xFFFF if is_word else 0xFF
        self.sign: Final[i64] = 0x8000 if is_word else 0x80

    def get(self, cpu: CpuState) -> i64:
        return 0

    def put(self, cpu: CpuState, value: i64) -> None:
        """The value must fit the operand."""

    def offset(self, cpu: CpuState) -> i64:
        return 0

    def second_word(self, cpu: CpuState) -> i64:
        """The segment of a far pointer, whose offset `get` gives."""
        return 0


@final
class WordRegister(Operand):
    def __init__(self, number: i64) -> None:
        super().__init__(True)
        self._number: Final = number

    def get(self, cpu: CpuState) -> i64:
        return cpu.register(self._number)

    def put(self, cpu: CpuState, value: i64) -> None:
        cpu.set_register(self._number, value)


@final
class ByteRegister(Operand):
    def __init__(self, number: i64) -> None:
        super().__init__(False)
        self._number: Final[i64] = number & 3
        self._shift: Final[i64] = 8 if number & 4 else 0

    def get(self, cpu: CpuState) -> i64:
        return cpu.register(self._number) >> self._shift & 0xFF

    def put(self, cpu: CpuState, value: i64) -> None:
        other_half = cpu.register(self._number) & 0xFF00 >> self._shift
        cpu.set_register(self._number, other_half | value << self._shift)


@final
class SegmentRegister(Operand):
    def __init__(self, number: i64) -> None:
        super().__init__(True)
        self._number: Final[i64] = number & 3

    def get(self, cpu: CpuState) -> i64:
        return cpu.segment(self._number)

    def put(self, cpu: CpuState, value: i64) -> None:
        cpu.set_segment(self._number, value)
        cpu.defers_interrupts = self._number == SS or not cpu.is_286


@final
class Immediate(Operand):
    def __init__(self, is_word: bool, value: i64, second: i64 = 0) -> None:
        super().__init__(is_word)
        self._value: Final = value
        self._second: Final = second

    def get(self, cpu: CpuState) -> i64:
        return self._value

    def second_word(self, cpu: CpuState) -> i64:
        return self._second


@final
class MemoryOperand(Operand):
    def __init__(
        self, is_word: bool, segment: i64, base: i64, index: i64, displacement: i64
    ) -> None:
        super().__init__(is_word)
        self.segment: Final = segment
        self._base: Final = base
        self._index: Final = index
        self._displacement: Final = displacement

    def offset(self, cpu: CpuState) -> i64:
        offset = self._displacement
        if self._base != NO_REGISTER:
            offset += cpu.register(self._base)
        if self._index != NO_REGISTER:
            offset += cpu.register(self._index)
        return offset & 0xFFFF

    def get(self, cpu: CpuState) -> i64:
        return cpu.read(cpu.segment(self.segment), self.offset(cpu), self.is_word)

    def put(self, cpu: CpuState, value: i64) -> None:
        cpu.write(cpu.segment(self.segment), self.offset(cpu), self.is_word, value)

    def second_word(self, cpu: CpuState) -> i64:
        return cpu.read(cpu.segment(self.segment), self.offset(cpu) + 2 & 0xFFFF, True)


class Operation:
    """Each kind of instruction is a subclass, as a compiled method call is the fastest dispatch."""

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        """IP is already past the instruction. By itself, this does nothing."""
