"""The keyboard and its controller, through the ports."""

import pytest

from hw.clock import CLOCK_HZ
from hw.keyboard_controller import DATA_PORT, STATUS_PORT
from hw.machine import Machine


@pytest.fixture
def machine():
    return Machine()


def received(machine):
    data = bytearray()
    while machine.read_port(STATUS_PORT) & 1:
        data.append(machine.read_port(DATA_PORT))
    return data.hex(" ").upper()


def send(machine, *data):
    for byte in data:
        machine.write_port(DATA_PORT, byte)
    return received(machine)


def press(machine, key):
    machine.key_down(key)
    machine.key_up(key)
    return received(machine)


@pytest.mark.parametrize(
    ("key", "codes"),
    {
        **{"escape": "01 81", "enter": "1C 9C", "space": "39 B9", "shift": "2A AA"},
        **{"rightshift": "36 B6", "ctrl": "1D 9D", "alt": "38 B8", "kp8": "48 C8", "kp4": "4B CB"},
        **{"kp6": "4D CD", "kp2": "50 D0", "up": "E0 48 E0 C8", "rightctrl": "E0 1D E0 9D"},
        **{"rightalt": "E0 38 E0 B8", "pause": "E1 1D 45 E1 9D C5"},
    }.items(),
)
def test_scancodes(machine, key, codes):
    assert press(machine, key) == codes


@pytest.mark.parametrize(
    ("shift", "leds", "codes"),
    [
        (True, 0, "E0 AA E0 48 E0 C8 E0 2A"),
        (False, 2, "E0 2A E0 48 E0 C8 E0 AA"),
        (True, 2, "E0 48 E0 C8"),
    ],
)
def test_fake_shifts(machine, shift, leds, codes):
    if shift:
        machine.key_down("shift")
    send(machine, 0xED, leds)
    assert (press(machine, "up"), press(machine, "kp8")) == (codes, "48 C8")


def test_a_byte_raises_irq1_until_it_is_read(machine):
    machine.key_down("a")
    assert machine.pic.acknowledge() == 9
    machine.key_up("a")
    assert [machine.read_port(DATA_PORT) for _ in range(2)] == [0x1E, 0x1E]
    machine.write_port(0x20, 0x20)
    assert (machine.pic.acknowledge(), machine.read_port(DATA_PORT)) == (9, 0x9E)


def test_status_bits(machine):
    assert machine.read_port(STATUS_PORT) == 0b10100
    machine.write_port(STATUS_PORT, 0xAA)
    assert (machine.read_port(STATUS_PORT), received(machine)) == (0b11101, "55")
    machine.write_port(DATA_PORT, 0xF4)
    assert (machine.read_port(STATUS_PORT), received(machine)) == (0b10101, "FA")


def test_the_command_byte_can_turn_irq1_off(machine):
    machine.write_port(STATUS_PORT, 0x60)
    machine.write_port(DATA_PORT, 0x44)
    machine.write_port(STATUS_PORT, 0x20)
    assert received(machine) == "44"
    machine.key_down("a")
    assert (machine.wants_service(), received(machine)) == (False, "1E")


def test_keys_wait_while_the_keyboard_is_disabled(machine):
    machine.write_port(STATUS_PORT, 0xAD)
    assert press(machine, "a") == ""
    machine.write_port(STATUS_PORT, 0xAE)
    assert received(machine) == "1E 9E"


def test_keyboard_commands(machine):
    assert (send(machine, 0xED, 5), machine.keyboard.leds) == ("FA FA", 5)
    assert (send(machine, 0xEE), send(machine, 0xF5), press(machine, "a")) == ("EE", "FA", "")
    assert (send(machine, 0xF4), press(machine, "a")) == ("FA", "1E 9E")


def test_a_reset_turns_the_lights_off_and_the_keys_on(machine):
    send(machine, 0xED, 7, 0xF5)
    assert (send(machine, 0xFF), machine.keyboard.leds) == ("FA AA", 0)
    assert press(machine, "a") == "1E 9E"


def repeats_by(machine, seconds):
    machine.clock.now = round(seconds * CLOCK_HZ)
    return machine.keyboard.take_repeats()


def test_only_the_latest_key_repeats(machine):
    machine.key_down("a")
    machine.key_down("b")
    assert (repeats_by(machine, 0.499), repeats_by(machine, 0.501)) == ([], ["b"])
    assert len(repeats_by(machine, 10.501)) == 109
    machine.key_up("b")
    assert repeats_by(machine, 20) == []


def test_the_fastest_repeat(machine):
    send(machine, 0xF3, 0)
    machine.key_down("a")
    assert len(repeats_by(machine, 1.251)) == 1 + 30
