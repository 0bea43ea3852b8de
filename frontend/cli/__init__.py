"""The command line: it parses options, opens a game and hands it to a tool or a display."""

# An editable install of release 0.1.0 has a script that calls frontend.cli:main.
from frontend.cli.main import main

__all__ = ["main"]
