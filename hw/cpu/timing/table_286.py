"""The 286's clocks for each instruction. `steps` explains the rows, and `opcode_map` the forms.

With no wait states, a read takes two clocks and a write one. The rows are checked against
SingleStepTests' recordings of a real 286. A jump's first fetch is added by the bus unit.
"""

from typing import Final

from hw.cpu.decoder import Instruction
from hw.cpu.timing.steps import (
    Table,
    TimedInstruction,
    find_row,
    rows_by_instruction,
    sized_phrases,
)

PHRASES: Final = {
    "begin": "5",
    "load": "address 2 read 1",
    "store": "address 2 write",
    "jump": "suspend 3 flush",
    "push": "1 write16",
    "interrupt": "suspend 2 push push push 2 read16 read16 4 flush",
}
HARDWARE_INTERRUPT: Final = "port16 3 interrupt"

_TABLE: Final[Table] = {
    "mov": {
        "rG Gr rS Sr RI rI": "2",
        "Gm Sm AO": "load",
        "mG mS mI OA": "store",
    },
    "xchg": {"AR rG": "3", "mG": "address 2 read write"},
    "lea": {"Gm": "address 3"},
    "les lds": {"Gm": "address 2 read read 1"},
    "xlat": {"*": "load"},
    "push": {"R Z F I J r": "store", "m": "load 1 write"},
    "pop": {"R Z F r": "load", "m": "load 1 write"},
    "pusha": {"*": "1 push push push push push push push push"},
    "popa": {"*": "2 read read read read read read read read 1"},
    "enter": {"*": "8 push 1 counted"},
    "leave": {"*": "load"},
    "bound": {"*": "address 2 read read 7 | 13 interrupt"},
    "in": {"*": "2 port 1"},
    "out": {"*": "1 port"},
    "add or adc sbb and sub xor": {
        "rG Gr": "2",
        "AI rI rJ": "3",
        "Gm": "load 2",
        "mG mI mJ": "load 1 write",
    },
    "cmp test": {"rG Gr": "2", "AI rI rJ": "3", "mG mI": "load 1", "Gm mJ": "load 2"},
    "inc dec not neg": {"R r": "2", "m": "load 1 write"},
    "rol ror rcl rcr shl shr sar": {
        "r1": "2",
        "m1": "load 1 write",
        "rC rI": "5 counted",
        "mC mI": "load 2 counted write",
    },
    "mul imul": {"r GrI GrJ": "5 bits", "m GmI GmJ": "load 4 bits"},
    "div": {"r": "6 bits | 6 interrupt", "m": "load 4 bits | load 4 interrupt"},
    "idiv": {"r": "9 bits | 9 bits interrupt", "m": "load 7 bits | load 7 bits interrupt"},
    "aam": {"*": "16 | 6 interrupt"},
    "aad": {"*": "14"},
    "daa das aaa aas wait salc": {"*": "3"},
    "cbw cwd lahf sahf clc stc sti cld std cmc hlt": {"*": "2"},
    "cli": {"*": "3"},
    "esc": {"*": "9"},
    "jo jc jz jbe js jp jl jle jno jnc jnz jnbe jns jnp jnl jnle": {"*": "3 | 1 jump"},
    "loop loopz loopnz jcxz": {"*": "4 | 2 jump"},
    "jmp": {"I": "jump", "J": "1 jump"},
    "jmp-to": {"r": "jump", "m": "address 2 read jump"},
    "jmp-far": {"K": "4 jump", "m": "address 2 read read 2 jump"},
    "call": {"*": "jump write16"},
    "call-to": {"r": "jump write16", "m": "address 2 read jump write16"},
    "call-far": {"K": "2 push 2 jump write16", "m": "address 2 read read push 1 jump write16"},
    "ret": {"*": "suspend 3 read jump"},
    "retf": {"*": "suspend 2 read read 2 jump"},
    "iret": {"*": "suspend 2 read read read 2 jump"},
    "int": {"*": "interrupt"},
    "into": {"*": "3 | 1 interrupt"},
    "invalid": {"*": "interrupt"},
    "movs": {"*": "2 read 1 write"},
    "lods": {"*": "load"},
    "stos": {"*": "store"},
    "cmps": {"*": "2 read read 2"},
    "scas": {"*": "load 2"},
    "ins": {"*": "2 port write"},
    "outs": {"*": "1 read port"},
    # One round: the last | any other | none at all.
    "rep-movs": {"*": "begin read write 1 | begin read write 1 | 5"},
    "rep-lods": {"*": "begin 2 read | begin 2 read | 5"},
    "rep-stos": {"*": "begin 2 write | begin 2 write | 4"},
    "rep-cmps": {"*": "begin 2 read read 3 | begin 2 read read 3 | 5"},
    "rep-scas": {"*": "begin 2 read 4 | begin 2 read 4 | 5"},
    "rep-ins": {"*": "begin port write 1 | begin port write 1 | 5"},
    "rep-outs": {"*": "begin read port | begin read port | 5"},
}
_ROWS: Final = rows_by_instruction(_TABLE)


def plan_286(instruction: Instruction) -> TimedInstruction:
    """An address costs a clock only if it is the sum of three parts."""
    has_three_parts = "+" in instruction.address and instruction.displacement_bytes > 0
    phrases = {
        **PHRASES,
        **sized_phrases(instruction),
        "address": "1" if has_three_parts else "",
        "bits": "16" if instruction.target.is_word else "8",
    }
    return TimedInstruction(instruction, "byte", find_row(_ROWS, instruction), phrases)
