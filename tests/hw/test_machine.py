"""How the devices are wired: IRQ0, the speaker, the game port and the bus."""

import json

import pytest

from hw.clock import CLOCK_HZ
from hw.machine import Machine


@pytest.fixture
def machine():
    return Machine()


def program(machine, control, count):
    machine.write_port(0x43, control)
    for byte in count.to_bytes(2, "little"):
        machine.write_port(0x40 + (control >> 6), byte)


def interrupts(machine, count):
    """The time of each, and whether the processor is asked to take it."""
    seen = []
    for _ in range(count):
        machine.wait()
        seen.append((machine.clock.now, machine.wants_service()))
        machine.pic.acknowledge()
        machine.write_port(0x20, 0x20)
    return seen


def test_the_bios_rate(machine):
    assert interrupts(machine, 3) == [(65536, True), (131072, True), (196608, True)]
    assert pytest.approx(18.2065, abs=0.0001) == CLOCK_HZ / 65536


@pytest.mark.parametrize("control", [0x34, 0x36])
def test_a_new_rate(machine, control):
    program(machine, control, 1001)
    assert interrupts(machine, 3) == [(1002, True), (2003, True), (3004, True)]


def test_a_count_with_no_mode_waits_for_the_end_of_the_half_period(machine):
    machine.spend(100)
    machine.write_port(0x40, 200)
    machine.write_port(0x40, 0)
    assert [time for time, _ in interrupts(machine, 3)] == [32868, 33068, 33268]


def test_a_silent_counter_can_still_be_stepped(machine):
    program(machine, 0x30, 100)
    assert interrupts(machine, 2) == [(101, True), (101 + 65536, False)]


def test_spending_stops_at_the_interrupt(machine):
    assert (machine.spend(65535), machine.interrupts) == (0, 0)
    assert (machine.spend(11), machine.interrupts, machine.clock.now) == (10, 1, 65536)


@pytest.mark.parametrize(("late", "is_served"), [(32767, True), (32768, False)])
def test_a_request_is_withdrawn_when_the_square_wave_falls(machine, late, is_served):
    machine.wait()
    machine.spend(late)
    assert machine.wants_service() == is_served


def test_the_speaker_is_bit_1_and_counter_2(machine):
    machine.speaker.listening = True
    program(machine, 0xB6, 10)
    for bits, clocks in ((3, 12), (1, 20), (2, 20), (0, 5)):
        machine.write_port(0x61, bits)
        assert machine.speaker.tone_count() == (10 if bits == 3 else 0)
        machine.spend(clocks)
    assert machine.speaker.take_edges() == [(0, 1), (6, 0), (11, 1), (12, 0), (32, 1), (52, 0)]


def test_port_61h_shows_refresh_and_counter_2(machine):
    program(machine, 0xB0, 20)
    machine.write_port(0x61, 1)
    seen = []
    for _ in range(3):
        seen.append(machine.read_port(0x61))
        machine.spend(18)
    assert seen == [0x01, 0x11, 0x21]


def test_the_game_port(machine):
    machine.write_port(0x201, 0)
    assert machine.read_port(0x201) == 0xF0
    stick = machine.game_port
    stick.connected, stick.x, stick.buttons = True, 1, 1
    machine.write_port(0x201, 0)
    assert [machine.read_port(0x201) for _ in range(41)] == [0xE3] * 24 + [0xE1] * 16 + [0xE0]


def test_the_bus_floats_high_and_decodes_ten_lines(machine):
    assert machine.read_port(0x2F8) == 0xFF
    assert machine.read_port(0x421) == machine.read_port(0x21) != 0xFF


def test_saved_state_is_plain_data_and_goes_on_alike(machine):
    program(machine, 0x34, 777)
    machine.key_down("up")
    interrupts(machine, 2)
    other = Machine()
    other.load(json.loads(json.dumps(machine.save())))
    assert interrupts(other, 3) == interrupts(machine, 3)
    assert other.save() == machine.save()
