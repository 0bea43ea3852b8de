"""ZZT 3.2 on an emulated PC. Start with `open_world`."""

from importlib import import_module
from typing import TYPE_CHECKING, Final

from zztick.errors import GameCrash, InputError
from zztick.game import Game
from zztick.opening import open_world
from zztick.snapshot import Snapshot
from zztick.stats import StatInfo
from zztick.tape import Tape

if TYPE_CHECKING:
    from zztick.compare.lockstep import compare_cores
    from zztick.debug.debugger import Debugger
    from zztick.timing.cycles import check_cycles
    from zztick.timing.lag import measure_lag
    from zztick.timing.speeds import measure_speeds
    from zztick.timing.sweep import sweep_phases
    from zztick.timing.why import explain_turn
    from zztick.trace.events import trace_events

__all__ = [
    "Debugger",
    "Game",
    "GameCrash",
    "InputError",
    "Snapshot",
    "StatInfo",
    "Tape",
    "check_cycles",
    "compare_cores",
    "explain_turn",
    "measure_lag",
    "measure_speeds",
    "open_world",
    "sweep_phases",
    "trace_events",
]

# The tools load when first asked for, so that a plain run starts fast.
_TOOL_MODULES: Final = {
    "Debugger": "debug.debugger",
    "check_cycles": "timing.cycles",
    "compare_cores": "compare.lockstep",
    "explain_turn": "timing.why",
    "measure_lag": "timing.lag",
    "measure_speeds": "timing.speeds",
    "sweep_phases": "timing.sweep",
    "trace_events": "trace.events",
}


def __getattr__(name: str) -> object:
    if name not in _TOOL_MODULES:
        raise AttributeError(f"module 'zztick' has no attribute {name!r}")
    return getattr(import_module(f"zztick.{_TOOL_MODULES[name]}"), name)
