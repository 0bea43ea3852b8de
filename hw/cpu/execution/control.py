"""Jumps, calls, returns, interrupts and stack frames."""

from typing import Final, final

from mypy_extensions import i64

from hw.cpu.execution.cpu_state import OVERFLOW, SIGN, TAKEN, ZERO, CpuState
from hw.cpu.execution.operands import Operand, Operation
from hw.ram import signed

BREAKPOINT: Final = 3
OVERFLOW_TRAP: Final = 4
OUT_OF_BOUNDS: Final = 5
INVALID_OPCODE: Final = 6

LESS: Final = 0x10000
"""Stands beside the flags in a condition: the sign differs from the overflow."""

_NESTING_LEVELS: Final = 32


def _jump_by(cpu: CpuState, distance: Operand) -> None:
    cpu.ip = cpu.ip + distance.get(cpu) & 0xFFFF
    cpu.outcome = TAKEN


@final
class JumpIf(Operation):
    def __init__(self, any_of: i64, wanted: bool) -> None:
        self._any_of: Final = any_of
        self._wanted: Final = wanted

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        flags = cpu.flags
        if (flags & SIGN != 0) != (flags & OVERFLOW != 0):
            flags |= LESS
        if (flags & self._any_of != 0) == self._wanted:
            _jump_by(cpu, target)


@final
class JumpIfNoCount(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        if cpu.cx == 0:
            _jump_by(cpu, target)


@final
class CountedLoop(Operation):
    def __init__(self, tests_zero: bool, wants_zero: bool = False) -> None:
        self._tested: Final[i64] = ZERO if tests_zero else 0
        self._wanted: Final[i64] = ZERO if wants_zero else 0

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        cpu.cx = cpu.cx - 1 & 0xFFFF
        if cpu.cx != 0 and cpu.flags & self._tested == self._wanted:
            _jump_by(cpu, target)


@final
class JumpNear(Operation):
    def __init__(self, is_relative: bool, is_call: bool) -> None:
        self._is_relative: Final = is_relative
        self._is_call: Final = is_call

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        place = target.get(cpu)
        if self._is_call:
            cpu.push(cpu.ip)
        cpu.ip = cpu.ip + place & 0xFFFF if self._is_relative else place


@final
class JumpFar(Operation):
    def __init__(self, is_call: bool) -> None:
        self._is_call: Final = is_call

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        offset, segment = target.get(cpu), target.second_word(cpu)
        if self._is_call:
            cpu.push(cpu.cs)
            cpu.push(cpu.ip)
        cpu.cs, cpu.ip = segment, offset


@final
class ReturnFromCall(Operation):
    def __init__(self, is_far: bool, pops_flags: bool = False) -> None:
        self._is_far: Final = is_far
        self._pops_flags: Final = pops_flags

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        cpu.ip = cpu.pop()
        if self._is_far:
            cpu.cs = cpu.pop()
        if self._pops_flags:
            cpu.set_flags(cpu.pop())
        cpu.sp = cpu.sp + target.get(cpu) & 0xFFFF


@final
class CallInterrupt(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        cpu.interrupt(target.get(cpu))


@final
class TrapOverflow(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        if cpu.flags & OVERFLOW:
            cpu.interrupt(OVERFLOW_TRAP)
            cpu.outcome = TAKEN


@final
class CheckBounds(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        index = signed(target.get(cpu))
        if index < signed(source.get(cpu)) or index > signed(source.second_word(cpu)):
            cpu.fault(OUT_OF_BOUNDS)


@final
class InvalidOpcode(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        cpu.fault(INVALID_OPCODE)


@final
class HaltCpu(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        cpu.outside.halt()


@final
class EnterFrame(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        cpu.right = levels = source.get(cpu) % _NESTING_LEVELS
        cpu.push(cpu.bp)
        frame = cpu.sp
        for level in range(1, levels):
            cpu.push(cpu.read(cpu.ss, cpu.bp - 2 * level & 0xFFFF, True))
        if levels:
            cpu.push(frame)
        cpu.bp, cpu.sp = frame, cpu.sp - target.get(cpu) & 0xFFFF


@final
class LeaveFrame(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        cpu.sp = cpu.bp
        cpu.bp = cpu.pop()
