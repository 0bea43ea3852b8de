"""The game's input: one key, one direction and a fire flag, renewed by each poll."""

from typing import Final, final

from mypy_extensions import i64

from dos.bios import data_area
from dos.kernel.native_cpu import NativeCpu
from dos.kernel.system import System
from engine.drivers.mouse_joystick import read_joystick, read_mouse
from engine.drivers.wait_rules import WaitRules
from engine.layout import keys, limits, tasks
from engine.layout import offsets as at
from engine.pascal.image import Image, upper
from engine.pascal.watchdog import ENDLESS_KEYS, Watchdog
from hw.state import Stateful

_CTRL_B: Final = 2
_CTRL_C: Final = 3
_NO_SCANCODE: Final = 0
# In the order of the bytes at MODIFIERS.
_MODIFIER_BITS: Final = [
    *(data_area.RIGHT_SHIFT, data_area.LEFT_SHIFT, data_area.EITHER_SHIFT),
    *(data_area.CTRL, data_area.ALT, data_area.NUM_LOCK),
]


@final
class Controls(Stateful):
    def __init__(
        self, image: Image, system: System, host: NativeCpu, pacing: WaitRules, watchdog: Watchdog
    ) -> None:
        self._watchdog: Final = watchdog
        self._image: Final = image
        self._bios: Final = system.bios
        self._machine: Final = system.machine
        self._host: Final = host
        self._pacing: Final = pacing
        self._scancode: i64 = _NO_SCANCODE

    def state_fields(self) -> str:
        return "_scancode"

    @property
    def key(self) -> i64:
        return self._image.byte(at.INPUT_KEY)

    @key.setter
    def key(self, value: i64) -> None:
        self._image.set_byte(at.INPUT_KEY, value)

    @property
    def letter(self) -> i64:
        return upper(self.key)

    @property
    def x(self) -> i64:
        return self._image.integer(at.INPUT_X)

    @property
    def y(self) -> i64:
        return self._image.integer(at.INPUT_Y)

    @property
    def firing(self) -> bool:
        """Shift with an arrow, or a button."""
        return self._image.flag(at.FIRING)

    @firing.setter
    def firing(self, value: bool) -> None:
        self._image.set_flag(at.FIRING, value)

    def is_moving(self) -> bool:
        return self._image.long(at.INPUT_X) != 0

    def set_direction(self, x: i64, y: i64) -> None:
        self._image.set_word(at.INPUT_X, x)
        self._image.set_word(at.INPUT_Y, y)

    def has_answered(self) -> bool:
        """Whether the last poll ends a window or a prompt."""
        return self.key == keys.ENTER or self.key == keys.ESCAPE or self.firing

    def poll(self) -> None:
        """A poll from a window, a prompt or the editor, which may wait first."""
        if self._pacing.waits_before_poll():
            self._host.wait()
        self.poll_now()

    def wait_for_key(self) -> i64:
        self.poll()
        while self.key == keys.NONE:
            self.poll()
        return self.key

    def poll_now(self) -> None:
        image = self._image
        if image.work.is_on:
            image.work.polls.now += 1
            image.work.add(tasks.POLL)
        self._pacing.note_poll()
        self.set_direction(0, 0)
        self.firing = False
        image.set_flag(at.JOYSTICK_MOVED, False)
        while self._scancode != _NO_SCANCODE or self._bios.has_key():
            self._watchdog.loop(ENDLESS_KEYS)
            self._buffer_key()
        self._take_buffered_key()
        if self.is_moving():
            self._sample_modifiers()
        elif image.flag(at.USING_JOYSTICK):
            read_joystick(image, self._machine)
        elif image.flag(at.USING_MOUSE):
            read_mouse(image, self._machine)
        if self.is_moving():
            image.set_long(at.LAST_INPUT_X, image.long(at.INPUT_X))

    def read_character(self) -> i64:
        """Waits for a key, like Pascal's ReadKey: one with no character gives 0, then its code."""
        if self._scancode != _NO_SCANCODE:
            character, self._scancode = self._scancode, _NO_SCANCODE
            return character
        while not self._bios.has_key():
            self._host.wait()
        key = self._bios.take_key()
        if key & 0xFF == 0:
            self._scancode = key >> 8
        return key & 0xFF if key else _CTRL_C

    def _buffer_key(self) -> None:
        self._image.work.add(tasks.KEY)
        key = self.read_character()
        self.key = key
        # Ctrl-A and Ctrl-B are taken for prefixes too, and stop the game until the next key.
        if key <= _CTRL_B:
            key = self.read_character() | keys.EXTENDED
        waiting = self._image.text(at.KEY_BUFFER)
        self._image.set_text(at.KEY_BUFFER, limits.LONG_TEXT, waiting + b"%c" % key)

    def _take_buffered_key(self) -> None:
        """Quirk 101: uses the first key, and of the rest keeps only the last but one."""
        image = self._image
        waiting = image.byte(at.KEY_BUFFER)
        key = image.byte(at.KEY_BUFFER + 1) if waiting else keys.NONE
        self.key = key
        if waiting > 1:
            image.set_byte(at.KEY_BUFFER + 1, image.byte(at.KEY_BUFFER + waiting - 1))
        image.set_flag(at.KEY_BUFFER, waiting > 1)
        if key == keys.UP or key == ord("8"):
            self.set_direction(0, -1)
        elif key == keys.DOWN or key == ord("2"):
            self.set_direction(0, 1)
        elif key == keys.LEFT or key == ord("4"):
            self.set_direction(-1, 0)
        elif key == keys.RIGHT or key == ord("6"):
            self.set_direction(1, 0)

    def _sample_modifiers(self) -> None:
        # Quirk 102: Shift counts as it is now, not as it was when the arrow was pressed.
        flags = self._bios.shift_flags()
        for place, bits in enumerate(_MODIFIER_BITS):
            self._image.set_flag(at.MODIFIERS + place, flags & bits != 0)
        self.firing = flags & data_area.EITHER_SHIFT != 0
