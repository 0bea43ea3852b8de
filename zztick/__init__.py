"""ZZT 3.2 on an emulated PC. Start with `open_world`."""

from zztick.errors import GameCrash, InputError
from zztick.game import Game
from zztick.opening import open_world
from zztick.snapshot import Snapshot
from zztick.stats import StatInfo
from zztick.tape import Tape

__all__ = ["Game", "GameCrash", "InputError", "Snapshot", "StatInfo", "Tape", "open_world"]
