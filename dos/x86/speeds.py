"""How fast a period PC is taken to be: its clock rate over a guess at clocks per instruction."""

from typing import Final

_MHZ_AND_CLOCKS: Final = {"xt": (4.77, 15), "at": (8, 7), "386": (33, 5), "486": (66, 2.5)}
_MILLION: Final = 1_000_000
_SLOWEST_MIPS: Final = 0.01
_FASTEST_MIPS: Final = 1000

USUAL_CPU: Final = "3"
"""For a program other than ZZT 3.2. Turbo Pascal 5.5's Delay is right only up to 3.5 MIPS."""


def instructions_per_second(cpu: str) -> int:
    """From "xt", "at", "386", "486" or a number of MIPS. Raises ValueError for anything else."""
    if cpu in _MHZ_AND_CLOCKS:
        megahertz, clocks = _MHZ_AND_CLOCKS[cpu]
        return round(megahertz * _MILLION / clocks)
    if not _SLOWEST_MIPS <= float(cpu) <= _FASTEST_MIPS:
        raise ValueError(f"a processor runs at {_SLOWEST_MIPS} to {_FASTEST_MIPS} MIPS")
    return round(float(cpu) * _MILLION)
