"""What sets the 8088 and the 286 apart, and how both meet interrupts."""

import pytest

from hw.clock import BIOS_TIMER_CLOCKS
from hw.cpu.execution.cpu_state import INTERRUPTS_ENABLED, TRAP
from hw.cpu.interpreter import HALTED, OUT_OF_TIME
from hw.pic import BIOS_VECTOR_BASE
from hw.ram import far, read_word, write_long
from tests.hw.cpu.bare import CODE, DATA, HLT, STACK, loaded, run

HANDLER = 0x4000


def interrupted_at(interpreter, vector):
    """Runs into a handler that halts, and returns the offset that it would go back to."""
    ram = interpreter.machine.ram
    write_long(ram, vector * 4, far(HANDLER, 0))
    ram[HANDLER << 4] = HLT[0]
    assert (interpreter.run(1000), interpreter.cpu.cs) == (HALTED, HANDLER)
    return read_word(ram, (STACK << 4) + interpreter.cpu.sp)


@pytest.mark.parametrize(
    ("code", "on_8088", "on_286"),
    [
        ("54 58", 0xFFFE, 0),  # push sp; pop ax
        ("9c 58", 0xF002, 0x0002),  # pushf; pop ax
        ("40 b121 d3e0", 0, 2),  # inc ax; shl ax by 33
        ("b8ff00 37", 0x0105, 0x0205),  # aaa
        ("6a01 58", 0, 1),  # push 1; pop ax. To the 8088 it is JP, which is not taken.
    ],
)
def test_where_the_two_chips_differ(code, on_8088, on_286):
    assert (run(code).cpu.ax, run(code, True).cpu.ax) == (on_8088, on_286)


@pytest.mark.parametrize(("is_286", "back_to"), [(False, 3), (True, 1)])
def test_where_a_divide_error_goes_back_to(is_286, back_to):
    assert interrupted_at(loaded("90 f6f3", is_286), 0) == back_to


def test_the_8088_wraps_at_a_megabyte_and_at_the_end_of_a_segment():
    ram = run("a31000 26a3ffff", ax=0x1234, ds=0xFFFF).machine.ram
    assert read_word(ram, 0) == 0x1234
    assert (ram[(DATA << 4) + 0xFFFF], ram[DATA << 4]) == (0x34, 0x12)


def test_code_that_has_been_changed_is_decoded_again():
    add_one_and_make_that_more = "0401 2efe060100 e2f7"
    assert run(add_one_and_make_that_more, cx=4).cpu.ax == 1 + 2 + 3 + 4


def test_a_segment_full_of_prefixes_is_no_hang():
    interpreter = loaded(b"\x26" * 0xFFFF)
    assert interrupted_at(interpreter, 6) > 0


@pytest.mark.parametrize(("is_286", "megahertz"), [(False, 4.7727), (True, 8)])
def test_a_run_ends_at_the_timer_interrupt(is_286, megahertz):
    interpreter = loaded("f7e3 ebfc", is_286)
    assert interpreter.run(100_000) == OUT_OF_TIME
    assert interpreter.machine.clock.now == BIOS_TIMER_CLOCKS - 1
    assert interpreter.bus.now == pytest.approx(54_925 * megahertz, abs=150)


@pytest.mark.parametrize(("code", "back_to"), [("90 fb 90 90", 3), ("fb 8ed2 90 90", 4)])
def test_no_interrupt_comes_right_after_sti_or_a_load_of_ss(code, back_to):
    interpreter = loaded(code, dx=STACK)
    interpreter.machine.wait()
    assert interrupted_at(interpreter, BIOS_VECTOR_BASE) == back_to


def test_an_interrupt_cuts_into_a_repeat():
    interpreter = loaded("fb f3aa", cx=0xFFFF)
    assert interpreter.run(100_000) == OUT_OF_TIME
    interpreter.machine.wait()
    assert interrupted_at(interpreter, BIOS_VECTOR_BASE) == 1
    assert 0 < interpreter.cpu.cx == 0xFFFF - interpreter.cpu.di


def test_the_trap_flag_stops_after_one_instruction():
    assert interrupted_at(loaded("b80100 90", flags=TRAP | INTERRUPTS_ENABLED), 1) == 3


def test_a_watch_is_called_once_for_a_whole_repeat():
    interpreter, seen = loaded("90 f3aa", cx=5), []
    interpreter.watched[(CODE << 4) + 1] = True
    interpreter.on_watched = seen.append
    assert (interpreter.run(100), seen) == (HALTED, [(CODE << 4) + 1])
