"""Any program but ZZT 3.2. Nothing is known of it, so it is run as a PC would run it."""

from dos.system import System
from dos.timed_processor import TimedProcessor
from engine.options import Options
from engine.pacing import Pacing
from hw.state import Stateful
from hw.vga_text import ROM_FONT_HEIGHTS
from zztick.media.style import rom_font
from zztick.original.zzt32 import load_game


class OtherProgram(Stateful):
    def __init__(self, system: System, program: bytes, options: Options, speed: int) -> None:
        self._machine = system.machine
        self.pacing = Pacing(system)
        """Its count of game ticks stays 0."""
        for height in ROM_FONT_HEIGHTS:
            system.machine.video.install_rom_font(rom_font(height))
        system.machine.game_port.connected = options.controller == "joystick"
        self.processor = TimedProcessor(system, load_game(system, program, options), speed)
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
