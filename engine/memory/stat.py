"""A view of one ParamRecord. It stays on its slot when the stats are renumbered."""

from typing import Final, final

from mypy_extensions import i64

from engine.layout import offsets as at
from engine.pascal.image import Image


@final
class Stat:
    def __init__(self, image: Image, index: i64) -> None:
        self._image: Final = image
        self.index: Final[i64] = index
        self.offset: Final[i64] = at.BOARD_PARAMS + index * at.STAT_BYTES & 0xFFFF

    def record(self) -> bytes:
        return self._image.block(self.offset, at.STAT_BYTES)

    def set_record(self, record: bytes) -> None:
        self._image.set_block(self.offset, record)

    def is_moving(self) -> bool:
        return self.step_x != 0 or self.step_y != 0

    def set_step(self, x: i64, y: i64) -> None:
        self.step_x = x
        self.step_y = y

    @property
    def x(self) -> i64:
        return self._image.byte(self.offset + at.STAT_X)

    @x.setter
    def x(self, value: i64) -> None:
        self._image.set_byte(self.offset + at.STAT_X, value)

    @property
    def y(self) -> i64:
        return self._image.byte(self.offset + at.STAT_Y)

    @y.setter
    def y(self, value: i64) -> None:
        self._image.set_byte(self.offset + at.STAT_Y, value)

    @property
    def step_x(self) -> i64:
        return self._image.integer(self.offset + at.STAT_STEP_X)

    @step_x.setter
    def step_x(self, value: i64) -> None:
        self._image.set_word(self.offset + at.STAT_STEP_X, value)

    @property
    def step_y(self) -> i64:
        return self._image.integer(self.offset + at.STAT_STEP_Y)

    @step_y.setter
    def step_y(self, value: i64) -> None:
        self._image.set_word(self.offset + at.STAT_STEP_Y, value)

    @property
    def cycle(self) -> i64:
        return self._image.integer(self.offset + at.STAT_CYCLE)

    @cycle.setter
    def cycle(self, value: i64) -> None:
        self._image.set_word(self.offset + at.STAT_CYCLE, value)

    @property
    def param1(self) -> i64:
        return self._image.byte(self.offset + at.STAT_PARAM1)

    @param1.setter
    def param1(self, value: i64) -> None:
        self._image.set_byte(self.offset + at.STAT_PARAM1, value)

    @property
    def param2(self) -> i64:
        return self._image.byte(self.offset + at.STAT_PARAM2)

    @param2.setter
    def param2(self, value: i64) -> None:
        self._image.set_byte(self.offset + at.STAT_PARAM2, value)

    @property
    def param3(self) -> i64:
        return self._image.byte(self.offset + at.STAT_PARAM3)

    @param3.setter
    def param3(self, value: i64) -> None:
        self._image.set_byte(self.offset + at.STAT_PARAM3, value)

    @property
    def follower(self) -> i64:
        return self._image.integer(self.offset + at.STAT_FOLLOWER)

    @follower.setter
    def follower(self, value: i64) -> None:
        self._image.set_word(self.offset + at.STAT_FOLLOWER, value)

    @property
    def leader(self) -> i64:
        return self._image.integer(self.offset + at.STAT_LEADER)

    @leader.setter
    def leader(self, value: i64) -> None:
        self._image.set_word(self.offset + at.STAT_LEADER, value)

    @property
    def under(self) -> i64:
        """UnderType and UnderColor, as one tile."""
        return self._image.word(self.offset + at.STAT_UNDER_TYPE)

    @under.setter
    def under(self, value: i64) -> None:
        self._image.set_word(self.offset + at.STAT_UNDER_TYPE, value)

    @property
    def code(self) -> i64:
        return self._image.long(self.offset + at.STAT_CODE)

    @code.setter
    def code(self, value: i64) -> None:
        self._image.set_long(self.offset + at.STAT_CODE, value)

    @property
    def instruction_ptr(self) -> i64:
        return self._image.integer(self.offset + at.STAT_INSTRUCTION_PTR)

    @instruction_ptr.setter
    def instruction_ptr(self, value: i64) -> None:
        self._image.set_word(self.offset + at.STAT_INSTRUCTION_PTR, value)

    @property
    def length(self) -> i64:
        return self._image.integer(self.offset + at.STAT_LENGTH)

    @length.setter
    def length(self, value: i64) -> None:
        self._image.set_word(self.offset + at.STAT_LENGTH, value)
