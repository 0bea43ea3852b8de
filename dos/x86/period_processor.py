"""Chooses between the two kinds of processor on which instructions take time."""

from dos.kernel.loader import EntryPoint
from dos.kernel.system import System
from dos.x86.clocked_processor import ClockedProcessor
from dos.x86.timed_processor import TimedProcessor
from hw.cpu_models import CpuModel

PeriodProcessor = ClockedProcessor | TimedProcessor


def period_processor(system: System, entry: EntryPoint, model: CpuModel) -> PeriodProcessor:
    if model.clock_hz:
        return ClockedProcessor(system, entry, model)
    return TimedProcessor(system, entry, model.instructions_per_second)
