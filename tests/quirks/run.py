"""What a quirk's test can look at: every interrupt of one short game."""

import struct
from itertools import pairwise
from zlib import crc32

from engine.layout import elements, limits
from engine.layout import offsets as at
from engine.menus.load_save import HEADER_BYTES
from hw.ram import read_far
from zztick import GameCrash
from zztick.formats.cp437 import screen_lines, to_text
from zztick.inspect.digest import COLUMNS
from zztick.worlds.model import StatRecord, WorldFile

TILE_ROWS = 27


class Moment:
    """The game at one timer interrupt."""

    def __init__(self, game):
        self.pit, self.ticks_so_far, self.digest = game.interrupt, game.ticks, game.digest()
        self.memory, self.cells = bytes(game.memory), game.frame().cells
        self.tick, self.period = self._int(at.TICK_COUNTER), self._int(at.TICK_PERIOD)
        self.stat_count, self.last_board = self._int(at.STAT_COUNT), self._int(at.BOARD_COUNT)
        self.paused, self.max_shots = bool(self.memory[at.PAUSED]), self.memory[at.MAX_SHOTS]
        self.playing = self._int(at.PLAYER_ELEMENT) == elements.PLAYER
        self.seed, self.tone = int(self.digest.split()[2], 16), int(self.digest.split()[-1])
        self.message = to_text(struct.unpack_from("59p", self.memory, at.MESSAGE)[0])
        self.world = WorldFile.from_bytes(bytes(2) + self.memory[at.AMMO : at.AMMO + HEADER_BYTES])
        self.board = self.world.start_board
        self.flags = [to_text(flag) for flag in self.world.flags]
        self.stats = [self._record(n) for n in range(min(self.stat_count + 1, limits.STAT_SLOTS))]
        for index, stat in enumerate(self.stats):
            length = self._int(_place(index) + at.STAT_LENGTH)
            stat.code = read_far(game.system.machine.ram, stat.pointer, max(length, 0))

    def _int(self, offset):
        return struct.unpack_from("<h", self.memory, offset)[0]

    def stat(self, index):
        """Any record, even -1; only those in the list come with their code."""
        return self.stats[index] if 0 <= index < len(self.stats) else self._record(index)

    def _record(self, index):
        return StatRecord(*struct.unpack_from("<BBhhhBBBhhBBIh", self.memory, _place(index)))

    def tile(self, x, y):
        return struct.unpack_from("BB", self.memory, at.BOARD_TILES + 2 * (x * TILE_ROWS + y))

    def kind(self, x, y):
        return self.tile(x, y)[0]

    def cell(self, x, y):
        """The character and attribute that the screen shows for a board position."""
        return struct.unpack_from("BB", self.cells, 2 * ((y - 1) * 80 + x - 1))

    def glyph(self, x, y):
        return self.lines[y - 1][x - 1]

    @property
    def lines(self):
        return screen_lines(self.cells)

    @property
    def text(self):
        return "\n".join(self.lines)


def _place(index):
    return at.BOARD_PARAMS + index * at.STAT_BYTES


class Run:
    def __init__(self, game, length):
        speaker, before = game.system.machine.speaker, game.files
        speaker.listening = True
        self.moments, self.crash = [], None
        try:
            self.moments.extend(Moment(game) for _ in game.digests(length))
        except GameCrash as crash:
            self.crash = str(crash)
        self.end = self.moments[-1]
        self.edges = speaker.take_edges()
        self.files = {name: data for name, data in game.files.items() if data != before.get(name)}
        self.ticks = [
            now
            for then, now in pairwise(self.moments)
            if now.playing and not now.paused and now.ticks_so_far > then.ticks_so_far
        ]
        """The moments that follow a tick of play."""

    @property
    def tones(self):
        """The speaker's count at each interrupt at which it sounds."""
        return [moment.tone for moment in self.moments if moment.tone]

    def first(self, test):
        """The first moment of play that passes `test`."""
        return next(moment for moment in self.moments if moment.playing and test(moment))

    def turns(self, index):
        """The tick numbers at which a stat changed."""
        pairs = pairwise(self.ticks)
        return [now.tick for then, now in pairs if now.stat(index) != then.stat(index)]

    def transcript(self):
        """The digests, with only what changes, and then the speaker, the files and the ending."""
        lines, before = [], [None] * len(COLUMNS)
        for moment in self.moments:
            values = moment.digest.split()
            columns = list(zip(COLUMNS, before, values, strict=True))[1:]
            if changes := [f"{name}={new}" for name, old, new in columns if new != old]:
                lines.append(" ".join([values[0], *changes]))
            before = values
        lines.append(f"speaker {len(self.edges)} edges {crc32(repr(self.edges).encode()):08x}")
        lines += [f"file {name} {crc32(data):08x}" for name, data in sorted(self.files.items())]
        return [*lines, f"after {self.end.pit}: {self.crash or 'running'}"]
