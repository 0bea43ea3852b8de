"""The I/O bus. Each device lists its ports; the bus only routes."""

from typing import Final, final

from mypy_extensions import i64

from hw.state import Stateful

OPEN_BUS: Final = 0xFF
# ISA cards decode ten address lines.
PORT_MASK: Final = 0x3FF


class Device(Stateful):
    def ports(self) -> list[int]:
        return []

    def read(self, port: i64) -> i64:
        return OPEN_BUS

    def write(self, port: i64, value: i64) -> None:
        pass


@final
class Bus:
    def __init__(self, devices: list[Device]) -> None:
        self._routes: Final = [Device()] * (PORT_MASK + 1)
        for device in devices:
            for port in device.ports():
                self._routes[port] = device

    def read(self, port: i64) -> i64:
        return self._routes[port & PORT_MASK].read(port & PORT_MASK)

    def write(self, port: i64, value: i64) -> None:
        self._routes[port & PORT_MASK].write(port & PORT_MASK, value)
