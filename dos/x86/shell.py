"""Runs batch files, as COMMAND.COM does. There is no prompt: the run ends with the batch file.

The shell is a tiny program that calls INT 2Eh over and over. Each call does lines until one starts
a program, so the machine can be saved anywhere in a batch file. The lines are not echoed.

Reference: the MS-DOS 5 User's Guide, on batch programs.
"""

import re
from contextlib import suppress
from typing import Final

from dos.bios.faults import KeyNeeded, ProgramExit, Unsupported
from dos.kernel import batch_lines
from dos.kernel.batch_lines import PROGRAM_SUFFIXES, Command, words_of
from dos.kernel.errors import INVALID_FORMAT, NOT_ENOUGH_MEMORY, DosError
from dos.kernel.folders import SEPARATOR, join_name, split_name
from dos.kernel.system import System
from dos.x86.console_calls import ConsoleCalls
from dos.x86.program_calls import ProgramCalls
from hw.state import Stateful

SHELL_VECTOR: Final = 0x2E
SHELL_PROGRAM: Final = b"".join(
    [
        b"\xbc\x00\x04",  # mov sp, 400h
        b"\xbb\x40\x00",  # mov bx, 40h
        b"\xb4\x4a",  # mov ah, 4Ah
        b"\xcd\x21",  # int 21h: gives back all other memory
        b"\xf9",  # again: stc
        b"\xcd\x2e",  # int 2Eh: clears the carry if it ran a program
        b"\x73\xfb",  # jnc again
        b"\xf4",  # hlt
        b"\xeb\xf8",  # jmp again
    ]
)

_LINES_A_CALL: Final = 50
"""After so many lines with no program the shell waits, so that time passes in an endless loop."""
_DEEPEST_CALL: Final = 32
_MOST_VARIABLES: Final = 100
_IGNORED: Final = ("", "REM", "BREAK", "PROMPT", "VERIFY", "C:", "TITLE")
_CONDITION: Final = re.compile(
    r"(?i)\s*(not\s+)?(?:errorlevel[\s=]+([0-9]{1,3})|exist\s+(\S+)|(\S*?)\s*==\s*(\S+))\s+(.*)"
)
_REFUSALS: Final = {
    NOT_ENOUGH_MEMORY: "Program too big to fit in memory",
    INVALID_FORMAT: "Error in EXE file",
}


class Shell(Stateful):
    def __init__(self, system: System, programs: ProgramCalls, console: ConsoleCalls) -> None:
        self._system = system
        self._programs = programs
        self._console = console
        self._batches: list[str] = []
        self._next_lines: list[int] = []
        self._arguments: list[list[str]] = []
        self._variables = {"PATH": "C:\\"}
        self._is_paused = False
        self.missing = ""
        """The first command that was not found since a program last ran."""

    def state_fields(self) -> str:
        return "_batches _next_lines _arguments _variables _is_paused missing"

    def begin(self, name: str, tail: str) -> None:
        """Goes on with that batch file, and then with the one that is running, if any."""
        if len(self._batches) == _DEEPEST_CALL:
            raise Unsupported(f"batch files that call each other over {_DEEPEST_CALL} deep")
        self._batches.append(name)
        self._next_lines.append(0)
        self._arguments.append([name, *words_of(tail)])

    def call(self) -> None:
        for _ in range(_LINES_A_CALL):
            self._console.output = ""
            if self._is_paused:
                if not self._system.bios.has_key():
                    raise KeyNeeded
                self._system.bios.take_key()
                self._is_paused = False
            if not self._batches:
                if self.missing:
                    raise Unsupported(f"{self.missing[:40]}, a command of its batch file")
                raise ProgramExit(self._programs.last_status & 0xFF)
            self._do_next_line()

    def _lines(self) -> list[str]:
        return batch_lines.lines_of(self._system.drive.files.get(self._batches[-1], b""))

    def _do_next_line(self) -> None:
        lines, number = self._lines(), self._next_lines[-1]
        self._next_lines[-1] += 1
        if number >= len(lines):
            self._end_batch()
        elif not lines[number].startswith(":"):
            self._do(batch_lines.expanded(lines[number], self._arguments[-1], self._variables))

    def _end_batch(self) -> None:
        del self._batches[-1], self._next_lines[-1], self._arguments[-1]

    def _do(self, line: str, is_called: bool = False) -> None:
        command = batch_lines.parse(line)
        rest = line.lstrip("@ \t")[len(command.word) :]
        if command.word == "IF":
            self._do_if(rest)
        elif command.word in ("CALL", "LH", "LOADHIGH", "LOADFIX"):
            self._do(rest, command.word == "CALL")
        elif command.word not in _IGNORED:
            if "<" in line or "|" in line:
                raise Unsupported("< or | in a batch file")
            try:
                self._console.redirect(command.output, command.appends)
                if not (self._do_control(command) or self._do_file_command(command)):
                    self._start(command, is_called)
            except DosError as error:
                self._say(_REFUSALS.get(error.code, f"{command.word}: file or folder not found"))

    def _do_if(self, tail: str) -> None:
        if not (found := _CONDITION.match(tail)):
            self._say("Syntax error")
            return
        is_negated, level, path, left, right, line = found.groups()
        if level:
            holds = self._programs.last_status & 0xFF >= int(level)
        else:
            holds = self._exists(path) if path else left == right
        if holds != bool(is_negated):
            self._do(line)

    def _do_control(self, command: Command) -> bool:
        tail = command.tail
        match command.word:
            case "ECHO":
                if tail.strip().upper() not in ("ON", "OFF", ""):
                    self._say(tail[1:])
            case "CLS":
                self._system.video.scroll(0, 0x07, 0, 0xFFFF)
                self._system.video.move_cursor(0, 0)
            case "PAUSE":
                self._say("Press any key to continue . . .")
                self._is_paused = True
            case "GOTO":
                labels = [_label(line) if line[:1] == ":" else None for line in self._lines()]
                # With no such label, the batch file ends.
                self._next_lines[-1] = [*labels, _label(tail)].index(_label(tail))
            case "SHIFT":
                self._arguments[-1] = self._arguments[-1][1:]
            case "SET":
                self._set(*tail.lstrip().partition("=")[::2])
            case "PATH":
                self._set("PATH", tail.strip(" =").upper())
            case "EXIT":
                self._batches, self._next_lines, self._arguments = [], [], []
            case _:
                return False
        return True

    def _do_file_command(self, command: Command) -> bool:
        files, folders = self._system.files, self._system.folders
        paths = [word for word in words_of(command.tail) if not word.startswith("/")]
        first, second = [*paths, "", ""][:2]
        match command.word:
            case "CD" | "CHDIR":
                folders.enter(first)
            case "MD" | "MKDIR":
                folders.make(first)
            case "RD" | "RMDIR":
                folders.remove(first)
            case "DEL" | "ERASE":
                for path in self._matching(first):
                    files.delete(path)
            case "REN" | "RENAME":
                folder = split_name(folders.name_of(first))[0]
                files.rename(first, SEPARATOR + join_name(folder, second))
            case "TYPE":
                self._console.write(self._read(first).partition(b"\x1a")[0])
            case "COPY":
                for path in self._matching(first):
                    self._copy(path, folders.name_of(second))
            case _:
                return False
        return True

    def _copy(self, path: str, target: str) -> None:
        files, data = self._system.files, self._read(path)
        if self._system.folders.exists(target):
            target = join_name(target, split_name(path)[1])
        handle = files.create(SEPARATOR + target)
        files.write(handle, data)
        files.close(handle)

    def _start(self, command: Command, is_called: bool) -> None:
        name = self._find(command.word)
        if not name:
            self.missing = self.missing or command.word
            self._say("Bad command or file name")
        elif name.endswith(".BAT"):
            if not is_called:
                self._end_batch()
            self.begin(name, command.tail)
        else:
            self.missing = ""
            variables = "".join(f"{name}={value}\0" for name, value in self._variables.items())
            tail = command.tail if command.tail[:1] in " \t" else f" {command.tail}"
            self._programs.run(name, tail.encode("latin-1"), variables.encode("latin-1"))

    def _find(self, word: str) -> str:
        suffixes = ("",) if word.endswith(PROGRAM_SUFFIXES) else PROGRAM_SUFFIXES
        path = [each.rstrip(SEPARATOR) for each in self._variables.get("PATH", "").split(";")]
        for start in ["", *(each + SEPARATOR for each in path if each)]:
            for suffix in suffixes:
                with suppress(DosError):
                    return self._system.files.existing_name(start + word + suffix)
        return ""

    def _set(self, name: str, value: str) -> None:
        self._variables.pop(name.upper(), None)
        if name and value and len(self._variables) < _MOST_VARIABLES:
            self._variables[name.upper()] = value

    def _matching(self, pattern: str) -> list[str]:
        whole = self._system.folders.name_of(pattern)
        names = self._system.folders.search(whole, with_folders=False)
        return [SEPARATOR + join_name(split_name(whole)[0], name) for name in names]

    def _exists(self, path: str) -> bool:
        """NUL is in every folder, which is how a batch file asks whether one exists."""
        with suppress(DosError):
            is_null = split_name(self._system.folders.name_of(path))[1] == "NUL"
            return is_null or bool(self._matching(path))
        return False

    def _read(self, path: str) -> bytes:
        return self._system.drive.files[self._system.files.existing_name(path)]

    def _say(self, text: str) -> None:
        self._console.write(text.encode("latin-1") + b"\r\n")


def _label(text: str) -> str:
    """Only its first eight characters count."""
    return "".join(words_of(text.strip().removeprefix(":"))[:1])[:8].upper()
