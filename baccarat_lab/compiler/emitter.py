"""Writes one LLVM function as text. An operand is the text of a register or a constant."""

from __future__ import annotations

import itertools
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NoReturn

from ..ir import GOLDEN
from .lines import NEARLY_ALWAYS, Check, Line, Pure, Read, Write
from .refusal import Place, Unreachable
from .words import TAGGED, TAGGED_SPAN

FLAG, WORD, REAL, POINTER = "i1", "i64", "double", "ptr"
Operand = str | int
_SLOW_OR_TRAPPING = ("sdiv", "srem", "udiv", "urem", "fdiv", "frem")


def real_bits(number: float) -> int:
    return int.from_bytes(struct.pack("<d", number), "little", signed=True)


def real_constant(number: float) -> str:
    return f"0x{real_bits(number) % 2**64:016X}"


@dataclass
class Shared:
    """What the functions of one module have in common."""

    declarations: dict[str, None] = field(default_factory=dict)
    regions: dict[str, int] = field(default_factory=dict)
    names: Iterator[int] = field(default_factory=itertools.count)


class Emitter:
    def __init__(self, shared: Shared, place: Place | None = None) -> None:
        self.shared = shared
        self.place = place  # the user's line that is being translated
        self.replays: dict[Place | None, int] = {}  # what the function returns when a line asks for a replay
        self.allocas: list[str] = []
        self.body: list[Line] = []
        self.touched: dict[str, None] = {}  # pointers
        self.written: set[str] = set()
        self.is_rare = False  # whether the arm in hand has called a rare function
        self.arrays: set[str] = set()  # the pointers that it defines by name

    @property
    def size(self) -> int:
        return len(self.body)

    def name(self, prefix: str = "L") -> str:
        return f"{prefix}{next(self.shared.names)}"

    def op(self, instruction: str, result: str = "") -> str:
        """Emit an instruction, and return the name of its result."""
        if result:
            self.arrays.add(result)
        else:
            result = f"%v{next(self.shared.names)}"
        self.body.append(f"{result} = {instruction}")
        return result

    def pure(self, instruction: str) -> str:
        result = f"%v{next(self.shared.names)}"
        self.body.append(Pure(f"{result} = {instruction}"))
        return result

    # Values

    def words(self, operation: str, left: Operand, right: Operand) -> str:
        """Such as `add`, `and` or `icmp slt`."""
        return self._binary(operation, WORD, left, right)

    def reals(self, operation: str, left: str, right: str) -> str:
        return self._binary(operation, REAL, left, right)

    def flags(self, operation: str, left: str, right: str) -> str:
        return self._binary(operation, FLAG, left, right)

    def _binary(self, operation: str, llvm: str, left: Operand, right: Operand) -> str:
        emit = self.op if operation in _SLOW_OR_TRAPPING else self.pure
        return emit(f"{operation} {llvm} {left}, {right}")

    def negate(self, flag: str) -> str:
        return self.flags("xor", flag, "true")

    def select(self, llvm: str, condition: str, yes: Operand, no: Operand, unpredictable: bool = False) -> str:
        note = ", !unpredictable !{}" if unpredictable else ""
        return self.pure(f"select {FLAG} {condition}, {llvm} {yes}, {llvm} {no}{note}")

    def frozen(self, flag: str) -> str:
        """Safe to branch on, even if it was worked out from values that mean nothing."""
        return self.pure(f"freeze {FLAG} {flag}")

    def hidden(self, word: Operand) -> str:
        """The same word in a register, of which LLVM then knows nothing."""
        return self.pure(f'call {WORD} asm "", "=r,0"({WORD} {word}) nounwind willreturn memory(none)')

    def cast(self, how: str, operand: Operand, source: str, target: str) -> str:
        return self.pure(f"{how} {source} {operand} to {target}")

    def extract(self, llvm: str, struct: str, position: int) -> str:
        return self.pure(f"extractvalue {llvm} {struct}, {position}")

    def call(self, returns: str, function: str, takes: str, *arguments: Operand) -> str:
        """Call an intrinsic or the C library, with arguments that are all of the type `takes`."""
        self.shared.declarations[f"declare {returns} @{function}({', '.join([takes] * len(arguments))})"] = None
        listed = ", ".join(f"{takes} {argument}" for argument in arguments)
        if function.startswith("llvm."):
            return self.pure(f"call {returns} @{function}({listed})")
        # LLVM's own versions of `pow` and the like may round differently from the ones Python calls.
        return self.op(f"call {returns} @{function}({listed}) nobuiltin")

    def scrambled(self, first: Operand, second: Operand) -> str:
        """A step of a hash, which is never negative."""
        product = self.words("mul", self.words("xor", first, second), GOLDEN)
        return self.words("and", self.words("xor", product, self.words("lshr", product, 32)), 2**63 - 1)

    def is_tagged(self, word: str) -> str:
        return self.words("icmp ult", self.words("sub", word, TAGGED), TAGGED_SPAN)

    def is_under(self, real: str, bound: float) -> str:
        """Whether its size is under `bound`. A NaN's is not."""
        return self.reals("fcmp olt", self.call(REAL, "llvm.fabs.f64", REAL, real), real_constant(bound))

    # Memory

    def alloca(self, llvm: str, pointer: str = "") -> str:
        if pointer:
            self.arrays.add(pointer)
        pointer = pointer or self.name("%a")
        self.allocas.append(f"{pointer} = alloca {llvm}")
        return pointer

    def element(self, llvm: str, pointer: str, index: Operand) -> str:
        self.touched[pointer] = None
        return self.op(f"getelementptr inbounds {llvm}, ptr {pointer}, {WORD} {index}")

    def load(self, llvm: str, pointer: str, region: str = "") -> str:
        self.touched[pointer] = None
        return self.op(f"load {llvm}, ptr {pointer}{self._apart(region)}")

    def store(self, llvm: str, operand: Operand, pointer: str, region: str = "") -> None:
        self.touched[pointer] = None
        self.written.add(pointer)
        self.body.append(f"store {llvm} {operand}, ptr {pointer}{self._apart(region)}")

    def read(self, llvm: str, variable: str) -> str:
        self.touched[variable] = None
        result = self.name("%v")
        self.body.append(Read(result, llvm, variable))
        return result

    def write(self, llvm: str, operand: str, variable: str) -> None:
        self.touched[variable] = None
        self.written.add(variable)
        self.body.append(Write(operand, llvm, variable))

    def move_words(self, source: str, target: str, count: str) -> None:
        function = "@llvm.memmove.p0.p0.i64"
        self.shared.declarations[f"declare void {function}(ptr, ptr, {WORD}, {FLAG})"] = None
        size = self.words("mul nsw", count, 8)
        self.body.append(f"call void {function}(ptr {target}, ptr {source}, {WORD} {size}, {FLAG} false)")

    def clear_words(self, target: str, count: int) -> None:
        function = "@llvm.memset.p0.i64"
        self.shared.declarations[f"declare void {function}(ptr, i8, {WORD}, {FLAG})"] = None
        self.body.append(f"call void {function}(ptr {target}, i8 0, {WORD} {8 * count}, {FLAG} false)")

    def look_up(self, words: Sequence[int], index: str) -> str:
        """An item of a constant array."""
        if len(words) <= 8 and all(0 <= word < 256 for word in words):  # a shift is quicker than a load
            packed = int.from_bytes(bytes(words), "little", signed=True)
            return self.words("and", self.words("lshr", packed, self.words("shl", index, 3)), 255)
        table = self.name("@table")
        listed = ", ".join(f"{WORD} {word}" for word in words)
        self.shared.declarations[f"{table} = private constant [{len(words)} x {WORD}] [{listed}]"] = None
        return self.load(WORD, self.element(WORD, table, index))

    def _apart(self, region: str) -> str:
        """A tag which tells LLVM that no write to another region reaches this one."""
        regions = self.shared.regions
        return f", !tbaa !{regions.setdefault(region, 2 * len(regions) + 3)}" if region else ""

    # Control

    def start(self, label: str) -> None:
        self.body.append(f"{label}:")

    def jump(self, label: str) -> None:
        self.body.append(f"br label %{label}")

    def leave(self, label: str) -> NoReturn:
        self.jump(label)
        raise Unreachable

    def branch(self, condition: str, yes: str, no: str, nearly_always: bool = False) -> None:
        weights = NEARLY_ALWAYS if nearly_always else ""
        self.body.append(f"br {FLAG} {condition}, label %{yes}, label %{no}{weights}")

    def unless(self, condition: str, label: str, rarely: bool = False) -> None:
        """Go to `label` unless `condition` holds."""
        holds = self.name()
        self.branch(condition, holds, label, nearly_always=rarely)
        self.start(holds)

    @contextmanager
    def only_if(self, condition: str) -> Iterator[None]:
        after = self.name()
        self.unless(condition, after)
        yield
        self.jump(after)
        self.start(after)

    def mark_rare(self) -> None:
        """A branch's weights are lost when LLVM merges it with another, and a cold call is not."""
        self.is_rare = True
        self.shared.declarations["declare void @llvm.sideeffect()"] = None
        self.body.append("call void @llvm.sideeffect() cold")

    def replay_label(self) -> str:
        """Where to go for the session to be replayed interpreted."""
        return f"replay{self.replays.setdefault(self.place, len(self.replays) + 1)}"

    def replay(self) -> NoReturn:
        self.is_rare = True
        self.leave(self.replay_label())

    def require(self, condition: str) -> None:
        self.body.append(Check(condition, self.replay_label(), self.name()))

    def give_back(self, llvm: str, operand: Operand) -> None:
        self.body.append(f"ret {llvm} {operand}")
