"""Any program but ZZT 3.2. Nothing is known of it, so it is run as a PC would run it."""

from dos.kernel.system import System
from dos.x86.period_processor import period_processor
from engine.drivers.options import Options
from engine.drivers.wait_rules import WaitRules
from hw.cpu_models import CpuModel
from hw.state import Stateful
from hw.vga_text import ROM_FONT_HEIGHTS
from zztick.cores.original.zzt32 import load_game
from zztick.media.font_palette import rom_font


class UnknownProgram(Stateful):
    def __init__(self, system: System, program: bytes, options: Options, model: CpuModel) -> None:
        self._machine = system.machine
        self.pacing = WaitRules(system)
        """Its count of game ticks stays 0."""
        for height in ROM_FONT_HEIGHTS:
            system.machine.video.install_rom_font(rom_font(height))
        system.machine.game_port.connected = options.controller == "joystick"
        self.processor = period_processor(system, load_game(system, program, options), model)
        self.processor.start_clock()

    def state_fields(self) -> str:
        return "processor"

    def run(self) -> None:
        self.processor.run()

    def set_stops(self, stops: int) -> None:
        self._machine.stops = stops

    def unset_read(self) -> str:
        return ""

    def memory_changed(self) -> None:
        self.processor.emulator.memory_changed()
