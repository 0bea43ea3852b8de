"""The 8088's clocks for each instruction. `steps` explains the rows, and `opcode_map` the forms.

The counts are those of the chip's microcode, and are checked against XTCE-Blue, which runs it.
A row begins after the opcode and the ModR/M byte, and ends when the next opcode can be taken.
"""

from typing import Final

from hw.cpu.decoder import DIRECT_ADDRESS, Instruction
from hw.cpu.timing.steps import (
    Table,
    TimedInstruction,
    find_row,
    rows_by_instruction,
    sized_phrases,
)

_ADDRESS_REGISTERS: Final = {
    "bx": "2",
    "bp": "2",
    "si": "2",
    "di": "2",
    "bx+si": "4",
    "bp+di": "4",
    "bx+di": "5",
    "bp+si": "5",
}
_DISPLACEMENTS: Final = ("", "byte 3", "byte byte 2")
_CONSTANTS: Final = {1: "byte 1", 2: "byte byte", 4: "byte byte byte byte"}

PHRASES: Final = {
    "load": "address read 2",
    "locate": "address 2",
    "begin": "8",
    "both": "1 read 2 read",
    "jump": "suspend 3 flush",
    "call-near": "flush 2 write16",
    "call-far": "2 write16 3 call-near",
    "return-far": "read16 suspend 2 read16 flush 1",
    "interrupt": "2 read16 1 read16 suspend 1 write16 2 call-far",
}
HARDWARE_INTERRUPT: Final = "1 port16 suspend 2 interrupt"

_TABLE: Final[Table] = {
    "mov": {
        "rG Gr rS Sr": "1",
        "Gm Sm": "load 1",
        "mG": "locate 2 write",
        "mS": "locate 1 write",
        "RI rI": "constant 1",
        "mI": "locate constant 1 write",
        "AO": "constant read 1",
        "OA": "constant 1 write",
    },
    "xchg": {"AR": "2", "rG": "3", "mG": "load 4 write"},
    "lea": {"Gm": "locate 1"},
    "les lds": {"Gm": "load 2 read 1"},
    "xlat": {"*": "3 read 1"},
    "push": {"R Z F": "3 write", "r": "4 write", "m": "load 3 write"},
    "pop": {"R Z F": "read 1", "r": "1 read 2", "m": "locate 1 read 3 write"},
    "in": {"AP": "byte 1 port 1", "AV": "port 1"},
    "out": {"PA": "byte 2 port", "VA": "1 port"},
    "add or adc sbb and sub xor": {
        "rG Gr": "2",
        "Gm": "load 2",
        "mG": "load 3 write",
        "AI rI rJ": "constant 1",
        "mI mJ": "load constant 2 write",
    },
    "cmp": {
        "rG Gr": "2",
        "Gm mG": "load 2",
        "AI rI rJ": "constant 1",
        "mI mJ": "load constant 2",
    },
    "test": {
        "rG": "2",
        "mG": "load 2",
        "AI": "constant 1",
        "rI": "1 constant 1",
        "mI": "load constant 2",
    },
    "inc dec not neg": {"R": "1", "r": "2", "m": "load 2 write"},
    "rol ror rcl rcr shl shr sar": {
        "r1": "1",
        "m1": "load 2 write",
        "rC": "7 counted",
        "mC": "load 7 counted write",
    },
    "mul": {"r": "17 multiply", "m": "load 16 multiply"},
    "imul": {"r": "13 signed-multiply", "m": "load 12 signed-multiply"},
    "div": {"r": "9 divide | 12 interrupt", "m": "load 8 divide | load 11 interrupt"},
    "idiv": {
        "r": "30 signed-divide | 22 signed-divide interrupt",
        "m": "load 29 signed-divide | load 21 signed-divide interrupt",
    },
    "aam": {"*": "byte 5 divide | byte 9 interrupt"},
    "aad": {"*": "byte 5 multiply"},
    "daa das sahf": {"*": "3"},
    "aaa aas": {"*": "8 | 7"},
    "cbw lahf": {"*": "1"},
    "cwd": {"*": "4 | 5"},
    "salc wait": {"*": "2"},
    "clc stc cli sti cld std cmc hlt": {"*": "1"},
    "esc": {"r": "1", "m": "load 1"},
    "jo jc jz jbe js jp jl jle jno jnc jnz jnbe jns jnp jnl jnle": {"*": "byte 2 | byte 2 jump"},
    "loop": {"*": "2 byte 1 | 2 byte 1 jump"},
    "loopz loopnz jcxz": {"*": "2 byte 2 | 2 byte 2 jump"},
    "jmp": {"*": "constant jump"},
    "jmp-to": {"r": "1 suspend flush", "m": "load suspend flush"},
    "jmp-far": {"K": "constant suspend 1 flush", "m": "load 1 suspend read flush"},
    "call": {"*": "constant suspend 3 call-near"},
    "call-to": {"r": "1 suspend 3 call-near", "m": "load suspend 3 call-near"},
    "call-far": {"K": "constant 1 suspend call-far", "m": "load 1 read 1 suspend call-far"},
    "ret": {"-": "read suspend flush 1", "I": "constant 1 read suspend 1 flush 3"},
    "retf": {"-": "2 return-far 1", "I": "constant 1 return-far 2"},
    "iret": {"*": "2 return-far read 2"},
    "int": {"I": "constant interrupt", "3": "4 interrupt"},
    "into": {"*": "3 | 5 interrupt"},
    "invalid": {"*": "interrupt"},
    "movs": {"*": "1 read 1 write 3"},
    "lods": {"*": "1 read 4"},
    "stos": {"*": "1 write 3"},
    "cmps": {"*": "2 read 2 read 5"},
    "scas": {"*": "3 read 5"},
    # One round: the last | any other | none at all | the last, by its comparison.
    "rep-movs": {"*": "begin read 1 write 4 | begin read 1 write 4 | 6"},
    "rep-lods": {"*": "begin read 7 | begin read 7 | 6"},
    "rep-stos": {"*": "begin write 4 | begin write 4 | 6"},
    "rep-cmps": {"*": "begin both 7 | begin both 7 | 6 | begin both 6"},
    "rep-scas": {"*": "begin 2 read 7 | begin 2 read 7 | 6 | begin 2 read 6"},
}
_ROWS: Final = rows_by_instruction(_TABLE)


def plan_8088(instruction: Instruction) -> TimedInstruction:
    if instruction.address == DIRECT_ADDRESS:
        address = "1 byte byte 1"
    else:
        registers = _ADDRESS_REGISTERS.get(instruction.address, "")
        address = f"1 {registers} {_DISPLACEMENTS[instruction.displacement_bytes]}"
    constant = _CONSTANTS.get(instruction.constant_bytes, "")
    phrases = {**PHRASES, **sized_phrases(instruction), "address": address, "constant": constant}
    start = "1 byte " * instruction.prefixes + ("byte" if instruction.has_modrm else "1")
    return TimedInstruction(instruction, start, find_row(_ROWS, instruction), phrases)
