"""Each mode of the 8253 as its data sheet has it, and random programs against a model."""

import random

import pytest

from hw.clock import Clock
from hw.pit import CONTROL_PORT, COUNTER_2_PORT, NEVER, Pit, control_word
from tests.hw.pit_model import ModelCounter


class Bench:
    def __init__(self, mode, count=None, gate=True, access=3, bcd=False):
        self.clock = Clock()
        self.pit = Pit(self.clock)
        self.counter = self.pit.tone
        self.counter.set_gate(gate)
        self.program(access, mode, bcd)
        if count is not None:
            self.write(count & 0xFF, count >> 8)

    def program(self, access, mode, bcd):
        self.pit.write(CONTROL_PORT, control_word(2, access, mode) | bcd)

    def write(self, *data):
        for byte in data:
            self.pit.write(COUNTER_2_PORT, byte)

    def read(self):
        return self.pit.read(COUNTER_2_PORT)

    def latch(self):
        self.program(0, 0, False)

    def set_gate(self, level):
        self.counter.set_gate(level)

    def after_each(self, clocks, probe):
        seen = []
        for _ in range(clocks):
            self.clock.now += 1
            seen.append(probe())
        return seen

    def wave(self, clocks):
        return "".join(self.after_each(clocks, lambda: "-" if self.counter.out() else "_"))

    def play(self, script):
        """Runs a script of waves, `gate0`, `gate1` and counts; returns it with the waves seen."""
        seen = []
        for word in script.split():
            if word.startswith("gate"):
                self.set_gate(word == "gate1")
            elif word.isdigit():
                self.write(int(word), 0)
            seen.append(self.wave(len(word)) if word[0] in "-_" else word)
        return " ".join(seen)


SCRIPTS = {
    "0 rises after N+1 clocks": (0, "4 ____---"),
    "0 pauses while the gate is low": (0, "4 __ gate0 _____ gate1 __-"),
    "0 starts over on a new count": (0, "2 __-- 3 ___-"),
    "1 is low for N clocks after a trigger": (1, "gate0 3 ---- gate1 ___---"),
    "1 restarts on a trigger": (1, "gate0 3 gate1 __ gate0 gate1 ___-"),
    "1 takes a new count at the next trigger": (1, "gate0 3 gate1 _ 5 __- gate0 gate1 _____-"),
    "2 is low for one clock in N": (2, "3 --_--_--_"),
    "2 stops high, and reloads": (2, "3 --_ gate0 ---- gate1 --_"),
    "2 takes a new count at the end of a period": (2, "4 -- 2 -_-_-_"),
    "3 with an even count": (3, "4 --__--__"),
    "3 with an odd count is high for longer": (3, "5 ---__---__"),
    "3 stops high, and reloads": (3, "4 --_ gate0 --- gate1 --__"),
    "3 takes a new count at the end of a half": (3, "8 - 4 ---__--__"),
    "4 is low once, after N+1 clocks": (4, "3 ---_-----"),
    "4 pauses while the gate is low": (4, "3 -- gate0 ---- gate1 -_-"),
    "4 starts over on a new count": (4, "3 -- 4 ----_-"),
    "5 counts from the trigger": (5, "gate0 3 ----- gate1 ---_---"),
    "5 restarts on a trigger": (5, "gate0 3 gate1 -- gate0 gate1 ---_-"),
    "5 takes a new count at the next trigger": (5, "gate0 3 gate1 - 1 --_- gate0 gate1 -_-"),
    "6 is 2": (6, "3 --_--_"),
    "7 is 3": (7, "4 --__--"),
}


@pytest.mark.parametrize(("mode", "script"), SCRIPTS.values(), ids=SCRIPTS)
def test_mode(mode, script):
    assert Bench(mode).play(script) == script


@pytest.mark.parametrize("mode", range(6))
def test_setting_a_mode_sets_the_output_and_clears_the_count(mode):
    editing = Bench(2, 2)
    editing.wave(2)
    editing.program(3, mode, False)
    assert (editing.wave(3), editing.counter.count) == ("___" if mode == 0 else "---", 0)


@pytest.mark.parametrize("mode", [0, 1, 4, 5])
def test_one_shot_modes_wrap_without_firing_again(mode):
    editing = Bench(mode, 3, gate=False)
    editing.set_gate(True)
    assert editing.after_each(6, editing.counter.value) == [3, 2, 1, 0, 0xFFFF, 0xFFFE]
    editing.clock.now += 200_000
    assert (editing.counter.take_changes(), editing.counter.clocks_to_rise()) == ([], NEVER)


def test_the_first_of_two_bytes_halts_mode_0():
    editing = Bench(0, 2)
    editing.wave(3)
    editing.write(9)
    assert (editing.wave(20), editing.counter.value()) == ("_" * 20, 0)


def test_mode_3_steps_by_two_after_evening_out():
    editing = Bench(3, 5)
    assert editing.after_each(6, editing.counter.value) == [5, 4, 2, 5, 2, 5]


@pytest.mark.parametrize(("bcd", "clocks"), [(False, 65_536), (True, 10_000)])
def test_a_count_of_0_is_the_longest(bcd, clocks):
    assert Bench(0, 0, bcd=bcd).counter.clocks_to_rise() == clocks + 1


def test_bcd_counts_in_decimal_digits():
    editing = Bench(0, 0x0101, bcd=True)
    assert editing.after_each(3, editing.counter.value) == [0x101, 0x100, 0x99]


@pytest.mark.parametrize(
    ("count", "clocks", "read"),
    [(0xFFFF, 0, 0xFFFF), (0xFFFF, 9, 0xFFF6), (0x100F, 1, 0x100E), (0x100F, 16, 0x0999)],
)
def test_bcd_digits_above_9_count_down_as_on_a_real_chip(count, clocks, read):
    bench = Bench(0, count, bcd=True)
    bench.wave(1 + clocks)
    assert bench.counter.value() == read


@pytest.mark.parametrize("mode", [0, 2, 3])
def test_bcd_digits_above_9_make_a_count_longer_than_10_000(mode):
    assert Bench(mode, 0xFFFF, bcd=True).counter.clocks_to_rise() == 15 * 1111 + 1


@pytest.mark.parametrize("count", [0, 0x1234, 0xBEEF])
def test_turning_bcd_on_leaves_the_bits_of_the_count(count):
    bench = Bench(0, count)
    bench.wave(1)
    bench.program(3, 0, True)
    assert bench.counter.value() == count


def test_a_latch_holds_until_it_is_read():
    editing = Bench(2, 0x1234)
    editing.wave(1)
    editing.latch()
    editing.wave(0x100)
    editing.latch()
    assert [editing.read() for _ in range(4)] == [0x34, 0x12, 0x34, 0x11]


@pytest.mark.parametrize(("access", "count", "read"), [(1, 0x05, 0x04), (2, 0x500, 0x04)])
def test_access_to_one_byte(access, count, read):
    editing = Bench(2, access=access)
    editing.write(5)
    editing.wave(2)
    assert (editing.counter.count, editing.read(), editing.read()) == (count, read, read)


def test_the_8254s_read_back_is_ignored():
    editing = Bench(3, 4)
    before = editing.pit.save()
    editing.pit.write(CONTROL_PORT, 0xC8)
    assert editing.pit.save() == before


def random_count(chance, access, bcd):
    """The bytes of a count. It is never 1, which modes 2 and 3 do not allow."""
    count = chance.choice([0, 2, 3, chance.randrange(2, 12), chance.randrange(2, 700)])
    word = int(str(count), 16) if bcd and chance.random() < 0.5 else count
    return {1: [word & 0xFF & ~1], 2: [word >> 8], 3: [word & 0xFF, word >> 8]}[access]


def changes_of(model, start, clocks):
    changes = []
    for time in range(start + 1, start + clocks + 1):
        before = model.out
        model.clock()
        if model.out != before:
            changes.append((time, model.out))
    return changes


@pytest.mark.parametrize("mode", range(6))
@pytest.mark.parametrize("seed", range(8))
def test_random_programs_against_the_model(mode, seed):
    chance = random.Random(f"{mode} {seed}")
    editing, model = Bench(mode, gate=False), ModelCounter(gate=False)
    model.element = editing.counter.value()
    unwritten, is_comparable = [], True
    actions = chance.choices(["write", "gate", "latch", "read", "run", "run"], k=300)
    for action in ["program", *actions]:
        if action == "program" or chance.random() < 0.03:
            access, bcd = chance.randint(1, 3), chance.random() < 0.3
            setting = access, mode if chance.random() < 0.7 else chance.randrange(8), bcd
            editing.program(*setting)
            model.program(*setting)
            # What a counter holds between a new mode and its first count is not defined.
            unwritten, is_comparable = [], False
        elif action == "write":
            unwritten = unwritten or random_count(chance, access, bcd)
            model.write(unwritten[0])
            editing.write(unwritten.pop(0))
        elif action == "gate":
            model.set_gate(level := chance.random() < 0.7)
            editing.set_gate(level)
        elif action == "latch" and is_comparable:
            model.latch()
            editing.latch()
        elif action == "read" and is_comparable:
            assert editing.read() == model.read()
        elif action == "run":
            run_both(editing, model, chance)
            is_comparable = is_comparable or model.running
        assert editing.counter.out() == model.out
        assert not is_comparable or editing.counter.value() == model.shown()


def run_both(editing, model, chance):
    clocks = 70_000 if chance.random() < 0.004 else chance.choice([1, 2, 5, 30, 400])
    start, foretold = editing.clock.now, editing.counter.clocks_to_rise()
    changes = changes_of(model, start, clocks)
    rises = [time - start for time, level in changes if level]
    assert foretold == rises[0] if rises else foretold > clocks
    editing.clock.now += clocks
    if chance.random() < 0.5:
        assert editing.counter.take_changes() == changes
