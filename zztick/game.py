"""A running game: step it, press its keys, and read its screen and memory."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from os import PathLike
from typing import TYPE_CHECKING, Final, Literal

from dos.drive import Drive
from dos.system import System
from engine import kinds
from engine import offsets as at
from engine.image import Image
from engine.options import Options
from hw.frame import Frame
from hw.machine import AT_INTERRUPT, AT_LINE, AT_STAT, AT_TICK
from hw.ram import SEGMENT_BYTES
from zztick.content import HELP_FILE, Content, drive_files
from zztick.cores import NATIVE, ORIGINAL, make_core
from zztick.digest import Digester
from zztick.errors import InputError
from zztick.history import History
from zztick.media.text import screen_lines, to_text
from zztick.runner import ENDED, Moment, Runner
from zztick.stats import StatInfo, read_stats
from zztick.tape import Tape, make_event

if TYPE_CHECKING:
    from zztick.snapshot import Snapshot

Unit = Literal["interrupt", "tick", "stat", "line"]
UNITS: Final = {"interrupt": AT_INTERRUPT, "tick": AT_TICK, "stat": AT_STAT, "line": AT_LINE}

# A window can hold up the game for good, so a step by ticks or less gives up after a minute.
_PATIENCE: Final = 1092


class Game:
    """Made by `open_world`. A new game stands at timer interrupt 1, on the title screen.

    Names that start with `_`, and `runner`, `history`, `system` and `content`, are internal.
    """

    def __init__(
        self, content: Content, tape: Tape, program: bytes | None, users_help: bytes | None
    ) -> None:
        self.content = content
        self.core = NATIVE if program is None else ORIGINAL
        self._program = program
        self._users_help = users_help
        self._keeps_history = False
        self._power_on(tape)
        self.step()

    def _power_on(self, tape: Tape) -> None:
        self._tape = tape = replace(tape, events=list(tape.events))
        self._starting_files = drive_files(self.content, tape, self._users_help)
        self.system = System(Drive(self._starting_files))
        self.system.bios.set_ticks(tape.clock)
        name = self.content.world.rpartition(".")[0]
        choices = (tape.timer_clock, tape.controller, tape.monochrome, tape.unpaused)
        options = Options(name, tape.seed, tape.speed, *choices)
        core = make_core(self.system, options, self._program, tape.cpu)
        self.runner = Runner(self.system, core, tape.events)
        self.history = History(self.runner)
        self._image = Image(self.system.machine.ram)
        self._digester = Digester(self.system.machine)
        if self._keeps_history:
            self.history.keep()

    # Time

    @property
    def interrupt(self) -> int:
        """Timer interrupts so far."""
        return self.system.machine.interrupts

    @property
    def ticks(self) -> int:
        """Game ticks so far. Unlike TickCounter, this never wraps or jumps."""
        return self.runner.core.pacing.ticks

    @property
    def has_ended(self) -> bool:
        """Whether the player has quit, or the game has crashed."""
        return self.runner.place == ENDED

    def step(self, count: int = 1, unit: Unit = "interrupt") -> bool:
        """Runs on to the `count`th next interrupt, start of a tick, stat's visit or ZZT-OOP line.

        Returns False if the game ended first, or a minute passed with no such step (as it does
        while paused or in a window). Raises GameCrash where the original crashes or hangs.
        """
        wanted, runner = self._place_of(unit), self.runner
        for _ in range(count):
            limit = self.interrupt + _PATIENCE
            while runner.advance(wanted) != wanted:
                if runner.place == ENDED or self.interrupt >= limit:
                    return False
        return True

    def step_back(self, count: int = 1, unit: Unit = "interrupt") -> bool:
        """The reverse of `step`. The input since is kept, so stepping on repeats what happened."""
        wanted = self._place_of(unit)
        if wanted == AT_INTERRUPT:
            target = self.interrupt - count + (self.runner.place != AT_INTERRUPT and count > 0)
            self.history.go_to(Moment(max(target, 1), 0))
            return target >= 1
        return all(
            self.history.go_back(wanted, lambda _: self.runner.place == wanted)
            for _ in range(count)
        )

    def rewind(self, interrupts: int) -> None:
        """Goes back, and forgets the input since."""
        self.step_back(interrupts)
        self.runner.drop_future_events()
        self.history.forget_from(self.interrupt)

    def keep_history(self) -> None:
        """Makes going back quick, at a small cost in time and a bounded one in memory."""
        self._keeps_history = True
        self.history.keep()

    def snapshot(self) -> "Snapshot":
        from zztick.snapshot import take_snapshot

        return take_snapshot(self)

    def restore(self, snapshot: "Snapshot") -> None:
        """The snapshot must be of this world and this core. If it is refused, nothing changes."""
        from zztick.snapshot import restore_snapshot

        restore_snapshot(self, snapshot)

    # Input

    def press(self, key: str) -> None:
        """Presses and releases a key, named as on a tape."""
        self.send("press", key)

    def send(self, action: str, *arguments: str | int) -> None:
        """Adds any event of a tape, such as `send("down", "shift")`, at the earliest interrupt."""
        event = make_event(self.runner.input_interrupt(), [action, *map(str, arguments)])
        self.history.forget_from(event.interrupt)
        self.runner.add_event(event)

    def poke(self, field: str, value: int | str) -> None:
        """Changes a field of memory. Like a key, this happens at an interrupt and is recorded."""
        self.send("poke", f"{field}={value}")

    def start_play(self) -> None:
        """Presses P on the title screen, and steps to the start of play's first tick."""
        self.press("p")
        limit = self.interrupt + _PATIENCE
        while self._image.word(at.PLAYER_ELEMENT) != kinds.PLAYER:
            if self.runner.advance(AT_TICK) == ENDED or self.interrupt >= limit:
                raise InputError("pressing P did not start the game: its title board prevents it")

    def recording(self) -> Tape:
        """The run so far, with all that is needed to play it again on either core."""
        files = dict(self._starting_files)
        help_pages, world = files.pop(HELP_FILE), files[self.content.world]
        opened_help = self._image.word(at.HELP_PAGE_COUNT) != 0
        return replace(
            self._tape,
            world_sha256=sha256(self.content.world_data).hexdigest(),
            help_sha256=sha256(help_pages).hexdigest() if opened_help else None,
            length=self.interrupt,
            files={name: data for name, data in files.items() if data is not world},
            events=self.runner.events[: self.runner.next_event],
        )

    # Output

    @property
    def screen(self) -> list[str]:
        """The 25 lines of the screen, with pictures for the control codes."""
        return screen_lines(self.frame().cells)

    def frame(self) -> Frame:
        """The screen with its colours, font and cursor."""
        return self.system.machine.video.frame()

    def screenshot(self, path: str | PathLike[str]) -> None:
        """Saves the screen as a 640 x 350 PNG."""
        from pathlib import Path

        from zztick.media.pixels import save_png

        save_png(self.frame(), Path(path))

    @property
    def stats(self) -> list[StatInfo]:
        """The stats of the current board, the player first."""
        return read_stats(self.system.machine.ram)

    @property
    def memory(self) -> memoryview:
        """The 64 KiB data segment, live and read-only."""
        return memoryview(self.system.machine.ram)[at.DATA : at.DATA + SEGMENT_BYTES].toreadonly()

    def read(self, field: str) -> int | str | bytes:
        """A field by its name in `zztick layout`: a number, a string, or the bytes of a table."""
        from engine.shapes import Text
        from zztick.fields import find_field

        found = find_field(field)
        value = found.read(self.memory)
        return (
            to_text(value) if isinstance(found.shape, Text) and isinstance(value, bytes) else value
        )

    @property
    def files(self) -> dict[str, bytes]:
        """The drive as it is now, with what the game has saved."""
        return dict(self.system.drive.files)

    def digest(self) -> str:
        return self._digester.line()

    def digests(self, length: int) -> Iterator[str]:
        """Runs to interrupt `length`, giving the digest of each from this one on."""
        while self.interrupt <= length and not self.has_ended:
            yield self.digest()
            if self.interrupt == length:
                return
            self.step()

    def _place_of(self, unit: str) -> int:
        if unit not in UNITS:
            raise InputError(f"a step is one of {', '.join(UNITS)}, not {unit!r}")
        if unit == "line" and self.core != NATIVE:
            raise InputError("only the native core can stop inside a program")
        return UNITS[unit]
