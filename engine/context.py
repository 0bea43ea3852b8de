"""Everything a rule of the game can reach. The rules are functions that take this first."""

from typing import Final, final

from mypy_extensions import i64

from dos.python_host import PythonHost
from dos.system import System
from engine import offsets as at
from engine.board import Board
from engine.controls import Controls
from engine.dice import Dice
from engine.heap import Heap
from engine.image import Image, sign
from engine.oop.program import ProgramShelf
from engine.oop.reader import Reader
from engine.oop.turn import Turn
from engine.pacing import Pacing
from engine.screens.video import Screen
from engine.sound import Sound
from engine.stopwatch import Stopwatch
from engine.tile_types import TileTypes
from engine.watchdog import Watchdog
from engine.world import World
from hw.state import Stateful


@final
class Game(Stateful):
    def __init__(self, system: System) -> None:
        self.system: Final = system
        self.machine: Final = system.machine
        self.host: Final = PythonHost(system)
        self.pacing: Final = Pacing(system)
        self.watchdog: Final = Watchdog(system.machine.clock)
        self.image: Final = Image(system.machine.ram)
        self.board: Final = Board(self.image)
        self.world: Final = World(self.image)
        self.types: Final = TileTypes(self.image)
        self.dice: Final = Dice(self.image)
        self.screen: Final = Screen(self.image)
        self.sound: Final = Sound(self.image, self.machine, self.host)
        self.stopwatch: Final = Stopwatch(self.image, system.bios)
        self.controls: Final = Controls(self.image, system, self.host, self.pacing, self.watchdog)
        self.programs: Final = ProgramShelf(self.image)
        self.heap: Final = Heap(self.image, self.programs)
        self.reader: Final = Reader(self.image, self.programs)
        self.turn: Final = Turn(self.board.player)
        self.element_names: Final[dict[bytes, int]] = {}
        self.color_names: Final[dict[bytes, int]] = {}
        self.pause_shows_player = True
        self.unset_read = ""
        """Why the original's course is no longer determined, once it is not."""

    def state_fields(self) -> str:
        return "pacing watchdog controls heap pause_shows_player unset_read"

    @property
    def tick(self) -> i64:
        return self.image.integer(at.TICK_COUNTER)

    def note_unset_read(self, cause: str) -> None:
        """The original reads a variable here that it never set."""
        self.unset_read = self.unset_read or cause

    def forget_shortcuts(self) -> None:
        """Drops all that is remembered about memory, which may have changed anywhere."""
        self.programs.clear()
        self.image.tampered = True

    def trust_image(self) -> None:
        """Between ticks no stray view is in use, so remembering can start afresh."""
        if self.image.tampered:
            self.image.tampered = False
            self.element_names.clear()
            self.color_names.clear()

    def is_passable(self, x: i64, y: i64) -> bool:
        return self.types.passable(self.board.element_at(x, y))

    def seek(self, x: i64, y: i64) -> tuple[i64, i64]:
        """A step toward the player, or away while energised. It always costs one draw."""
        player = self.board.player
        step_x = sign(player.x - x) if self.dice.below(2) == 0 or player.y == y else 0
        step_y = 0 if step_x else sign(player.y - y)
        if self.world.energizer_ticks > 0:
            return -step_x, -step_y
        return step_x, step_y

    def compass(self, direction: i64) -> tuple[i64, i64]:
        """North, south, west, east."""
        image = self.image
        return (
            image.integer(at.COMPASS_X + direction * 2),
            image.integer(at.COMPASS_Y + direction * 2),
        )

    def repeat_slot(self) -> None:
        """Makes the scheduler visit this slot again, since another stat has slid into it."""
        self.image.add(at.CURRENT_STAT, -1)
