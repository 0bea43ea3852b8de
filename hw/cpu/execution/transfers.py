"""Instructions that move data: between registers, memory, the stack, the flags and ports."""

from typing import Final, final

from mypy_extensions import i64

from hw.cpu.execution.arithmetic import subtract
from hw.cpu.execution.cpu_state import (
    BACKWARD,
    CARRY,
    COMPARISON_ENDED,
    INTERRUPTS_ENABLED,
    NO_ROUNDS,
    SP,
    TAKEN,
    ZERO,
    CpuState,
)
from hw.cpu.execution.operands import MemoryOperand, Operand, Operation


@final
class FlagsRegister(Operand):
    """As a byte, it is the low half, which LAHF and SAHF move."""

    def get(self, cpu: CpuState) -> i64:
        return cpu.flags & self.mask

    def put(self, cpu: CpuState, value: i64) -> None:
        cpu.set_flags(cpu.flags & ~self.mask | value)


@final
class PortOperand(Operand):
    """Ports are a byte wide, so a word goes to two of them."""

    def __init__(self, is_word: bool, number: Operand) -> None:
        super().__init__(is_word)
        self._number: Final = number

    def get(self, cpu: CpuState) -> i64:
        port = self._number.get(cpu)
        value = cpu.outside.read_port(port)
        return value | cpu.outside.read_port(port + 1) << 8 if self.is_word else value

    def put(self, cpu: CpuState, value: i64) -> None:
        port = self._number.get(cpu)
        cpu.outside.write_port(port, value & 0xFF)
        if self.is_word:
            cpu.outside.write_port(port + 1, value >> 8)


@final
class CopyValue(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        target.put(cpu, source.get(cpu))


@final
class Exchange(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        """The target is written first, as its address may depend on the source."""
        value = target.get(cpu)
        target.put(cpu, source.get(cpu))
        source.put(cpu, value)


@final
class LoadOffset(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        target.put(cpu, source.offset(cpu))


@final
class LoadFarPointer(Operation):
    def __init__(self, segment: i64) -> None:
        self._segment: Final = segment

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        offset, segment = source.get(cpu), source.second_word(cpu)
        target.put(cpu, offset)
        cpu.set_segment(self._segment, segment)


@final
class LookUpByte(Operation):
    """XLAT."""

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        assert isinstance(source, MemoryOperand)
        offset = source.offset(cpu) + target.get(cpu) & 0xFFFF
        target.put(cpu, cpu.read(cpu.segment(source.segment), offset, False))


@final
class SpreadSign(Operation):
    """CBW and CWD."""

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        is_negative = source.get(cpu) & source.sign != 0
        target.put(cpu, target.mask if is_negative else 0)
        if is_negative:
            cpu.outcome = TAKEN


@final
class SpreadCarry(Operation):
    """SALC, which Intel did not document."""

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        target.put(cpu, target.mask if cpu.flags & CARRY else 0)


@final
class PushWord(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        """The 8088 pushes SP as it is afterwards, and the 286 as it was."""
        if cpu.is_286:
            cpu.push(target.get(cpu))
        else:
            cpu.sp = cpu.sp - 2 & 0xFFFF
            cpu.write(cpu.ss, cpu.sp, True, target.get(cpu))


@final
class PopWord(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        target.put(cpu, cpu.pop())


@final
class PushAll(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        top = cpu.sp
        for number in range(8):
            cpu.push(top if number == SP else cpu.register(number))


@final
class PopAll(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        for number in range(7, -1, -1):
            value = cpu.pop()
            if number != SP:
                cpu.set_register(number, value)


@final
class SetFlag(Operation):
    def __init__(self, flag: i64, value: bool) -> None:
        self._flag: Final = flag
        self._value: Final = value

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        cpu.defers_interrupts = self._flag & INTERRUPTS_ENABLED & ~cpu.flags != 0
        cpu.set_flag(self._flag, self._value)


@final
class FlipCarry(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        cpu.flags ^= CARRY


@final
class StringRound(Operation):
    """MOVS, LODS, STOS, CMPS, SCAS, INS and OUTS: a move or comparison, and then a step."""

    def __init__(self, compares: bool, moves_si: bool, moves_di: bool) -> None:
        self.compares: Final = compares
        self._moves_si: Final = moves_si
        self._moves_di: Final = moves_di

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        if self.compares:
            subtract(cpu, target, target.get(cpu), source.get(cpu), 0)
        else:
            target.put(cpu, source.get(cpu))
        step: i64 = 2 if target.is_word else 1
        if cpu.flags & BACKWARD:
            step = -step
        if self._moves_si:
            cpu.si = cpu.si + step & 0xFFFF
        if self._moves_di:
            cpu.di = cpu.di + step & 0xFFFF


@final
class RepeatedString(Operation):
    """Does one round, and goes back to its own start if there is to be another."""

    def __init__(self, one_round: StringRound, while_equal: bool) -> None:
        self._round: Final = one_round
        self._while_equal: Final = while_equal

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        if cpu.cx == 0:
            cpu.outcome = NO_ROUNDS
            return
        self._round.run(cpu, target, source)
        cpu.cx -= 1
        if self._round.compares and (cpu.flags & ZERO != 0) != self._while_equal:
            cpu.outcome = COMPARISON_ENDED
        elif cpu.cx != 0:
            cpu.outcome, cpu.ip, cpu.is_repeating = TAKEN, cpu.start_ip, True
