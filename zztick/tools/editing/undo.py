"""The states that a world has been through, as copies of the memory that holds it."""

from typing import Final, NamedTuple

from hw.ram import CONVENTIONAL_END
from zztick.inspect.game_state import DATA_START

_PAGE_BYTES: Final = 2048
# The data segment and the heap. Copying them whole is what makes undoing exact.
_PAGE_STARTS: Final = range(DATA_START, CONVENTIONAL_END, _PAGE_BYTES)

Place = tuple[int, int]


class Step(NamedTuple):
    pages: list[bytes]
    """One that has not changed is shared with the step before."""
    world: int
    """Tells apart the worlds that were opened one after another."""
    cursor_before: Place
    cursor_after: Place

    def write_to(self, ram: bytearray) -> None:
        ram[DATA_START:CONVENTIONAL_END] = b"".join(self.pages)


class Steps:
    def __init__(self, ram: bytearray) -> None:
        self._ram = ram
        self.past: list[Step] = []
        """The last is the present."""
        self.undone: list[Step] = []

    def add(self, world: int, cursor_before: Place, cursor_after: Place) -> None:
        pages = [
            bytes(self._ram[start : min(start + _PAGE_BYTES, CONVENTIONAL_END)])
            for start in _PAGE_STARTS
        ]
        if self.past:
            pairs = zip(self.past[-1].pages, pages, strict=True)
            pages = [old if old == new else new for old, new in pairs]
        self.past.append(Step(pages, world, cursor_before, cursor_after))
        self.undone.clear()

    def back(self) -> Place | None:
        """Returns where the cursor belongs, or None if there is nothing to undo."""
        if len(self.past) < 2:
            return None
        self.undone.append(self.past.pop())
        return self.undone[-1].cursor_before

    def forward(self) -> Place | None:
        if not self.undone:
            return None
        self.past.append(self.undone.pop())
        return self.past[-1].cursor_after
