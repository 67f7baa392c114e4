"""Writes one LLVM function as text."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from .kinds import Unreachable


class Emitter:
    def __init__(self) -> None:
        self.allocas: list[str] = []
        self.body: list[str] = []
        self.declarations: dict[str, None] = {}
        self._names = 0
        self._regions: dict[str, int] = {}

    def name(self, prefix: str = "L") -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    def op(self, instruction: str) -> str:
        """Emit an instruction, and return the name of its result."""
        result = self.name("%v")
        self.body.append(f"{result} = {instruction}")
        return result

    def do(self, instruction: str) -> None:
        self.body.append(instruction)

    def call(self, returns: str, function: str, *arguments: str) -> str:
        """Call an intrinsic or the C library. Each argument is a type and a value."""
        types = ", ".join(argument.split()[0] for argument in arguments)
        self.declarations[f"declare {returns} @{function}({types})"] = None
        # LLVM's own versions of `pow` and the like may round differently from the ones Python calls.
        as_written = "" if function.startswith("llvm.") else " nobuiltin"
        return self.op(f"call {returns} @{function}({', '.join(arguments)}){as_written}")

    def alloca(self, llvm: str) -> str:
        pointer = self.name("%a")
        self.allocas.append(f"{pointer} = alloca {llvm}")
        return pointer

    def table(self, llvm: str, items: list[str]) -> str:
        """A constant array."""
        pointer = self.name("@table")
        listed = ", ".join(f"{llvm} {item}" for item in items)
        self.declarations[f"{pointer} = private constant [{len(items)} x {llvm}] [{listed}]"] = None
        return pointer

    def element(self, llvm: str, pointer: str, index: object) -> str:
        return self.op(f"getelementptr inbounds {llvm}, ptr {pointer}, i64 {index}")

    def apart(self, pointer: str) -> str:
        """A tag for a load or a store, which tells LLVM that no other pointer's writes reach this memory."""
        return f", !tbaa !{self._regions.setdefault(pointer, 2 * len(self._regions) + 2)}"

    def start(self, label: str) -> None:
        self.body.append(f"{label}:")

    def jump(self, label: str) -> None:
        self.body.append(f"br label %{label}")

    def leave(self, label: str) -> NoReturn:
        self.jump(label)
        raise Unreachable

    def branch(self, condition: str, yes: str, no: str, weights: str = "") -> None:
        self.body.append(f"br i1 {condition}, label %{yes}, label %{no}{weights}")

    def require(self, condition: str) -> None:
        """Carry on only if `condition` holds; otherwise the session is replayed interpreted."""
        holds = self.name()
        self.branch(condition, holds, "replay", ", !prof !0")
        self.start(holds)

    @contextmanager
    def only_if(self, condition: str) -> Iterator[None]:
        inside, after = self.name(), self.name()
        self.branch(condition, inside, after)
        self.start(inside)
        yield
        self.jump(after)
        self.start(after)

    def module(self, name: str, arguments: int) -> str:
        """The function returns 0 when it finishes, and 1 for a replay."""
        parameters = ", ".join(f"i64 %arg{at}" for at in range(arguments))
        head = [*self.declarations, f"define i64 @{name}({parameters}) nounwind {{", "entry:", *self.allocas]
        notes = ['!0 = !{!"branch_weights", i32 2000, i32 1}', '!1 = !{!"lab"}']
        for tag in self._regions.values():
            notes += [f"!{tag} = !{{!{tag + 1}, !{tag + 1}, i64 0}}", f'!{tag + 1} = !{{!"{tag}", !1, i64 0}}']
        return "\n".join([*head, *self.body, "replay:", "ret i64 1", "}", *notes])
