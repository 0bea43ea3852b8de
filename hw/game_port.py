"""The game port with one two-button stick.

An axis bit stays high for a number of reads, not a length of time, because the ideal processor
takes no time to poll it.

Reference: IBM's Technical Reference for the Game Control Adapter, for the bits of port 201h.
"""

from typing import Final, final

from mypy_extensions import i64

from hw.bus import Device

GAME_PORT: Final = 0x201
X_TIMER: Final = 0x01
Y_TIMER: Final = 0x02
BUTTON_SHIFT: Final = 4
STICK_BUTTONS: Final = 0x30
_NO_BUTTONS: Final = 0xF0

CENTRE_READS: Final = 24
DEFLECTION_READS: Final = 16


@final
class GamePort(Device):
    def __init__(self) -> None:
        self.connected = False
        self.x: i64 = 0
        """-1 left, 0 centred or 1 right."""
        self.y: i64 = 0
        self.buttons: i64 = 0
        self._x_reads: i64 = 0
        self._y_reads: i64 = 0

    def state_fields(self) -> str:
        return "connected x y buttons _x_reads _y_reads"

    def ports(self) -> list[int]:
        return [GAME_PORT]

    def read(self, port: i64) -> i64:
        value: i64 = _NO_BUTTONS
        if self.connected:
            value &= ~(self.buttons << BUTTON_SHIFT)
        if self._x_reads:
            self._x_reads -= 1
            value |= X_TIMER
        if self._y_reads:
            self._y_reads -= 1
            value |= Y_TIMER
        return value

    def write(self, port: i64, value: i64) -> None:
        if self.connected:
            self._x_reads = CENTRE_READS + self.x * DEFLECTION_READS
            self._y_reads = CENTRE_READS + self.y * DEFLECTION_READS
