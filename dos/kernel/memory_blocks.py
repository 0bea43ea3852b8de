"""DOS's allocation of memory, in paragraphs. The chain of blocks is not kept in memory.

Reference: Ralf Brown's Interrupt List, INT 21h functions 48h to 4Ah.
"""

from typing import Final

from dos.kernel.handles import DosError
from dos.kernel.system import PSP_SEGMENT
from hw.ram import CONVENTIONAL_END
from hw.state import Stateful

ENVIRONMENT_SEGMENT: Final = 0x00F0
NOT_ENOUGH_MEMORY: Final = 8
INVALID_BLOCK: Final = 9

_TOP: Final = CONVENTIONAL_END >> 4
_HEADER: Final = 1


class MemoryBlocks(Stateful):
    def __init__(self) -> None:
        """A program starts out with its environment and all the rest."""
        self._starts = [ENVIRONMENT_SEGMENT, PSP_SEGMENT]
        self._ends = [PSP_SEGMENT - _HEADER, _TOP]
        self.most = 0
        """What the last request that was refused could have had."""

    def state_fields(self) -> str:
        return "_starts _ends"

    def allocate(self, size: int) -> int:
        """Takes the first gap that is large enough."""
        starts = [ENVIRONMENT_SEGMENT, *(end + _HEADER for end in self._ends)]
        rooms = [self._end_before(place) - start for place, start in enumerate(starts)]
        for place, room in enumerate(rooms):
            if room >= size:
                self._starts.insert(place, starts[place])
                self._ends.insert(place, starts[place] + size)
                return starts[place]
        raise self._refuse(max(0, *rooms))

    def free(self, segment: int) -> None:
        place = self._place_of(segment)
        del self._starts[place], self._ends[place]

    def resize(self, segment: int, size: int) -> None:
        place = self._place_of(segment)
        room = self._end_before(place + 1) - segment
        if size > room:
            raise self._refuse(room)
        self._ends[place] = segment + size

    def _refuse(self, most: int) -> DosError:
        self.most = most
        return DosError(NOT_ENOUGH_MEMORY)

    def _end_before(self, place: int) -> int:
        return self._starts[place] - _HEADER if place < len(self._starts) else _TOP

    def _place_of(self, segment: int) -> int:
        if segment not in self._starts:
            raise DosError(INVALID_BLOCK)
        return self._starts.index(segment)
