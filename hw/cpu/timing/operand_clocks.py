"""The 8088 multiplies and divides in microcode, a bit at a time. These count that loop's clocks."""

from typing import Final

from mypy_extensions import i64

from hw.cpu.execution.products import magnitude

_CLOCKS_TO_MULTIPLY_BY_BIT: Final = 6
_CLOCKS_TO_DIVIDE_BY_BIT: Final = 8


def multiply_clocks(left: i64, right: i64, bits: i64) -> i64:
    """Each set bit of the accumulator costs a clock, and so does a product that fits its half."""
    return _shifts_and_adds(left, bits) + (0 if left * right >> bits else 1)


def signed_multiply_clocks(left: i64, right: i64, bits: i64) -> i64:
    """Negative operands are made positive first, and the product is negated afterwards."""
    clocks = _shifts_and_adds(magnitude(left), bits) + 14
    if left < 0:
        clocks += 2
    if right < 0:
        clocks -= 1
    if (left < 0) != (right < 0):
        clocks += 11 if magnitude(right) >> bits - 1 else 12
    upper = left * right >> bits - 1
    return clocks + (1 if upper == 0 or upper == -1 else 0)


def divide_clocks(dividend: i64, divisor: i64, bits: i64) -> i64:
    """A subtraction costs a clock, unless a bit shifted out of the remainder made it certain."""
    clocks = _CLOCKS_TO_DIVIDE_BY_BIT * bits + 6
    remainder, place = dividend >> bits, bits
    while place > 0:
        place -= 1
        remainder = remainder << 1 | dividend >> place & 1
        if remainder >= divisor:
            clocks += (0 if remainder >> bits else 1) + (2 if place == 0 else 0)
            remainder -= divisor
    return clocks


def signed_divide_clocks(dividend: i64, divisor: i64, bits: i64) -> i64:
    """A quotient that is too large only for its sign is found out after the loop, not before."""
    clocks: i64 = (4 if dividend < 0 else 0) - (1 if divisor < 0 else 0)
    if magnitude(dividend) >> bits >= magnitude(divisor):
        return clocks
    return clocks + divide_clocks(magnitude(dividend), magnitude(divisor), bits)


def _shifts_and_adds(multiplier: i64, bits: i64) -> i64:
    clocks = _CLOCKS_TO_MULTIPLY_BY_BIT * bits + 3
    while multiplier:
        clocks += multiplier & 1
        multiplier >>= 1
    return clocks
