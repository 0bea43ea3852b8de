"""The base of every feature that is added to live play."""

from frontend.live.hooks import Hooks
from frontend.live.loop import LiveLoop


class Extension(Hooks):
    """Override the `Hooks` that are needed, and append an instance to `loop.extensions`."""

    def __init__(self, loop: LiveLoop) -> None:
        self.loop = loop
