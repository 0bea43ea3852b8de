"""Sums, logic, shifts and decimal adjustment, with the flags that they set."""

from typing import Final, final

from mypy_extensions import i64

from hw.cpu.execution.cpu_state import (
    CARRY,
    HALF_CARRY,
    OVERFLOW,
    PARITY,
    SIGN,
    TAKEN,
    ZERO,
    CpuState,
)
from hw.cpu.execution.operands import Operand, Operation

_RESULT_FLAGS: Final = CARRY | PARITY | HALF_CARRY | ZERO | SIGN | OVERFLOW
_PARITIES: Final = bytes([0 if byte.bit_count() & 1 else PARITY for byte in range(256)])
_SHIFT_COUNT_286: Final = 0x1F


def set_result_flags(cpu: CpuState, result: i64, sign: i64, others: i64) -> None:
    """Sets zero, sign and parity from the result, and the three others as given."""
    parity: i64 = _PARITIES[result & 0xFF]
    if result == 0:
        others |= ZERO
    elif result & sign:
        others |= SIGN
    cpu.flags = cpu.flags & ~_RESULT_FLAGS | others | parity


def add(cpu: CpuState, size: Operand, left: i64, right: i64, carry: i64) -> i64:
    total = left + right + carry
    flags = (left ^ right ^ total) & HALF_CARRY
    if total > size.mask:
        flags |= CARRY
    if (total ^ left) & (total ^ right) & size.sign:
        flags |= OVERFLOW
    total &= size.mask
    set_result_flags(cpu, total, size.sign, flags)
    return total


def subtract(cpu: CpuState, size: Operand, left: i64, right: i64, borrow: i64) -> i64:
    rest = left - right - borrow
    flags = (left ^ right ^ rest) & HALF_CARRY
    if rest < 0:
        flags |= CARRY
    if (left ^ right) & (left ^ rest) & size.sign:
        flags |= OVERFLOW
    rest &= size.mask
    set_result_flags(cpu, rest, size.sign, flags)
    return rest


@final
class Add(Operation):
    def __init__(self, with_carry: bool) -> None:
        self._carry: Final[i64] = CARRY if with_carry else 0

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        carry = cpu.flags & self._carry
        target.put(cpu, add(cpu, target, target.get(cpu), source.get(cpu), carry))


@final
class Subtract(Operation):
    def __init__(self, with_borrow: bool) -> None:
        self._borrow: Final[i64] = CARRY if with_borrow else 0

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        borrow = cpu.flags & self._borrow
        target.put(cpu, subtract(cpu, target, target.get(cpu), source.get(cpu), borrow))


@final
class CompareValues(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        subtract(cpu, target, target.get(cpu), source.get(cpu), 0)


@final
class Negate(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        target.put(cpu, subtract(cpu, target, 0, target.get(cpu), 0))


@final
class CountByOne(Operation):
    """INC and DEC, which leave the carry alone."""

    def __init__(self, upward: bool) -> None:
        self._upward: Final = upward

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        carry = cpu.flags & CARRY
        if self._upward:
            target.put(cpu, add(cpu, target, target.get(cpu), 1, 0))
        else:
            target.put(cpu, subtract(cpu, target, target.get(cpu), 1, 0))
        cpu.flags = cpu.flags & ~CARRY | carry


@final
class And(Operation):
    def __init__(self, keeps_result: bool) -> None:
        self._keeps_result: Final = keeps_result

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        result = target.get(cpu) & source.get(cpu)
        set_result_flags(cpu, result, target.sign, 0)
        if self._keeps_result:
            target.put(cpu, result)


@final
class Or(Operation):
    def __init__(self, is_exclusive: bool) -> None:
        self._is_exclusive: Final = is_exclusive

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        left, right = target.get(cpu), source.get(cpu)
        result = left ^ right if self._is_exclusive else left | right
        set_result_flags(cpu, result, target.sign, 0)
        target.put(cpu, result)


@final
class Not(Operation):
    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        target.put(cpu, target.get(cpu) ^ target.mask)


# The bit that a shift or rotation brings in.
FILL_ZERO: Final = 0
FILL_SIGN: Final = 1
FILL_OUTGOING: Final = 2
FILL_CARRY: Final = 3


@final
class ShiftBits(Operation):
    """All shifts and rotations, one place at a time, as the 8088 does them."""

    def __init__(self, leftward: bool, fill: i64) -> None:
        self._leftward: Final = leftward
        self._fill: Final = fill

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        count = source.get(cpu) & (_SHIFT_COUNT_286 if cpu.is_286 else 0xFF)
        value = before = target.get(cpu)
        cpu.right = count
        if count == 0:
            return
        sign, fill, carry = target.sign, self._fill, cpu.flags & CARRY != 0
        for _ in range(count):
            before = value
            outgoing = value & (sign if self._leftward else 1) != 0
            if fill == FILL_OUTGOING:
                incoming = outgoing
            elif fill == FILL_CARRY:
                incoming = carry
            else:
                incoming = fill == FILL_SIGN and value & sign != 0
            if self._leftward:
                value = value << 1 & target.mask | (1 if incoming else 0)
            else:
                value = value >> 1 | (sign if incoming else 0)
            carry = outgoing
        flags: i64 = (CARRY if carry else 0) | (OVERFLOW if (before ^ value) & sign else 0)
        if fill >= FILL_OUTGOING:
            cpu.flags = cpu.flags & ~(CARRY | OVERFLOW) | flags
        else:
            set_result_flags(cpu, value, sign, flags)
        target.put(cpu, value)


@final
class AdjustPacked(Operation):
    """DAA and DAS."""

    def __init__(self, direction: i64) -> None:
        self._direction: Final = direction

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        value, flags = cpu.ax & 0xFF, cpu.flags & (CARRY | HALF_CARRY)
        # The 8088's limit is not the one in Intel's manual when the half carry is set.
        if value > (0x9F if flags & HALF_CARRY and not cpu.is_286 else 0x99):
            flags |= CARRY
        if value & 0x0F > 9:
            flags |= HALF_CARRY
        if flags & HALF_CARRY:
            value += 6 * self._direction
        if flags & CARRY:
            value += 0x60 * self._direction
        if value < 0 and cpu.is_286:
            flags |= CARRY
        cpu.ax = cpu.ax & 0xFF00 | value & 0xFF
        set_result_flags(cpu, value & 0xFF, 0x80, flags)


@final
class AdjustUnpacked(Operation):
    """AAA and AAS. Only on the 286 does AL carry into AH."""

    def __init__(self, direction: i64) -> None:
        self._direction: Final = direction

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        value = cpu.ax
        adjusts = value & 0x0F > 9 or cpu.flags & HALF_CARRY != 0
        if adjusts:
            moved = value + 6 * self._direction
            value = (moved if cpu.is_286 else value & 0xFF00 | moved & 0xFF) + 256 * self._direction
            cpu.outcome = TAKEN
        cpu.ax = value & 0xFF0F
        cpu.set_flag(CARRY | HALF_CARRY, adjusts)
