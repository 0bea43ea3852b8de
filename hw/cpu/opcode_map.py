"""What each opcode means: a name and its operands, as in Intel's opcode map.

An operand is a letter, and then `b` for a byte or `w` for a word:

    E  the register or memory that the ModR/M byte names    G  the register that it names
    M  as E, but it must be memory                          S  the segment register that it names
    A  AL or AX            H  AH           D  DX            R  the register in the opcode's low bits
    Z  the segment register in the opcode                   F  the flags
    I  a constant          J  a byte, widened to a word     K  a far pointer, as a constant
    C  CL                  1  the number 1                  3  the number 3
    O  memory at a constant offset         X  at SI         Y  at ES:DI          B  at BX
    P  the port in the next byte           V  the port in DX

A list of eight stands for a group, from which the ModR/M byte's middle field picks one.
"""

from typing import Final

from hw.cpu.execution.mnemonics import CONDITIONS

SEGMENT_PREFIXES: Final = b"\x26\x2e\x36\x3e"
LOCK_PREFIXES: Final = b"\xf0\xf1"
REPEAT_WHILE_UNEQUAL: Final = 0xF2
REPEAT_WHILE_EQUAL: Final = 0xF3

_SUMS: Final = "add or adc sbb and sub xor cmp"
_SHIFTS: Final = "rol ror rcl rcr shl shr shl sar"
_SUM_OPERANDS: Final = ("Eb Gb", "Ew Gw", "Gb Eb", "Gw Ew", "Ab Ib", "Aw Iw")
_JUMPS: Final = [f"j{negation}{name} Jw" for name in CONDITIONS for negation in ("", "n")]

OpcodeMap = dict[int, list[str]]


def _group(names: str, operands: str) -> list[str]:
    return [f"{name} {operands}" for name in names.split()]


def _from(first: int, entries: list[str]) -> OpcodeMap:
    return {first + number: [entry] for number, entry in enumerate(entries)}


def _sums() -> OpcodeMap:
    rows: OpcodeMap = {}
    for number, name in enumerate(_SUMS.split()):
        rows.update(_from(8 * number, [f"{name} {operands}" for operands in _SUM_OPERANDS]))
    return rows


_SHARED: Final[OpcodeMap] = {
    **_sums(),
    **{opcode: ["push Zw"] for opcode in (0x06, 0x0E, 0x16, 0x1E)},
    **{opcode: ["pop Zw"] for opcode in (0x07, 0x17, 0x1F)},
    0x27: ["daa"],
    0x2F: ["das"],
    0x37: ["aaa"],
    0x3F: ["aas"],
    **_from(0x40, ["inc Rw"] * 8 + ["dec Rw"] * 8 + ["push Rw"] * 8 + ["pop Rw"] * 8),
    **_from(0x70, _JUMPS),
    0x80: _group(_SUMS, "Eb Ib"),
    0x81: _group(_SUMS, "Ew Iw"),
    0x82: _group(_SUMS, "Eb Ib"),
    0x83: _group(_SUMS, "Ew Jw"),
    **_from(0x84, ["test Eb Gb", "test Ew Gw", "xchg Eb Gb", "xchg Ew Gw"]),
    **_from(0x88, ["mov Eb Gb", "mov Ew Gw", "mov Gb Eb", "mov Gw Ew"]),
    **_from(0x8C, ["mov Ew Sw", "lea Gw Mw", "mov Sw Ew", "pop Ew"]),
    **_from(0x90, ["xchg Aw Rw"] * 8),
    **_from(0x98, ["cbw Hb Ab", "cwd Dw Aw", "call-far Kw", "wait"]),
    **_from(0x9C, ["push Fw", "pop Fw", "sahf Fb Hb", "lahf Hb Fb"]),
    **_from(0xA0, ["mov Ab Ob", "mov Aw Ow", "mov Ob Ab", "mov Ow Aw"]),
    **_from(0xA4, ["movs Yb Xb", "movs Yw Xw", "cmps Xb Yb", "cmps Xw Yw"]),
    **_from(0xA8, ["test Ab Ib", "test Aw Iw", "stos Yb Ab", "stos Yw Aw"]),
    **_from(0xAC, ["lods Ab Xb", "lods Aw Xw", "scas Ab Yb", "scas Aw Yw"]),
    **_from(0xB0, ["mov Rb Ib"] * 8 + ["mov Rw Iw"] * 8),
    **_from(0xC2, ["ret Iw", "ret", "les Gw Mw", "lds Gw Mw", "mov Eb Ib", "mov Ew Iw"]),
    **_from(0xCA, ["retf Iw", "retf", "int 3b", "int Ib", "into", "iret"]),
    0xD0: _group(_SHIFTS, "Eb 1b"),
    0xD1: _group(_SHIFTS, "Ew 1b"),
    0xD2: _group(_SHIFTS, "Eb Cb"),
    0xD3: _group(_SHIFTS, "Ew Cb"),
    **_from(0xD4, ["aam Ib", "aad Ib", "salc Ab", "xlat Ab Bb"] + ["esc Ew"] * 8),
    **_from(0xE0, ["loopnz Jw", "loopz Jw", "loop Jw", "jcxz Jw"]),
    **_from(0xE4, ["in Ab Pb", "in Aw Pw", "out Pb Ab", "out Pw Aw"]),
    **_from(0xE8, ["call Iw", "jmp Iw", "jmp-far Kw", "jmp Jw"]),
    **_from(0xEC, ["in Ab Vb", "in Aw Vw", "out Vb Ab", "out Vw Aw"]),
    **_from(0xF4, ["hlt", "cmc"]),
    0xF6: _group("test test", "Eb Ib") + _group("not neg mul imul div idiv", "Eb"),
    0xF7: _group("test test", "Ew Iw") + _group("not neg mul imul div idiv", "Ew"),
    **_from(0xF8, ["clc", "stc", "cli", "sti", "cld", "std"]),
    0xFE: _group("inc dec", "Eb") + ["invalid"] * 6,
    0xFF: [
        *("inc Ew", "dec Ew", "call-to Ew", "call-far Mw"),
        *("jmp-to Ew", "jmp-far Mw", "push Ew", "push Ew"),
    ],
}

# The 8088 does not decode every bit, so the opcodes that it lacks repeat their neighbours.
OPCODES_8088: Final[OpcodeMap] = {
    **_SHARED,
    0x0F: ["pop Zw"],
    **_from(0x60, _JUMPS),
    **_from(0xC0, ["ret Iw", "ret"]),
    **_from(0xC8, ["retf Iw", "retf"]),
}

# The instructions of protected mode, which begin with 0Fh, are left out.
OPCODES_286: Final[OpcodeMap] = {
    **_SHARED,
    **_from(0x60, ["pusha", "popa", "bound Gw Mw"]),
    **_from(0x68, ["push Iw", "imul Gw Ew Iw", "push Jw", "imul Gw Ew Jw"]),
    **_from(0x6C, ["ins Yb Vb", "ins Yw Vw", "outs Vb Xb", "outs Vw Xw"]),
    0xC0: _group(_SHIFTS, "Eb Ib"),
    0xC1: _group(_SHIFTS, "Ew Ib"),
    **_from(0xC8, ["enter Iw Ib", "leave"]),
}
