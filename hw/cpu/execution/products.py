"""Multiplication and division. Each leaves its operands behind, since its time depends on them."""

from typing import Final, final

from mypy_extensions import i64

from hw.cpu.execution.arithmetic import set_result_flags
from hw.cpu.execution.cpu_state import CARRY, OVERFLOW, CpuState
from hw.cpu.execution.operands import Operand, Operation

DIVIDE_ERROR: Final = 0


def _signed(value: i64, sign: i64) -> i64:
    return (value ^ sign) - sign


def _put_halves(cpu: CpuState, size: Operand, high: i64, low: i64) -> None:
    if size.is_word:
        cpu.dx, cpu.ax = high & 0xFFFF, low & 0xFFFF
    else:
        cpu.ax = (high & 0xFF) << 8 | low & 0xFF


@final
class Multiply(Operation):
    def __init__(self, is_signed: bool) -> None:
        self._is_signed: Final = is_signed

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        sign: i64 = target.sign if self._is_signed else 0
        cpu.left, cpu.right = _signed(cpu.ax & target.mask, sign), _signed(target.get(cpu), sign)
        product = cpu.left * cpu.right
        _put_halves(cpu, target, product >> (16 if target.is_word else 8), product)
        cpu.set_flag(CARRY | OVERFLOW, product != _signed(product & target.mask, sign))


@final
class MultiplyByConstant(Operation):
    """The 286's IMUL with three operands."""

    def __init__(self, constant: i64) -> None:
        self._constant: Final = constant

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        product = _signed(source.get(cpu), 0x8000) * _signed(self._constant, 0x8000)
        target.put(cpu, product & 0xFFFF)
        cpu.set_flag(CARRY | OVERFLOW, product != _signed(product & 0xFFFF, 0x8000))


@final
class Divide(Operation):
    def __init__(self, is_signed: bool, negates: bool = False) -> None:
        self._is_signed: Final = is_signed
        self._negates: Final = negates
        """The 8088 keeps the quotient's sign in the same latch as a REP prefix."""

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        dividend = cpu.dx << 16 | cpu.ax if target.is_word else cpu.ax
        divisor, largest = target.get(cpu), target.mask
        if self._is_signed:
            dividend = _signed(dividend, target.sign * (target.mask + 1))
            divisor, largest = _signed(divisor, target.sign), target.sign - 1
        cpu.left, cpu.right = dividend, divisor
        is_negative = (dividend < 0) != (divisor < 0)
        if is_negative and cpu.is_286:
            largest += 1
        top, bottom = magnitude(dividend), magnitude(divisor)
        if bottom == 0 or top // bottom > largest:
            cpu.fault(DIVIDE_ERROR)
            return
        quotient = -(top // bottom) if is_negative != self._negates else top // bottom
        _put_halves(cpu, target, -(top % bottom) if dividend < 0 else top % bottom, quotient)


@final
class SplitDigits(Operation):
    """AAM."""

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        value, base = cpu.ax & 0xFF, target.get(cpu)
        cpu.left, cpu.right = value, base
        if base == 0:
            set_result_flags(cpu, 0, target.sign, 0)
            cpu.fault(DIVIDE_ERROR)
        else:
            _put_halves(cpu, target, value // base, value % base)
            set_result_flags(cpu, value % base, target.sign, 0)


@final
class JoinDigits(Operation):
    """AAD."""

    def run(self, cpu: CpuState, target: Operand, source: Operand) -> None:
        cpu.left, cpu.right = target.get(cpu), cpu.ax >> 8
        cpu.ax = cpu.ax + cpu.left * cpu.right & 0xFF
        set_result_flags(cpu, cpu.ax, target.sign, 0)


def magnitude(value: i64) -> i64:
    return -value if value < 0 else value
