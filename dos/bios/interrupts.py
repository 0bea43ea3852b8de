"""The BIOS's clock and keyboard: the work of INT 08h, 09h, 16h and 1Ah, and DOS's time of day.

All state is in the BIOS data area. Ctrl-Break, Print Screen and the Pause key do nothing.

Reference: Ralf Brown's Interrupt List; for the time of day, MSCLOCK.ASM of MS-DOS 4.0.
"""

from typing import Final, final

from mypy_extensions import i64

from dos.bios import data_area as data
from dos.bios.keymap import NO_KEY, enhanced, keypad_character, translate
from hw import keyboard_controller, pic
from hw.keyboard import ACKNOWLEDGE, SET_LEDS
from hw.keys import BREAK_BIT, EXTENDED_PREFIX, MAKE_CODES, PAUSE_PREFIX
from hw.machine import Machine
from hw.ram import CONVENTIONAL_END, read_long, read_word, write_long, write_word

TICKS_PER_DAY: Final = 1_573_040
HUNDREDTHS_PER_MINUTE: Final = 6000

_DOS_HUNDREDTHS: Final = 327680
_DOS_TICKS: Final = 59659
_AFTER_PAUSE_PREFIX: Final = 0x01
_AFTER_EXTENDED_PREFIX: Final = 0x02
_PREFIX_BITS: Final = _AFTER_PAUSE_PREFIX | _AFTER_EXTENDED_PREFIX
_ENHANCED_KEYBOARD: Final = 0x10
_LAST_OLD_SCANCODE: Final = 0x84
_RING_KEYS: Final = 15
_MODEL_AT: Final = 0xFC
_LED_SHIFT: Final = 4
_COLOUR_80_AND_PRINTER: Final = 0x4020
_HELD_FLAGS: Final = {
    MAKE_CODES["rightshift"]: data.RIGHT_SHIFT,
    MAKE_CODES["shift"]: data.LEFT_SHIFT,
    MAKE_CODES["ctrl"]: data.CTRL,
    MAKE_CODES["alt"]: data.ALT,
}
_LOCK_FLAGS: Final = {
    MAKE_CODES["scrolllock"]: data.SCROLL_LOCK,
    MAKE_CODES["numlock"]: data.NUM_LOCK,
    MAKE_CODES["capslock"]: data.CAPS_LOCK,
}


@final
class Bios:
    def __init__(self, machine: Machine) -> None:
        self._machine: Final = machine
        self._ram: Final = machine.ram
        for vector in range(data.VECTOR_COUNT):
            write_long(self._ram, data.vector_address(vector), data.rom_handler(vector))
        write_word(self._ram, data.EQUIPMENT, _COLOUR_80_AND_PRINTER)
        write_word(self._ram, data.MEMORY_KB, CONVENTIONAL_END >> 10)
        write_word(self._ram, data.RING_HEAD, data.RING_START)
        write_word(self._ram, data.RING_TAIL, data.RING_START)

    def describe_at(self) -> None:
        """Fills in what an AT's BIOS knows and an XT's does not, the enhanced keyboard included."""
        write_word(self._ram, data.RING_LIMITS, data.RING_START)
        write_word(self._ram, data.RING_LIMITS + 2, data.RING_END)
        self._ram[data.KEYBOARD_FLAGS] = _ENHANCED_KEYBOARD
        self._ram[data.MODEL] = _MODEL_AT

    def ticks(self) -> i64:
        return read_long(self._ram, data.TICKS)

    def set_ticks(self, ticks: i64) -> None:
        write_long(self._ram, data.TICKS, ticks)
        self._ram[data.MIDNIGHT] = 0

    def take_midnights(self) -> i64:
        midnights = self._ram[data.MIDNIGHT]
        self._ram[data.MIDNIGHT] = 0
        return midnights

    def hundredths(self) -> i64:
        """DOS's time of day, by the formula of MS-DOS and FreeDOS."""
        return self.ticks() * _DOS_HUNDREDTHS // _DOS_TICKS

    def count_tick(self) -> None:
        """The part of INT 08h before it calls INT 1Ch."""
        ticks = self.ticks() + 1
        if ticks >= TICKS_PER_DAY:
            ticks = 0
            self._ram[data.MIDNIGHT] = self._ram[data.MIDNIGHT] + 1 & 0xFF
        write_long(self._ram, data.TICKS, ticks)

    def end_interrupt(self) -> None:
        self._machine.write_port(pic.COMMAND_PORT, pic.END_OF_INTERRUPT)

    def keyboard_interrupt(self) -> None:
        """All of INT 09h."""
        byte = self._machine.read_port(keyboard_controller.DATA_PORT)
        prefix = self._ram[data.KEYBOARD_FLAGS] & _PREFIX_BITS
        if byte == EXTENDED_PREFIX:
            self._set_prefix(_AFTER_EXTENDED_PREFIX)
        elif byte == PAUSE_PREFIX:
            self._set_prefix(_AFTER_PAUSE_PREFIX)
        elif prefix == _AFTER_PAUSE_PREFIX:
            if byte & ~BREAK_BIT != MAKE_CODES["ctrl"]:
                self._set_prefix(0)
        elif byte != ACKNOWLEDGE:
            self._set_prefix(0)
            self._key_changed(byte & ~BREAK_BIT, byte < BREAK_BIT, prefix != 0)
        self.end_interrupt()

    def shift_flags(self) -> i64:
        return self._ram[data.SHIFT_FLAGS]

    def held_keys(self) -> i64:
        """What INT 16h AH=12h adds to the shift flags: which Ctrl, Alt and lock keys are down."""
        left_and_locks = self._ram[data.LOCKS_HELD] & ~(data.CTRL | data.ALT)
        return left_and_locks | self._ram[data.KEYBOARD_FLAGS] & (data.CTRL | data.ALT)

    def has_key(self) -> bool:
        return read_word(self._ram, data.RING_HEAD) != read_word(self._ram, data.RING_TAIL)

    def peek_enhanced_key(self) -> i64:
        """The oldest key in the ring, with E0h as the mark of a grey key."""
        return read_word(self._ram, data.DATA_AREA + read_word(self._ram, data.RING_HEAD))

    def peek_key(self) -> i64:
        """The same key as the first PC's keyboard would have given it."""
        key = self.peek_enhanced_key()
        if key >> 8 == EXTENDED_PREFIX:
            return MAKE_CODES["/" if key & 0xFF == ord("/") else "enter"] << 8 | key & 0xFF
        return key & 0xFF00 if key & 0xFF == EXTENDED_PREFIX and key >> 8 else key

    def drop_enhanced_keys(self) -> None:
        """Passes over keys that the first PC lacked, such as F11."""
        while self.has_key() and self.peek_key() >> 8 > _LAST_OLD_SCANCODE:
            self.take_key()

    def put_key_first(self, key: i64) -> None:
        """Adds a key before all that wait. In a full ring, the newest is lost."""
        waiting = [key]
        while self.has_key() and len(waiting) < _RING_KEYS:
            waiting.append(self.peek_enhanced_key())
            self.take_key()
        write_word(self._ram, data.RING_HEAD, read_word(self._ram, data.RING_TAIL))
        for each in waiting:
            self.put_key(each)

    def take_key(self) -> i64:
        key = self.peek_key()
        write_word(self._ram, data.RING_HEAD, _next_slot(read_word(self._ram, data.RING_HEAD)))
        return key

    def put_key(self, key: i64) -> bool:
        """Adds a key to the ring, unless that is full."""
        tail = read_word(self._ram, data.RING_TAIL)
        if _next_slot(tail) == read_word(self._ram, data.RING_HEAD):
            return False
        write_word(self._ram, data.DATA_AREA + tail, key)
        write_word(self._ram, data.RING_TAIL, _next_slot(tail))
        return True

    def _set_prefix(self, prefix: int) -> None:
        self._ram[data.KEYBOARD_FLAGS] = self._ram[data.KEYBOARD_FLAGS] & ~_PREFIX_BITS | prefix

    def _is_enhanced(self) -> bool:
        return self._ram[data.KEYBOARD_FLAGS] & _ENHANCED_KEYBOARD != 0

    def _key_changed(self, code: int, pressed: bool, grey: bool) -> None:
        flags = self._ram[data.SHIFT_FLAGS]
        if code in _HELD_FLAGS:
            self._modifier_changed(_HELD_FLAGS[code], pressed, grey)
        elif code in _LOCK_FLAGS:
            self._lock_changed(_LOCK_FLAGS[code], pressed)
        elif not pressed:
            return
        elif flags & data.ALT and not grey and keypad_character(code).isdigit():
            typed = self._ram[data.ALT_CODE] * 10 + int(keypad_character(code))
            self._ram[data.ALT_CODE] = typed & 0xFF
        else:
            key = translate(code, grey, flags)
            if self._is_enhanced():
                key = enhanced(code, grey, flags, key)
            if key != NO_KEY:
                self.put_key(key)

    def _lock_changed(self, flag: int, pressed: bool) -> None:
        held = self._ram[data.LOCKS_HELD]
        self._ram[data.LOCKS_HELD] = held | flag if pressed else held & ~flag
        if pressed and not held & flag:
            flags = self._ram[data.SHIFT_FLAGS] ^ flag
            self._ram[data.SHIFT_FLAGS] = flags
            self._machine.write_port(keyboard_controller.DATA_PORT, SET_LEDS)
            self._machine.write_port(keyboard_controller.DATA_PORT, flags >> _LED_SHIFT)

    def _modifier_changed(self, flag: int, pressed: bool, grey: bool) -> None:
        if grey and flag & data.EITHER_SHIFT:
            return
        flags = self._ram[data.SHIFT_FLAGS]
        self._ram[data.SHIFT_FLAGS] = flags | flag if pressed else flags & ~flag
        if self._is_enhanced() and not flag & data.EITHER_SHIFT:
            # The left keys have bits 0 and 1 of one byte, and the right keys 2 and 3 of another.
            address, bit = (data.KEYBOARD_FLAGS, flag) if grey else (data.LOCKS_HELD, flag >> 2)
            self._ram[address] = self._ram[address] | bit if pressed else self._ram[address] & ~bit
        if flag == data.ALT and not pressed and self._ram[data.ALT_CODE]:
            self.put_key(self._ram[data.ALT_CODE])
            self._ram[data.ALT_CODE] = 0


def ticks_at(hundredths: int) -> int:
    """The first tick count at which DOS tells that time of day, or a later one."""
    return min(-(-hundredths * _DOS_TICKS // _DOS_HUNDREDTHS), TICKS_PER_DAY - 1)


def _next_slot(slot: i64) -> i64:
    return slot + 2 if slot + 2 < data.RING_END else data.RING_START
