"""Define the lines of IR that are more than text, because `flattening` or `linking` inspects them."""

from __future__ import annotations

from typing import NamedTuple

NEARLY_ALWAYS = ", !prof !0"
NEARLY_NEVER = ", !prof !2"
WEIGHTS = ('!0 = !{!"branch_weights", i32 2000, i32 1}', '!2 = !{!"branch_weights", i32 1, i32 2000}')


class Pure(str):
    """A `Pure` instruction is quick, has no effect and cannot trap, so it may run where its result is not wanted."""

    __slots__ = ()


class Read(NamedTuple):
    """A `Read` loads a variable."""

    result: str
    llvm: str
    pointer: str

    def __str__(self) -> str:
        return f"{self.result} = load {self.llvm}, ptr {self.pointer}"


class Write(NamedTuple):
    """A `Write` stores to a variable."""

    operand: str
    llvm: str
    pointer: str

    def __str__(self) -> str:
        return f"store {self.llvm} {self.operand}, ptr {self.pointer}"


class ReplayCheck(NamedTuple):
    """A `ReplayCheck` jumps to `replay` unless the condition `holds`.

    Given a `when`, it applies only if that is true.
    """

    holds: str
    replay: str
    after: str
    when: str = ""

    def __str__(self) -> str:
        failed = f"{self.after}.failed" if self.when else self.replay
        lines = [f"br i1 {self.holds}, label %{self.after}, label %{failed}{NEARLY_ALWAYS}"]
        if self.when:
            lines.append(f"{failed}:\nbr i1 {self.when}, label %{self.replay}, label %{self.after}")
        return "\n".join([*lines, f"{self.after}:"])


class FieldCopy(NamedTuple):
    """A `FieldCopy` marks where the fields that a routine uses are copied to its context, or back from it."""

    routine: str
    is_back: bool


Line = str | Read | Write | ReplayCheck | FieldCopy
