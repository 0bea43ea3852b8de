"""A real terminal for tests. Import the `terminal` fixture."""

import shlex
import shutil
import subprocess
import tempfile

import pytest

from tests.support.programs import Watched, command, environment


class Terminal(Watched):
    """A shell in a tmux server of its own."""

    def __init__(self, folder, socket):
        self.folder = folder
        self.socket = socket

    def tmux(self, *arguments):
        words = ["tmux", "-u", "-f", "/dev/null", "-S", self.socket, *map(str, arguments)]
        settings = {"env": environment(self.folder), "cwd": self.folder, "encoding": "utf-8"}
        return subprocess.run(words, capture_output=True, check=True, **settings).stdout

    def open(self, *arguments):
        """Runs `zztick ARGUMENTS`. Afterwards the shell prints `status=N`."""
        self.type(shlex.join(command(*arguments)) + "; echo status=$?")
        self.press("Enter")

    def lines(self):
        return self.tmux("capture-pane", "-p", "-N").splitlines()

    def press(self, *keys):
        """Keys by tmux's names: `p`, `Enter`, `S-Left`, `C-q`."""
        self.tmux("send-keys", *keys)

    def type(self, text):
        self.tmux("send-keys", "-l", text)

    def variable(self, name):
        return self.tmux("display-message", "-p", f"#{{{name}}}").strip()


@pytest.fixture
def terminal(tmp_path):
    if not shutil.which("tmux"):
        pytest.skip("needs tmux")
    # A socket's path must be shorter than most of pytest's folders.
    with tempfile.TemporaryDirectory() as short_folder:
        terminal = Terminal(tmp_path, f"{short_folder}/socket")
        terminal.tmux("new-session", "-d", "-x", 80, "-y", 25, "sh")
        yield terminal
        terminal.tmux("kill-server")
