"""The BIOS's clock, keyboard and screen, and DOS's time of day."""

import pytest

from dos.bios import data_area as data
from dos.bios.faults import Crash
from dos.bios.interrupts import TICKS_PER_DAY, ticks_at
from dos.kernel.drive import Drive
from dos.kernel.native_cpu import NativeCpu
from dos.kernel.system import System
from hw.ram import read_word, write_long
from zztick.formats.cp437 import screen_lines


@pytest.fixture
def system():
    return System(Drive({}))


def type_keys(system, chords):
    """Types chords such as `shift+a`, and returns what INT 16h then gives."""
    for chord in chords.split():
        keys = chord.split("+")
        for key in keys:
            system.machine.key_down(key)
        for key in reversed(keys):
            system.machine.key_up(key)
        NativeCpu(system).wait()
    taken = []
    while system.bios.has_key():
        taken.append(f"{system.bios.take_key():04X}")
    return " ".join(taken)


@pytest.mark.parametrize(
    ("chords", "keys"),
    {
        "a shift+a ctrl+a alt+a": "1E61 1E41 1E01 1E00",
        "1 rightshift+1 ctrl+1 alt+1 ctrl+2": "0231 0221 7800 0300",
        "capslock a shift+a 1 capslock a": "1E41 1E61 0231 1E61",
        "escape enter ctrl+enter backspace tab shift+tab": "011B 1C0D 1C0A 0E08 0F09 0F00",
        "space shift+space ctrl+space alt+space": "3920 3920 3920 3920",
        "f1 shift+f1 ctrl+f1 alt+f10": "3B00 5400 5E00 7100",
        "kp8 shift+kp8 kp5 kp- ctrl+kp4": "4800 4838 4A2D 7300",
        "numlock kp8 shift+kp8 up shift+up": "4838 4800 4800 4800",
        "up shift+up ctrl+left delete": "4800 4800 7300 5300",
        "kpenter kp/ shift+kp/ kp* shift+kp*": "1C0D 352F 352F 372A 372A",
        "alt+kp2+kp1+kp9": "00DB",
        "alt+kp2+kp4 alt+kp2+kp2+kp4": "0018 00E0",
        "pause shift ctrl rightalt scrolllock": "",
    }.items(),
)
def test_translation(system, chords, keys):
    assert type_keys(system, chords) == keys


def test_shift_flags_ignore_fake_shifts(system):
    type_keys(system, "scrolllock numlock capslock")
    assert (system.bios.shift_flags(), system.machine.keyboard.leds) == (0x70, 7)
    type_keys(system, "scrolllock numlock capslock")
    seen = []
    for key in ("rightshift", "shift", "up", "ctrl", "alt"):
        system.machine.key_down(key)
        NativeCpu(system).wait()
        seen.append(system.bios.shift_flags())
    assert seen == [0x01, 0x03, 0x03, 0x07, 0x0F]


def test_a_held_lock_key_turns_only_once(system):
    for _ in range(2):
        system.machine.key_down("capslock")
        NativeCpu(system).wait()
    assert system.bios.shift_flags() == data.CAPS_LOCK


def test_the_ring_holds_15_keys_and_wraps(system):
    assert type_keys(system, "a " * 15 + "b") == " ".join(["1E61"] * 15)
    assert type_keys(system, "b c") == "3062 2E63"
    ram = system.machine.ram
    assert read_word(ram, data.RING_HEAD) == read_word(ram, data.RING_TAIL) == 0x20


def test_midnight(system):
    system.bios.set_ticks(TICKS_PER_DAY - 2)
    seen = []
    for _ in range(3):
        NativeCpu(system).wait()
        seen.append(system.bios.ticks())
    assert seen == [1_573_039, 0, 1]
    assert [system.bios.take_midnights() for _ in range(2)] == [1, 0]


def test_int_1ch_runs_after_the_count_and_before_the_end_of_interrupt(system):
    host, seen = NativeCpu(system), []
    write_long(system.machine.ram, data.vector_address(0x1C), 1)
    host.routines[1] = lambda: seen.append((system.bios.ticks(), system.machine.pic.in_service))
    host.wait()
    assert (seen, system.machine.pic.in_service) == ([(1, 1)], 0)


@pytest.mark.parametrize("vector", [0x08, 0x09])
def test_a_native_handler_takes_the_place_of_the_bios(system, vector):
    host, seen = NativeCpu(system), []
    write_long(system.machine.ram, data.vector_address(vector), 1)
    host.routines[1] = lambda: (seen.append(vector), system.bios.end_interrupt())
    system.machine.key_down("a")
    host.wait()
    assert seen == [vector]
    assert (system.bios.ticks(), system.bios.has_key()) == (vector != 0x08, vector != 0x09)


@pytest.mark.parametrize("vector", [0x08, 0x09, 0x1C])
def test_a_vector_that_points_at_no_handler_is_a_wild_call(system, vector):
    write_long(system.machine.ram, data.vector_address(vector), 0x1234_5678)
    system.machine.key_down("a")
    with pytest.raises(Crash, match=f"interrupt {vector:02X}h at 1234:5678"):
        NativeCpu(system).wait()


def test_dos_time(system):
    last = ((23 * 60 + 59) * 60 + 59) * 100 + 94
    times = {**dict(enumerate([0, 5, 10, 16, 21, 27, 32, 38, 43, 49])), 1_573_039: last}
    for ticks, hundredths in times.items():
        system.bios.set_ticks(ticks)
        assert (system.bios.hundredths(), ticks_at(hundredths)) == (hundredths, ticks)


def lines(system):
    return [line.rstrip() for line in screen_lines(system.machine.video.frame().cells)]


def test_teletype_wraps_and_scrolls(system):
    system.video.teletype(b"gone\r\nab\bc\a" + b"\r\n" * 23 + b"x" * 81)
    assert [lines(system)[row] for row in (0, 23, 24)] == ["ac", "x" * 80, "x"]


@pytest.mark.parametrize(
    ("distance", "expected"),
    [(1, ["ad", "cf", "e"]), (-1, ["a", "cb", "ed"]), (0, ["a", "c", "e"])],
)
def test_scrolling_a_window(system, distance, expected):
    system.video.teletype(b"ab\r\ncd\r\nef")
    system.video.scroll(distance, 0x07, 0x0001, 0x0201)
    assert lines(system)[:3] == expected


def test_350_lines_begin_at_the_next_mode_set(system):
    system.video.select_lines(350)
    assert system.machine.video.frame().cell_height == 16
    system.video.set_mode(3)
    frame = system.machine.video.frame()
    assert (frame.cell_height, system.machine.ram[data.CELL_HEIGHT]) == (14, 14)
    assert frame.cursor == (0, 0, 11, 12)
    system.video.set_cursor_shape(0x2000)
    assert system.machine.video.frame().cursor is None
