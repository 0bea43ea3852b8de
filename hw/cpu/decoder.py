"""Turns the bytes at CS:IP into an instruction, which holds for those bytes at any address."""

from typing import Final, final

from mypy_extensions import i64

from hw.cpu import opcode_map
from hw.cpu.execution.control import BREAKPOINT
from hw.cpu.execution.cpu_state import (
    AX,
    BP,
    BX,
    CX,
    DI,
    DS,
    DX,
    ES,
    NO_REGISTER,
    PLAIN,
    SI,
    SS,
    CpuState,
)
from hw.cpu.execution.mnemonics import OPERATIONS
from hw.cpu.execution.operands import (
    ByteRegister,
    Immediate,
    MemoryOperand,
    Operand,
    SegmentRegister,
    WordRegister,
)
from hw.cpu.execution.products import Divide, MultiplyByConstant
from hw.cpu.execution.transfers import FlagsRegister, PortOperand, RepeatedString, StringRound

DIRECT_ADDRESS: Final = "direct"

_ADDRESSES: Final = (
    ("bx+si", BX, SI),
    ("bx+di", BX, DI),
    ("bp+si", BP, SI),
    ("bp+di", BP, DI),
    ("si", SI, NO_REGISTER),
    ("di", DI, NO_REGISTER),
    ("bp", BP, NO_REGISTER),
    ("bx", BX, NO_REGISTER),
)
_IN_REGISTER: Final = 3
_AH: Final = 4
_MOST_PREFIXES: Final = 16
_NO_OPERAND: Final = Operand(True)


@final
class Instruction:
    def __init__(self) -> None:
        self.code = b""
        self.length: i64 = 0
        self.name = "invalid"
        self.form = ""
        """The operands' letters in the opcode map, with `r` or `m` for what ModR/M names."""
        self.operation = OPERATIONS["invalid"]
        self.target = _NO_OPERAND
        self.source = _NO_OPERAND
        self.prefixes: i64 = 0
        self.repeats = False
        self.has_modrm = False
        self.address = ""
        """The registers of ModR/M's address, such as "bx+si", if it names memory."""
        self.displacement_bytes: i64 = 0
        self.constant_bytes: i64 = 0

    def execute(self, cpu: CpuState) -> None:
        cpu.start_ip = cpu.ip
        cpu.ip = cpu.ip + self.length & 0xFFFF
        cpu.outcome = PLAIN
        cpu.defers_interrupts = cpu.is_repeating = False
        self.operation.run(cpu, self.target, self.source)


def decode(cpu: CpuState) -> Instruction:
    return _Decoder(cpu).decode()


@final
class _Decoder:
    def __init__(self, cpu: CpuState) -> None:
        self._cpu: Final = cpu
        self._made: Final = Instruction()
        self._code: Final = bytearray()
        self._segment: i64 = NO_REGISTER
        self._repeat: i64 = 0
        self._opcode: i64 = 0
        self._modrm: i64 = 0

    def decode(self) -> Instruction:
        made = self._made
        self._take_prefixes_and_opcode()
        opcodes = opcode_map.OPCODES_286 if self._cpu.is_286 else opcode_map.OPCODES_8088
        entries = opcodes.get(self._opcode, ["invalid"])
        made.has_modrm = any(word[0] in "EM" for word in entries[0].split())
        if made.has_modrm:
            self._modrm = self._take(1)
        name, *operands = entries[(self._modrm >> 3 & 7) % len(entries)].split()
        if "Mw" not in operands or self._modrm >> 6 != _IN_REGISTER:
            self._fill_in(name, operands)
        made.code, made.length = bytes(self._code), len(self._code)
        return made

    def _take(self, count: i64) -> i64:
        cpu = self._cpu
        value: i64 = 0
        for place in range(count):
            offset = cpu.ip + len(self._code) & 0xFFFF
            byte: i64 = cpu.ram[(cpu.cs << 4) + offset & cpu.address_lines]
            self._code.append(byte)
            value |= byte << 8 * place
        return value

    def _take_widened(self) -> i64:
        return (self._take(1) ^ 0x80) - 0x80 & 0xFFFF

    def _take_prefixes_and_opcode(self) -> None:
        """A prefix that is left as the opcode, in memory full of them, decodes as invalid."""
        while self._made.prefixes < _MOST_PREFIXES:
            self._opcode = byte = self._take(1)
            if byte in opcode_map.SEGMENT_PREFIXES:
                self._segment = byte >> 3 & 3
            elif byte == opcode_map.REPEAT_WHILE_EQUAL or byte == opcode_map.REPEAT_WHILE_UNEQUAL:
                self._repeat = byte
            elif byte not in opcode_map.LOCK_PREFIXES:
                return
            self._made.prefixes += 1

    def _fill_in(self, name: str, words: list[str]) -> None:
        made, start = self._made, len(self._code)
        operands = [self._operand(word[0], word[1] == "w") for word in words]
        made.constant_bytes = len(self._code) - start - made.displacement_bytes
        named = "m" if made.address else "r"
        made.name = name
        made.form = "".join([named if word[0] in "EM" else word[0] for word in words])
        made.target, made.source = [*operands, _NO_OPERAND, _NO_OPERAND][:2]
        made.operation = operation = OPERATIONS[name]
        if len(operands) == 3:
            made.operation = MultiplyByConstant(operands[2].get(self._cpu))
        elif self._repeat and isinstance(operation, StringRound):
            while_equal = self._repeat == opcode_map.REPEAT_WHILE_EQUAL
            made.operation, made.repeats = RepeatedString(operation, while_equal), True
        elif self._repeat and name == "idiv" and not self._cpu.is_286:
            made.operation = Divide(is_signed=True, negates=True)

    def _operand(self, letter: str, is_word: bool) -> Operand:
        match letter:
            case "E" | "M":
                return self._register_or_memory(is_word)
            case "G":
                return _register(self._modrm >> 3 & 7, is_word)
            case "R":
                return _register(self._opcode & 7, is_word)
            case "A" | "C" | "D" | "H":
                return _register({"A": AX, "C": CX, "D": DX, "H": _AH}[letter], is_word)
            case "S":
                return SegmentRegister(self._modrm >> 3)
            case "Z":
                return SegmentRegister(self._opcode >> 3)
            case "F":
                return FlagsRegister(is_word)
            case "I":
                return Immediate(is_word, self._take(2 if is_word else 1))
            case "J":
                return Immediate(True, self._take_widened())
            case "K":
                return Immediate(True, self._take(2), self._take(2))
            case "1" | "3":
                return Immediate(False, 1 if letter == "1" else BREAKPOINT)
            case "O":
                return self._memory(is_word, NO_REGISTER, NO_REGISTER, self._take(2))
            case "X" | "B":
                return self._memory(is_word, SI if letter == "X" else BX, NO_REGISTER, 0)
            case "Y":
                return MemoryOperand(is_word, ES, DI, NO_REGISTER, 0)
            case "P":
                return PortOperand(is_word, Immediate(False, self._take(1)))
            case "V":
                return PortOperand(is_word, WordRegister(DX))
        raise ValueError(letter)

    def _register_or_memory(self, is_word: bool) -> Operand:
        made, mode = self._made, self._modrm >> 6
        if mode == _IN_REGISTER:
            return _register(self._modrm & 7, is_word)
        made.address, base, index = _ADDRESSES[self._modrm & 7]
        made.displacement_bytes = mode
        if mode == 0 and made.address == "bp":
            made.address, made.displacement_bytes, base = DIRECT_ADDRESS, 2, NO_REGISTER
        displacement = self._take_widened() if mode == 1 else self._take(made.displacement_bytes)
        return self._memory(is_word, base, index, displacement)

    def _memory(self, is_word: bool, base: i64, index: i64, displacement: i64) -> Operand:
        segment = self._segment
        if segment == NO_REGISTER:
            segment = SS if base == BP else DS
        return MemoryOperand(is_word, segment, base, index, displacement)


def _register(number: i64, is_word: bool) -> Operand:
    return WordRegister(number) if is_word else ByteRegister(number)
