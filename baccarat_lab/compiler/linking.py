"""Join the session loop and the routines that it calls into one LLVM module.

Fields are variables of the loop, so that they can live in registers. Around a call, those that the routine uses are
copied to a context struct and back. Routines pass that context on, and work in it directly.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from .emitter import FLAG, POINTER, WORD, Emitter
from .lines import WEIGHTS, FieldCopy

CONTEXT, DEPTH = "%context", "%depth"
# Keeps the replay exits apart. If LLVM merged them, the loop would set the number to return before every check.
_NO_MERGE = 'call void asm sideeffect "", ""() nomerge cold'


@dataclass
class Routine:
    """A `Routine` is a function that is called instead of inlined. It returns whether it finished, and its result."""

    code: Emitter
    parameters: Sequence[str] = ()
    result: str = ""


def outcome_of(result: str) -> str:
    """Return the LLVM type that a routine returns, given the type of its result."""
    return f"{{{FLAG}, {result or '{}'}}}"


class Linker:
    """A `Linker` writes the module.

    `variables` gives the LLVM type at each slot's pointer, and `fields` names the slots that last between hands.
    """

    def __init__(
        self, main: Emitter, routines: Mapping[str, Routine], variables: Mapping[str, str], fields: Set[str]
    ) -> None:
        self._main = main
        self._routines = routines
        self._variables = variables
        self._fields = fields
        touched = (pointer for routine in routines.values() for pointer in routine.code.touched)
        self._carried = [pointer for pointer in dict.fromkeys(touched) if pointer in fields or pointer in main.arrays]
        self._context = "{" + ", ".join(variables.get(pointer, POINTER) for pointer in self._carried) + "}"

    def module(self, name: str, arguments: int) -> str:
        shared = self._main.shared
        notes = [*WEIGHTS, '!1 = !{!"lab"}']
        for tag in shared.regions.values():
            notes += [f"!{tag} = !{{!{tag + 1}, !{tag + 1}, i64 0}}", f'!{tag + 1} = !{{!"{tag}", !1, i64 0}}']
        routines = [line for called, routine in self._routines.items() for line in self._routine(called, routine)]
        return "\n".join([*shared.declarations, *self._loop(name, arguments), *routines, *notes])

    def _loop(self, name: str, arguments: int) -> Iterator[str]:
        code = self._main
        parameters = ", ".join(f"{WORD} %arg{at}" for at in range(arguments))
        yield f"define {WORD} @{name}({parameters}) nounwind noinline {{\nentry:"
        yield f"{CONTEXT} = alloca {self._context}\n{DEPTH} = add {WORD} 0, 0"
        yield from code.allocas
        for pointer in dict.fromkeys([*code.touched, *self._carried]):
            if pointer in self._variables:
                yield f"{pointer} = alloca {self._variables[pointer]}"
        for pointer in self._carried:
            yield f"{pointer}.carried = {self._in_context(pointer)}"
        for line in code.body:
            yield from self._copy_fields(line) if isinstance(line, FieldCopy) else [str(line)]
        for number in code.replays.values():
            yield f"replay{number}:\n{_NO_MERGE}\nret {WORD} {number}"
        yield "}"

    def _routine(self, name: str, routine: Routine) -> Iterator[str]:
        code, outcome = routine.code, outcome_of(routine.result)
        parameters = ", ".join([f"{POINTER} noalias {CONTEXT}", f"{WORD} {DEPTH}", *routine.parameters])
        yield f"define internal {outcome} {name}({parameters}) nounwind noinline {{\nentry:"
        yield from code.allocas
        for pointer in code.touched:
            if pointer in self._fields:
                yield f"{pointer} = {self._in_context(pointer)}"
            elif pointer in self._variables:
                yield f"{pointer} = alloca {self._variables[pointer]}"
            elif pointer in self._main.arrays:
                yield f"{pointer}.carried = {self._in_context(pointer)}"
                yield f"{pointer} = load {POINTER}, {POINTER} {pointer}.carried"
        yield from (str(line) for line in code.body if not isinstance(line, FieldCopy))
        for number in code.replays.values():
            yield f"replay{number}:\nret {outcome} zeroinitializer"
        yield "}"

    def _in_context(self, pointer: str) -> str:
        return f"getelementptr {self._context}, {POINTER} {CONTEXT}, i32 0, i32 {self._carried.index(pointer)}"

    def _copy_fields(self, copy: FieldCopy) -> Iterator[str]:
        """Yield the instructions that copy fields to the context before a call, or back after it."""
        reached = self._reached_from(copy.routine)
        for pointer in self._carried:
            if not any(pointer in (code.written if copy.is_back else code.touched) for code in reached):
                continue
            if pointer not in self._fields:
                yield "" if copy.is_back else f"store {POINTER} {pointer}, {POINTER} {pointer}.carried"
                continue
            source, target = (f"{pointer}.carried", pointer) if copy.is_back else (pointer, f"{pointer}.carried")
            llvm, held = self._variables[pointer], self._main.name("%c")
            yield f"{held} = load {llvm}, {POINTER} {source}\nstore {llvm} {held}, {POINTER} {target}"

    def _reached_from(self, name: str) -> list[Emitter]:
        """Return the code of a routine, and of all those that it calls directly or indirectly."""
        names = [name]
        for caller in names:
            called = {line.routine for line in self._routines[caller].code.body if isinstance(line, FieldCopy)}
            names += called.difference(names)
        return [self._routines[reached].code for reached in names]
