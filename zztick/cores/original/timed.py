"""ZZT 3.2 on a period PC: time passes with its instructions, from the title board on.

Where the game would only go round a loop until the next interrupt, it still skips there, so the
count of instructions is that of its work.
"""

from dos.kernel.loader import EntryPoint
from dos.kernel.system import System
from dos.x86.period_processor import PeriodProcessor, period_processor
from engine.drivers.options import Options
from engine.layout.stops import AT_TICK
from hw.clock import Clock
from hw.cpu_models import CpuModel
from zztick.cores.original.zzt32 import Zzt32


class TimedZzt32(Zzt32):
    processor: PeriodProcessor
    # An interrupt can fall between the start of a tick and its stop, which may be wanted by then.
    _lasting_hooks = AT_TICK

    def __init__(self, system: System, program: bytes, options: Options, model: CpuModel) -> None:
        self._model = model
        self._polls = Clock()
        """Time passes even in an endless loop, so the watchdog goes by polls."""
        self._poll_was_empty = False
        self._seen_interrupt = -1
        super().__init__(system, program, options)

    def state_fields(self) -> str:
        return f"{super().state_fields()} _polls _poll_was_empty _seen_interrupt"

    def _make_processor(self, entry: EntryPoint) -> PeriodProcessor:
        processor = period_processor(self._system, entry, self._model)
        processor.idle.is_enabled = False
        return processor

    def _progress(self) -> Clock:
        return self._polls

    def _speed_up(self) -> None:
        """No instruction is added or left out."""
        self._guards.watch_calls()

    def _on_loop_set_up(self) -> None:
        self.processor.start_clock()
        super()._on_loop_set_up()

    def _on_paused_pass(self) -> None:
        if self.pacing.take_paused_wait() and self._waits_before_poll():
            self.processor.stop_for(self.processor.wait)

    def _may_wait(self) -> bool:
        """Not if an interrupt may have come after the game last looked."""
        seen, self._seen_interrupt = self._seen_interrupt, self._machine.interrupts
        return seen == self._seen_interrupt

    def _waits_before_poll(self) -> bool:
        return self._poll_was_empty and self._may_wait() and not self._system.bios.has_key()

    def _note_poll(self) -> None:
        super()._note_poll()
        self._polls.now += 1
        self._poll_was_empty = self.pacing.waits_before_poll()

    def _may_start_tick(self) -> bool:
        return True
