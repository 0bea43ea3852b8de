"""The keyboard itself: scancodes in set 1, fake shifts, LEDs and key repeat.

It says which repeats are due but does not send them, so that a recording can hold each one.
Its buffer has no limit.

Reference: Andries Brouwer, Keyboard Scancodes.
"""

from typing import Final, final

from mypy_extensions import i64

from hw.clock import CLOCK_HZ, Clock
from hw.keys import BREAK_BIT, EXTENDED_PREFIX, GREY, MAKE_CODES, PAUSE_PREFIX
from hw.state import Stateful

SET_LEDS: Final = 0xED
ECHO: Final = 0xEE
SET_TYPEMATIC: Final = 0xF3
ENABLE: Final = 0xF4
DISABLE: Final = 0xF5
RESET: Final = 0xFF
ACKNOWLEDGE: Final = 0xFA
SELF_TEST_PASSED: Final = 0xAA
NUM_LOCK_LED: Final = 0x02
DEFAULT_TYPEMATIC: Final = 0x2B

_PAUSE_BYTES: Final = (PAUSE_PREFIX, 0x1D, 0x45, PAUSE_PREFIX, 0x9D, 0xC5)


@final
class Keyboard(Stateful):
    def __init__(self, clock: Clock) -> None:
        self._clock: Final = clock
        self.output: list[int] = []
        self.held: list[str] = []
        self.leds: i64 = 0
        self.repeat_delay: i64 = 0
        self.repeat_period: i64 = 0
        self._scanning = True
        self._command: i64 = 0
        self._repeating = ""
        self._next_repeat: i64 = 0
        self.set_typematic(DEFAULT_TYPEMATIC)

    def state_fields(self) -> str:
        return (
            "output held leds repeat_delay repeat_period _scanning _command _repeating _next_repeat"
        )

    def set_typematic(self, setting: i64) -> None:
        """Takes the argument of command F3h: delay in bits 6-5, rate in bits 4-0."""
        self.repeat_delay = round(CLOCK_HZ * int((setting >> 5 & 3) + 1) / 4)
        self.repeat_period = round(CLOCK_HZ * int((8 + (setting & 7)) << (setting >> 3 & 3)) / 240)

    def key_down(self, key: str) -> None:
        """Presses a key or, if it is held, repeats it."""
        if key == "pause":
            self._send(list(_PAUSE_BYTES))
            return
        if key not in self.held:
            self._send(self._fake_shifts(key, True))
            self.held.append(key)
            self._repeating = key
            self._next_repeat = self._clock.now + self.repeat_delay
        self._send(_scancode(key, 0))

    def key_up(self, key: str) -> None:
        if key in self.held:
            self.held.remove(key)
            self._send(_scancode(key, BREAK_BIT) + self._fake_shifts(key, False))
        if key == self._repeating:
            self._repeating = ""

    def take_repeats(self) -> list[str]:
        """The held key, once for each repeat that has come due since the last call."""
        repeats: list[str] = []
        while self._repeating and self._next_repeat <= self._clock.now:
            repeats.append(self._repeating)
            self._next_repeat += self.repeat_period
        return repeats

    def receive(self, byte: i64) -> None:
        """Takes a command, or its argument, from the controller."""
        command, self._command = self._command, 0
        self.output.append(ECHO if byte == ECHO and not command else ACKNOWLEDGE)
        if command == SET_LEDS:
            self.leds = byte & 7
        elif command == SET_TYPEMATIC:
            self.set_typematic(byte)
        elif byte == SET_LEDS or byte == SET_TYPEMATIC:
            self._command = byte
        elif byte == ENABLE or byte == DISABLE:
            self._scanning = byte == ENABLE
        elif byte == RESET:
            self.set_typematic(DEFAULT_TYPEMATIC)
            self.leds, self._scanning = 0, True
            self.output.append(SELF_TEST_PASSED)

    def _send(self, data: list[int]) -> None:
        if self._scanning:
            self.output.extend(data)

    def _fake_shifts(self, key: str, pressing: bool) -> list[int]:
        """Grey navigation keys undo Shift or NumLock, so that old BIOSes see no digit."""
        if MAKE_CODES[key] < MAKE_CODES["home"] or MAKE_CODES[key] > MAKE_CODES["delete"]:
            return []
        shifts = [shift for shift in ("shift", "rightshift") if shift in self.held]
        if self.leds & NUM_LOCK_LED:
            shifts = [] if shifts else ["shift"]
            pressing = not pressing
        data: list[int] = []
        for shift in shifts:
            data += [EXTENDED_PREFIX, MAKE_CODES[shift] | (BREAK_BIT if pressing else 0)]
        return data


def _scancode(key: str, break_bit: int) -> list[int]:
    code = MAKE_CODES[key]
    return [EXTENDED_PREFIX, code - GREY | break_bit] if code >= GREY else [code | break_bit]
