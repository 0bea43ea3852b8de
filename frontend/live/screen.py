"""What the window and the terminal have in common."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

from frontend.live.canvas import Canvas
from frontend.live.extension import Extension

if TYPE_CHECKING:
    from frontend.live.loop import LiveLoop


class Screen(Protocol):
    def extensions(self, player: "LiveLoop") -> list[Extension]:
        """The features that only this kind of screen has."""

    def show(self, canvas: Canvas) -> None: ...

    def wait(self, seconds: float, player: "LiveLoop") -> None:
        """Sleeps for up to this long, and gives the player all input that has arrived."""

    def suspended(self) -> AbstractContextManager[None]:
        """Lends the terminal to another program, such as a text editor."""
