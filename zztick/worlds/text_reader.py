"""Worlds written as text. The format is described in docs/world-text.md."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from engine.layout import elements
from engine.layout.limits import FLAG_COUNT, LINE_TEXT, MESSAGE_TEXT, SHORT_TEXT
from zztick.formats.errors import InputError
from zztick.worlds import text_values
from zztick.worlds.element_defaults import color_of
from zztick.worlds.model import WIDTH, BoardFile, RawBoard, StatRecord, WorldFile
from zztick.worlds.text_board import TextBoard
from zztick.worlds.text_legend import Piece, read_stat, read_tile

_LEGEND: Final = re.compile(r"[^\s|] += ")
_OWNS_PROGRAM: Final = re.compile(rf"{_LEGEND.pattern}|at |stat ")
_BUILT_IN: Final = {
    "@": (0, Piece((elements.PLAYER, color_of(elements.PLAYER)), StatRecord(cycle=1))),
    "#": (0, Piece((elements.NORMAL, text_values.COLORS.index("yellow")))),
    ".": (0, Piece((elements.EMPTY, 0))),
}
_WORLD_NUMBERS: Final = {
    **{name: name for name in ("ammo", "gems", "health", "torches", "score")},
    "torch-ticks": "torch_ticks",
    "energizer-ticks": "energizer_ticks",
    "seconds": "board_seconds",
    "stamp": "board_stamp",
}


class _Statement(NamedTuple):
    line: int
    text: str
    program: list[str]


def build_world(text: str) -> bytes:
    """The .ZZT file that `text` describes. Raises InputError, naming the line."""
    return _Builder(list(_statements(text))).build()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _statements(text: str) -> Iterator[_Statement]:
    """Each statement, with the lines indented under it if it can have a program."""
    lines = text.removeprefix("\ufeff").expandtabs(4).splitlines()
    at = 0
    while at < len(lines):
        head, depth = lines[at].strip(), _indent(lines[at])
        at = start = at + 1
        if _OWNS_PROGRAM.match(head):
            for after in range(start, len(lines)):
                if lines[after].strip():
                    if _indent(lines[after]) <= depth:
                        break
                    at = after + 1
        elif not head or head.startswith("#"):
            continue
        margin = min((_indent(line) for line in lines[start:at] if line.strip()), default=0)
        yield _Statement(start, head, [line[margin:] for line in lines[start:at]])


class _Builder:
    def __init__(self, statements: list[_Statement]) -> None:
        self.statements = statements
        self.line = 1
        self.world = WorldFile(name=b"TEST")
        self.legend = dict(_BUILT_IN)
        self.titles: list[bytes] = []
        self.sketches: list[TextBoard] = []
        self.patches: list[tuple[int, int, bytes]] = []

    def build(self) -> bytes:
        for line, text, _ in self.statements:
            if text.split()[0] == "board":
                with text_values.blaming(line):
                    self.titles.append(
                        self._heading(text_values.LineSettings(text_values.split(text)[1:])).name
                    )
        for statement in self.statements:
            self.line = statement.line
            with text_values.blaming(self.line):
                self._read(statement)
        for sketch in self.sketches or [self.sketch]:
            with text_values.blaming(sketch.line):
                self.world.boards.append(sketch.finish())
        data = bytearray(self.world.to_bytes())
        for line, offset, patch in self.patches:
            if offset > len(data):
                raise text_values.LineError(line, f"the file has only {len(data)} bytes")
            data[offset : offset + len(patch)] = patch
        return bytes(data)

    @property
    def sketch(self) -> TextBoard:
        """The board being described. A world of one board needs no `board` line."""
        if not self.sketches:
            if self.titles:
                raise InputError("this belongs after a 'board' line")
            self.sketches.append(TextBoard(self.line, BoardFile(), self.legend))
        return self.sketches[-1]

    def _read(self, statement: _Statement) -> None:
        text = statement.text
        if text.startswith("|"):
            self.sketch.draw_row(self.line, text[1:])
            return
        program = self._program(statement)
        if legend := _LEGEND.match(text):
            settings = text_values.LineSettings(text_values.split(text[legend.end() :]))
            piece = read_tile(settings, program, text[0], self._find_board)
            (self.sketch.legend if self.sketches else self.legend)[text[0]] = (self.line, piece)
        else:
            keyword, *rest = text_values.split(text)
            settings = text_values.LineSettings(rest)
            self._run(keyword, settings, program)
        settings.finish()

    @staticmethod
    def _program(statement: _Statement) -> bytes:
        code = []
        for line, text in enumerate(statement.program, statement.line + 1):
            with text_values.blaming(line):
                code.append(text_values.encode(text) + b"\r")
        return b"".join(code)

    def _run(self, keyword: str, settings: text_values.LineSettings, program: bytes) -> None:
        match keyword:
            case "world":
                self._world(settings)
            case "board":
                self._board(settings)
            case "picture":
                self.sketch.pen = text_values.pair(settings.word() or "1,1")
            case "at":
                area = settings.word() or ""
                self._fill(area, read_tile(settings, program, " ", self._find_board))
            case "stat":
                cell = text_values.pair(settings.word() or "")
                stat = read_stat(settings, program, elements.EMPTY, self._find_board)
                self.sketch.mark(self.line, cell, Piece(None, stat))
            case "text":
                self._text(settings)
            case "bytes":
                raw = self.sketch.raw = self.sketch.raw or RawBoard(b"")
                raw.data += self._hex(settings)
            case "patch":
                offset = text_values.number(settings.word() or "", range(2**31))
                self.patches.append((self.line, offset, self._hex(settings)))
            case "trailing":
                self.world.trailing += self._hex(settings)
            case _:
                raise InputError(f"unknown statement {keyword!r}")

    def _world(self, settings: text_values.LineSettings) -> None:
        world = self.world
        world.saved, world.old_header = settings.flag("saved"), settings.flag("old-header")
        if name := settings.word():
            world.name = text_values.string(name, SHORT_TEXT)
        settings.numbers(world, _WORLD_NUMBERS, text_values.INT16)
        if start := settings.take("start"):
            world.start_board = self._find_board(start)
        if keys := settings.take("keys"):
            held = [
                text_values.choice(key, text_values.KEY_COLORS, "key") for key in keys.split(",")
            ]
            world.keys = bytes(key in held for key in range(len(text_values.KEY_COLORS)))
        if flags := settings.take("flags"):
            world.flags = [text_values.string(flag, SHORT_TEXT) for flag in flags.split(",")]
            if len(world.flags) > FLAG_COUNT:
                raise InputError(f"a world holds {FLAG_COUNT} flags")

    def _board(self, settings: text_values.LineSettings) -> None:
        board = self._heading(settings)
        settings.numbers(board, {"shots": "max_shots"}, text_values.BYTE)
        settings.numbers(board, {"time": "time_limit"}, text_values.INT16)
        for side in text_values.STEPS:
            if neighbor := settings.take(side):
                setattr(board, side, self._find_board(neighbor))
        if message := settings.take("message"):
            board.message = text_values.string(message, MESSAGE_TEXT)
        if entry := settings.take("entry"):
            board.entry_x, board.entry_y = text_values.pair(entry)
        self.sketches.append(TextBoard(self.line, board, self.legend))

    def _fill(self, area: str, piece: Piece) -> None:
        first, _, last = area.partition("..")
        (left, top), (right, bottom) = text_values.pair(first), text_values.pair(last or first)
        if right < left or bottom < top:
            raise InputError("an area runs from its top left corner to its bottom right")
        for y in range(top, bottom + 1):
            self.sketch.mark(self.line, (left, y), piece, right - left + 1)

    def _text(self, settings: text_values.LineSettings) -> None:
        left, y = text_values.pair(settings.word() or "")
        color = text_values.choice(settings.word() or "", text_values.KEY_COLORS, "text colour")
        for x, code in enumerate(text_values.string(settings.word() or "", WIDTH), left):
            self.sketch.mark(self.line, (x, y), Piece((elements.BLUE_TEXT + color, code)))

    def _find_board(self, word: str) -> int:
        if text_values.is_number(word):
            return text_values.number(word)
        title = text_values.string(word, LINE_TEXT)
        if title not in self.titles[: len(text_values.BYTE)]:
            raise InputError(f"no board is named {word!r}")
        return self.titles.index(title)

    @staticmethod
    def _heading(settings: text_values.LineSettings) -> BoardFile:
        """A board with what the bare words of its `board` line say."""
        dark, reenter = settings.flag("dark"), settings.flag("reenter")
        return BoardFile(
            text_values.string(settings.word() or "", LINE_TEXT), dark=dark, reenter=reenter
        )

    @staticmethod
    def _hex(settings: text_values.LineSettings) -> bytes:
        return text_values.hex_bytes("".join(iter(settings.word, None)))
