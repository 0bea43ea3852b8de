"""Every instruction against recordings of a real 8086 and a real 286."""

import json
import os
from collections import Counter
from itertools import islice

import pytest

from hw.cpu.decoder import decode
from hw.cpu.execution.cpu_state import CpuState, Surroundings
from hw.ram import RAM_BYTES
from tests.hw.cpu.evidence import REGISTERS, evidence, read_steps

STEPS_PER_FORM = int(os.environ.get("ZZTICK_STEPS", "100"))
SEGMENT_OVERRUN = 13
INVALID_OPCODE = 6


def differences(step, ram, is_286, defined_flags):
    cpu = CpuState(ram, is_286, Surroundings())
    for name, value in step.registers.items():
        if name == "flags":
            cpu.set_flags(value)
        else:
            setattr(cpu, name, value)
    for address, byte in step.memory.items():
        ram[address] = byte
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
