"""The 8042 keyboard controller: data and status ports, the command byte and IRQ1.

Bytes cross the wire in no time, and always arrive translated to set 1. The output port (A20,
reset) and the auxiliary device are left out.

Reference: IBM's PC AT Technical Reference, and Andries Brouwer, Keyboard Scancodes.
"""

from typing import Final, final

from mypy_extensions import i64

from hw.bus import Device
from hw.keyboard import Keyboard

DATA_PORT: Final = 0x60
STATUS_PORT: Final = 0x64

OUTPUT_FULL: Final = 0x01
SYSTEM_FLAG: Final = 0x04
LAST_WAS_COMMAND: Final = 0x08
UNLOCKED: Final = 0x10

IRQ_ENABLED: Final = 0x01
KEYBOARD_DISABLED: Final = 0x10
TRANSLATE: Final = 0x40

READ_COMMAND_BYTE: Final = 0x20
WRITE_COMMAND_BYTE: Final = 0x60
SELF_TEST: Final = 0xAA
DISABLE_KEYBOARD: Final = 0xAD
ENABLE_KEYBOARD: Final = 0xAE
SELF_TEST_PASSED: Final = 0x55


@final
class KeyboardController(Device):
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard: Final = keyboard
        self.command_byte: i64 = IRQ_ENABLED | SYSTEM_FLAG | TRANSLATE
        self._data: i64 = 0
        self._full = False
        self._last_was_command = False
        self._awaits_command_byte = False

    def state_fields(self) -> str:
        return "command_byte _data _full _last_was_command _awaits_command_byte"

    def ports(self) -> list[int]:
        return [DATA_PORT, STATUS_PORT]

    def irq_level(self) -> bool:
        return self._full and self.command_byte & IRQ_ENABLED != 0

    def accept_byte(self) -> None:
        """Takes the keyboard's next byte, if there is one and room for it."""
        if self._keyboard.output and not self._full and not self.command_byte & KEYBOARD_DISABLED:
            self._present(self._keyboard.output.pop(0))

    def read(self, port: i64) -> i64:
        if port == DATA_PORT:
            self._full = False
            return self._data
        return (
            UNLOCKED
            | self.command_byte & SYSTEM_FLAG
            | (OUTPUT_FULL if self._full else 0)
            | (LAST_WAS_COMMAND if self._last_was_command else 0)
        )

    def write(self, port: i64, value: i64) -> None:
        self._last_was_command = port == STATUS_PORT
        if self._last_was_command:
            self._obey(value)
        elif self._awaits_command_byte:
            self._awaits_command_byte = False
            self.command_byte = value
        else:
            self._keyboard.receive(value)

    def _obey(self, command: i64) -> None:
        self._awaits_command_byte = command == WRITE_COMMAND_BYTE
        if command == READ_COMMAND_BYTE:
            self._present(self.command_byte)
        elif command == SELF_TEST:
            self._present(SELF_TEST_PASSED)
        elif command == DISABLE_KEYBOARD:
            self.command_byte |= KEYBOARD_DISABLED
        elif command == ENABLE_KEYBOARD:
            self.command_byte &= ~KEYBOARD_DISABLED

    def _present(self, byte: i64) -> None:
        self._data = byte
        self._full = True
