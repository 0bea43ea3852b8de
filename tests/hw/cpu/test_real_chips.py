"""Every instruction against recordings of a real 8086 and a real 286."""

import json
import os
import re
from collections import Counter
from itertools import islice
from statistics import fmean

import pytest

from hw.cpu.decoder import decode
from hw.cpu.execution.cpu_state import CpuState, Peripherals
from hw.cpu.timing.bus_286 import BusUnit286
from hw.cpu.timing.steps import is_video
from hw.ram import RAM_BYTES
from tests.hw.cpu.evidence import REGISTERS, evidence, read_steps

STEPS_PER_FORM = int(os.environ.get("ZZTICK_STEPS", "100"))
SEGMENT_OVERRUN = 13
INVALID_OPCODE = 6
NOT_AS_ON_THE_AT = re.compile(r"^f|\b(in|out|ins.|outs.|esc|wait)\b")
"""The recordings have other waits for ports and the coprocessor."""
OUTSIDE_THE_MODEL = 4
"""Clocks of a 286's recording: its first fetch, and the bus cycle of its HLT."""


def before(step, ram, is_286):
    cpu = CpuState(ram, is_286, Peripherals())
    for name, value in step.registers.items():
        if name == "flags":
            cpu.set_flags(value)
        else:
            setattr(cpu, name, value)
    for address, byte in step.memory.items():
        ram[address] = byte
    return cpu


def differences(step, ram, is_286, defined_flags):
    cpu = before(step, ram, is_286)
    instruction = decode(cpu)
    instruction.execute(cpu)
    while cpu.is_repeating:
        instruction.execute(cpu)
    if is_286 and instruction.name != "hlt":
        # These recordings end with a HLT.
        cpu.ip = cpu.ip + 1 & 0xFFFF
    wanted = step.registers | step.registers_after
    masks = dict.fromkeys(REGISTERS, 0xFFFF) | {"flags": defined_flags & 0x0FFF}
    wrong = [name for name in REGISTERS if (getattr(cpu, name) ^ wanted[name]) & masks[name]]
    # A divide error pushes the flags, the undefined ones too.
    pushed = {}
    if instruction.name in ("div", "idiv", "aam") and cpu.sp != step.registers["sp"]:
        for half in (0, 1):
            address = (cpu.ss << 4) + (cpu.sp + 4 + half & 0xFFFF) & cpu.address_lines
            pushed[address] = defined_flags >> 8 * half
    for address, byte in (step.memory | step.memory_after).items():
        if (ram[address] ^ byte) & pushed.get(address, 0xFF):
            wrong.append(f"{address:05X}")
        ram[address] = 0
    return wrong


def failures(folder, metadata, is_286):
    opcodes = json.loads(metadata.read_text())["opcodes"]
    ram, failed, examples = bytearray(RAM_BYTES), Counter(), {}
    forms = steps = 0
    for path in sorted(folder.glob("*.MOO.gz")):
        form = path.name.removesuffix(".MOO.gz")
        opcode, _, field = form.partition(".")
        facts = opcodes[opcode]["reg"][field] if field else opcodes[opcode]
        if facts.get("status") in ("undefined", "undocumented", "fpu") and opcode != "D6":
            continue
        forms += 1
        for step in islice(read_steps(path), STEPS_PER_FORM):
            # The 286's checks for a word at offset FFFFh and for odd encodings are left out.
            if step.fault in (SEGMENT_OVERRUN, INVALID_OPCODE):
                continue
            steps += 1
            if wrong := differences(step, ram, is_286, facts.get("flags-mask", 0xFFFF)):
                failed[form] += 1
                examples[form] = f"{failed[form]} such as {step.name}: {wrong}"
        if ram != bytes(RAM_BYTES):
            examples.setdefault(form, "wrote where the real chip did not")
            ram[:] = bytes(RAM_BYTES)
    print(f"{steps} steps of {forms} forms")
    assert forms > 290
    return examples


@pytest.mark.parametrize(
    ("name", "steps", "facts"),
    [("8086", "v1_binary", "v1"), ("80286", "v1_real_mode", "v1_real_mode")],
)
def test_registers_flags_and_memory_match(name, steps, facts):
    folder = evidence(name)
    assert failures(folder / steps, folder / facts / "metadata.json", name == "80286") == {}


def clocks_too_few(step, ram):
    """A recording runs with no wait states from a jump to the instruction until a HLT after it."""
    cpu, bus = before(step, ram, True), BusUnit286(memory_clocks=2)
    timed = bus.plan(decode(cpu))
    jump, halt = (
        bus.plan(decode(CpuState(bytearray(code), True, Peripherals())))
        for code in (b"\xff\xe0", b"\xf4")
    )
    bus.spend(jump.first[0], cpu, jump.instruction)
    start, rows = bus._arrival, timed.first
    while rows is timed.first or cpu.is_repeating:
        timed.instruction.execute(cpu)
        bus.spend(rows[cpu.outcome], cpu, timed.instruction)
        rows = timed.again
        if is_video(cpu.last_read) or is_video(cpu.last_written):
            return None
    bus.spend(halt.first[0], cpu, halt.instruction)
    return step.clocks - (bus.now - start) - OUTSIDE_THE_MODEL


def test_the_286s_clocks_are_near_the_real_ones():
    ram, errors = bytearray(RAM_BYTES), {}
    for path in sorted((evidence("80286") / "v1_real_mode").glob("*.MOO.gz")):
        steps = [step for step in islice(read_steps(path), 40) if step.fault is None]
        steps = [step for step in steps if not NOT_AS_ON_THE_AT.search(step.name)]
        if found := [error for step in steps if (error := clocks_too_few(step, ram)) is not None]:
            errors[path.name.removesuffix(".MOO.gz")] = round(fmean(found), 1)
    print(f"{len(errors)} forms, off by {fmean(map(abs, errors.values())):.2f} clocks on average")
    assert len(errors) > 280
    assert {form: error for form, error in errors.items() if abs(error) > 2} == {}
