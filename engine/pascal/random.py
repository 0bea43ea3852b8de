"""Turbo Pascal's random number generator. The whole game draws from this one stream."""

from typing import Final, final

from mypy_extensions import i64

from engine.layout import offsets as at
from engine.layout import tasks
from engine.pascal.image import Image

_MULTIPLIER: Final = 134775813


@final
class Random:
    def __init__(self, image: Image) -> None:
        self._image: Final = image

    def below(self, limit: i64) -> i64:
        self._image.work.add(tasks.RANDOM_NUMBER)
        state = self._image.long(at.RAND_SEED) * _MULTIPLIER + 1 & 0xFFFFFFFF
        self._image.set_long(at.RAND_SEED, state)
        return (state >> 16) % limit

    def sign(self) -> i64:
        return self.below(2) * 2 - 1

    def direction(self) -> tuple[i64, i64]:
        """Quirk 21: east and west get a third each, north and south a sixth."""
        self._image.work.add(tasks.RANDOM_STEP)
        x = self.below(3) - 1
        return x, 0 if x else self.sign()
