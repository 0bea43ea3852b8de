"""A file as Turbo Pascal has it with I/O checks off: a failure is noted, and stays until taken.

An error that nobody takes is blamed on whatever looks next.
"""

from typing import Final, final

from mypy_extensions import i64

from dos.kernel.errors import DosError
from engine.context import Engine
from engine.layout import offsets as at

READ_FAULT: Final = 100
WRITE_FAULT: Final = 101
NOT_OPEN: Final = 103

_CLOSED: Final = -1
_MAX_PATH: Final = 79
_END_OF_TEXT: Final = b"\x1a"
_WHOLE_FILE: Final = 1 << 30


def take_error(game: Engine) -> bool:
    failed = game.image.word(at.IO_RESULT) != 0
    game.image.set_word(at.IO_RESULT, 0)
    return failed


@final
class PascalFile:
    def __init__(self, game: Engine, name: bytes) -> None:
        self._game: Final = game
        self._files: Final = game.system.files
        self._path: Final = name[:_MAX_PATH].partition(b"\0")[0].decode("latin-1")
        self._handle = _CLOSED

    def open(self) -> None:
        try:
            self._handle = self._files.open(self._path)
        except DosError as error:
            self._fail(error.code)

    def create(self) -> None:
        try:
            self._handle = self._files.create(self._path)
        except DosError as error:
            self._fail(error.code)

    def close(self) -> None:
        if self._is_open():
            self._files.close(self._handle)
            self._handle = _CLOSED

    def seek(self, position: i64) -> None:
        if self._is_open():
            self._files.seek(self._handle, position, 0)

    def read(self, count: i64) -> bytes:
        """Gives what there is, and notes a failure if that is too little."""
        if not self._is_open():
            return b""
        data = self._files.read(self._handle, count & 0xFFFF)
        if len(data) != count & 0xFFFF:
            self._fail(READ_FAULT)
        return data

    def read_lines(self) -> list[bytes]:
        """The rest as text, in which only CR ends a line and Ctrl-Z ends the file."""
        text = self._files.read(self._handle, _WHOLE_FILE).partition(_END_OF_TEXT)[0]
        lines = text.replace(b"\r\n", b"\r").split(b"\r")
        return lines if lines[-1] else lines[:-1]

    def write(self, data: bytes) -> None:
        if self._is_open() and data and self._files.write(self._handle, data) != len(data):
            self._fail(WRITE_FAULT)

    def erase(self) -> None:
        try:
            self._files.delete(self._path)
        except DosError as error:
            self._fail(error.code)

    def _is_open(self) -> bool:
        if self._handle == _CLOSED:
            self._fail(NOT_OPEN)
        return self._handle != _CLOSED

    def _fail(self, code: int) -> None:
        self._game.image.set_word(at.IO_RESULT, code)
