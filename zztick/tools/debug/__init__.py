"""The timing debugger, without its window. `docs/debugger.md` describes both."""

from zztick.tools.debug.debugger import Debugger, Hit

__all__ = ["Debugger", "Hit"]
