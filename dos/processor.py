"""An x86 in real mode, on unicorn, wired to the machine's memory, ports and interrupts.

Unicorn hands every INT to a hook. A vector that still points at its ROM stub is served here, in
Python; any other is entered as the processor would. The stubs exist because programs also call
and chain to old vectors directly. Time never moves inside a hook: a hook asks for an *action*,
which runs once unicorn has stopped, so the machine can be saved whenever one is done.
"""

import ctypes
from collections.abc import Callable
from typing import Final

import unicorn
from unicorn import x86_const as x86
from unicorn.unicorn import Uc, UcError

from dos import bios_data as data
from dos.bios_calls import BiosCalls, KeyNeeded
from dos.dos_calls import DosCalls, ProgramExit
from dos.faults import Crash, Unsupported
from dos.loader import Entry
from dos.registers import INTERRUPTS_ENABLED, TRAP, Registers
from dos.system import PSP_SEGMENT, System
from hw.machine import AT_CHECKPOINT
from hw.ram import RAM_BYTES, far, linear, read_long
from hw.state import State, Stateful

DIVIDE_ERROR: Final = 0x00
INT_OPCODE: Final = 0xCD
INT_BYTES: Final = 2

_STI: Final = 0xFB
_IRET: Final = 0xCF
_RETURN_KEEPING_FLAGS: Final = (0xCA, 0x02, 0x00)
_NO_END: Final = RAM_BYTES

Action = Callable[[], None]


def _stub(vector: int) -> bytes:
    call = (INT_OPCODE, vector)
    if vector == data.TIMER_VECTOR:
        return bytes((*call, INT_OPCODE, data.USER_TIMER_VECTOR, *call))
    if vector in (data.KEYBOARD_VECTOR, data.USER_TIMER_VECTOR):
        return bytes((*call, _IRET))
    return bytes((_STI, *call, *_RETURN_KEEPING_FLAGS))


class Processor(Stateful):
    def __init__(self, system: System, entry: Entry) -> None:
        self._bios = system.bios
        self._machine = system.machine
        self._ram = system.machine.ram
        self.cpu = Uc(unicorn.UC_ARCH_X86, unicorn.UC_MODE_16)
        self._mapped = (ctypes.c_char * RAM_BYTES).from_buffer(self._ram)
        self.cpu.mem_map_ptr(0, RAM_BYTES, unicorn.UC_PROT_ALL, ctypes.addressof(self._mapped))
        self.registers = Registers(self.cpu, self._ram)
        self.bios_calls = BiosCalls(system, self.registers)
        self.dos_calls = DosCalls(system, self.registers)
        self.services: dict[int, Callable[[], None]] = {
            data.USER_TIMER_VECTOR: lambda: None,
            **self.bios_calls.handlers,
            **self.dos_calls.handlers,
        }
        self.exit_status: int | None = None
        self._action: Action | None = None
        for vector in range(data.VECTOR_COUNT):
            start = linear(data.rom_handler(vector))
            self._ram[start : start + len(_stub(vector))] = _stub(vector)
        self._start_at(entry)
        self.cpu.hook_add(unicorn.UC_HOOK_INTR, self._on_interrupt)
        self.cpu.hook_add(unicorn.UC_HOOK_INSN, self._on_in, aux1=x86.UC_X86_INS_IN)
        self.cpu.hook_add(unicorn.UC_HOOK_INSN, self._on_out, aux1=x86.UC_X86_INS_OUT)

    def save(self) -> State:
        return {"registers": self.registers.save(), "dos": self.dos_calls.save()}

    def load(self, state: State) -> None:
        self.registers.load(state["registers"])
        self.dos_calls.load(state["dos"])
        self.exit_status = self._action = None

    def watch(self, pointer: int, hook: Callable[[], None]) -> int:
        """Calls `hook` before the instruction at a far address. Returns unicorn's handle."""
        address = linear(pointer)
        self.cpu.ctl_remove_cache(address, address + 1)
        return int(
            self.cpu.hook_add(unicorn.UC_HOOK_CODE, lambda *_: hook(), begin=address, end=address)
        )

    def unwatch(self, pointer: int, handle: int) -> None:
        self.cpu.hook_del(handle)
        self.cpu.ctl_remove_cache(linear(pointer), linear(pointer) + 1)

    def patch(self, pointer: int, code: bytes) -> None:
        address = linear(pointer)
        self._ram[address : address + len(code)] = code
        self.cpu.ctl_remove_cache(address, address + len(code))

    def stop_for(self, action: Action) -> None:
        """From a hook: stops unicorn, then does the action."""
        self._action = action
        self.cpu.emu_stop()

    def run(self) -> None:
        """Runs until the program exits."""
        while self.exit_status is None:
            self._machine.reach(AT_CHECKPOINT)
            self.step()

    def step(self) -> None:
        """Takes a waiting interrupt, runs until a hook asks for an action, and does that."""
        r = self.registers
        if self._machine.wants_service() and r.flags & INTERRUPTS_ENABLED:
            self._enter(self._machine.pic.acknowledge())
        try:
            self.cpu.emu_start(linear(far(r.cs, r.ip)), _NO_END)
        except UcError as error:
            raise Crash(f"the processor ran into garbage at {r.cs:04X}:{r.ip:04X}") from error
        except ProgramExit as ending:
            self.exit_status = ending.status
            return
        action, self._action = self._action, None
        # Only HLT stops unicorn unasked.
        (action or self._machine.wait)()

    def _start_at(self, entry: Entry) -> None:
        r = self.registers
        r.jump(entry.code)
        r.ss, r.sp = divmod(entry.stack, 0x10000)
        r.ds = r.es = PSP_SEGMENT
        r.set_flag(INTERRUPTS_ENABLED, True)

    def _enter(self, vector: int) -> None:
        r = self.registers
        flags = r.flags
        r.push(flags, r.cs, r.ip)
        r.flags = flags & ~(INTERRUPTS_ENABLED | TRAP)
        r.jump(read_long(self._ram, data.vector_address(vector)))

    def _on_interrupt(self, _cpu: Uc, vector: int, _data: object) -> None:
        r = self.registers
        is_hooked = read_long(self._ram, data.vector_address(vector)) != data.rom_handler(vector)
        if vector in self.services and not is_hooked:
            self._serve(vector)
        elif r.cs != data.ROM_SEGMENT or r.ip // data.STUB_BYTES != vector:
            self.stop_for(lambda: self._enter(vector))
        elif vector in self.services:
            self._serve(vector)
        elif vector == data.TIMER_VECTOR and r.ip % data.STUB_BYTES == INT_BYTES:
            self._bios.count_tick()
        elif vector == data.TIMER_VECTOR:
            self._bios.end_interrupt()
            self.stop_for(self._return_from_interrupt)
        elif vector == data.KEYBOARD_VECTOR:
            self._bios.keyboard_interrupt()
            self.stop_for(self._return_from_interrupt)
        elif vector == DIVIDE_ERROR:
            raise Crash("division by zero")
        else:
            raise Unsupported(f"INT {vector:02X}h AH={r.ah:02X}h")

    def _serve(self, vector: int) -> None:
        try:
            self.services[vector]()
        except KeyNeeded:
            self.stop_for(self._wait_and_call_again)

    def _wait_and_call_again(self) -> None:
        self.registers.ip -= INT_BYTES
        self.registers.set_flag(INTERRUPTS_ENABLED, True)
        self._machine.wait()

    def _return_from_interrupt(self) -> None:
        self.registers.flags = self.registers.stack_word(4)
        self.registers.return_far(2)

    def _on_in(self, _cpu: Uc, port: int, size: int, _data: object) -> int:
        return sum(self._machine.read_port(port + byte) << 8 * byte for byte in range(size))

    def _on_out(self, _cpu: Uc, port: int, size: int, value: int, _data: object) -> None:
        for byte in range(size):
            self._machine.write_port(port + byte, value >> 8 * byte & 0xFF)
