"""The command line on a bare pseudo-terminal, for tests that send raw bytes, signals or limits."""

import os
import re
import select
import subprocess
import time
from contextlib import suppress

from tests.support.programs import PATIENCE_SECONDS, command, environment

_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_PIECE = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]|\x1b[()].|[^\x1b]")


class PseudoTerminal:
    """Use it in a `with`. It follows cursor moves, which is all that zztick draws with."""

    def __init__(self, folder, *arguments, program=None, before_start=None):
        import fcntl
        import termios

        self._terminal, their_end = os.openpty()
        termios.tcsetwinsize(their_end, (25, 80))

        def start():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            if before_start:
                before_start()

        settings = environment(folder, TERM="xterm-256color", TMPDIR=str(folder))
        settings["PYTHONDONTWRITEBYTECODE"] = "1"  # A limit on file size would cut it short.
        if program:
            del settings["PYTHONPATH"]
        self.process = subprocess.Popen(
            [program, *arguments] if program else command(*arguments),
            cwd=folder,
            env=settings,
            stdin=their_end,
            stdout=their_end,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=start,
        )
        os.close(their_end)
        self._output = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()
        self.hang_up()

    def hang_up(self):
        if self._terminal is not None:
            os.close(self._terminal)
        self._terminal = None

    def send(self, data):
        os.write(self._terminal, data)

    def read(self, seconds):
        """Takes what comes in that time."""
        end = time.monotonic() + seconds
        with suppress(OSError):
            while select.select([self._terminal], [], [], max(end - time.monotonic(), 0))[0]:
                if not (data := os.read(self._terminal, 1 << 16)):
                    break
                self._output += data
                # blessed ends each question to a terminal by asking where the cursor is.
                self.send(b"\x1b[1;1R" * data.count(b"\x1b[6n"))

    def text(self):
        cells, row, column = [[" "] * 81 for _ in range(26)], 0, 0
        for piece in _PIECE.findall(self._output.decode(errors="ignore")):
            if move := _MOVE.fullmatch(piece):
                row, column = int(move[1]) - 1, int(move[2]) - 1
            elif len(piece) == 1:
                cells[row][min(column, 80)] = piece
                column += 1
        return "\n".join(map("".join, cells))

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert self.process.poll() is None, self.process.stderr.read().decode()
            assert time.monotonic() < deadline, f"gave up waiting\n{self.text()}"
            self.read(0.03)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text())

    def answer(self, keys, text):
        self.send(keys)
        self.wait_for(text)

    def wait_for_exit(self):
        """The exit status, and what went to standard error."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._terminal and self.process.poll() is None and time.monotonic() < deadline:
            self.read(0.03)
        errors = self.process.communicate(timeout=PATIENCE_SECONDS)[1]
        return self.process.returncode, errors.decode()

    def quit(self):
        self.send(b"\x11")
        return self.wait_for_exit()
