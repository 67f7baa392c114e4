"""Turn a small `if` into branchless code, which computes both arms and keeps one.

A strategy's `if` mostly follows the cards, so the processor would mispredict it on every other hand.
"""

from __future__ import annotations

from collections.abc import Sequence

from .emitter import FLAG, REAL, WORD, Emitter
from .lines import Line, Pure, Read, ReplayCheck, Write

_MOST_WORK = 60  # instructions in both arms; more would cost more than a wrong guess

Arm = Sequence[Line]


def can_flatten(*arms: Arm) -> bool:
    """Return whether the arms are short, and safe to run when they are not taken."""
    if sum(map(len, arms)) > 4 * _MOST_WORK:
        return False
    work = [line for arm in arms for line in arm if not isinstance(line, Read | Write)]
    return len(work) <= _MOST_WORK and all(isinstance(line, Pure | ReplayCheck) for line in work)


def flatten(code: Emitter, condition: str, yes: Arm, no: Arm) -> None:
    """Emit both arms, and then select the new value of each variable that either one writes."""
    condition = code.freeze(condition)
    if_so = _without_writes(code, yes, condition)
    if_not = _without_writes(code, no, code.negate(condition))
    for pointer, write in (if_so | if_not).items():
        old = "" if pointer in if_so and pointer in if_not else code.read(write.llvm, pointer)
        first, second = (arm[pointer].operand if pointer in arm else old for arm in (if_so, if_not))
        code.write(write.llvm, _chosen(code, write.llvm, condition, first, second), pointer)


def _without_writes(code: Emitter, arm: Arm, when: str) -> dict[str, Write]:
    """Emit an arm, and return the last write that it would have made to each variable."""
    writes: dict[str, Write] = {}
    for line in arm:
        if isinstance(line, Write):
            writes[line.pointer] = line
        elif isinstance(line, Read) and line.pointer in writes:
            code.body.append(Pure(f"{line.result} = freeze {line.llvm} {writes[line.pointer].operand}"))
        elif isinstance(line, ReplayCheck):
            applies = code.select(FLAG, when, line.when, "false") if line.when else when
            holds = code.freeze(line.holds)
            code.body.append(line._replace(holds=holds, when=applies))
        else:
            code.body.append(line)
    return writes


def _chosen(code: Emitter, llvm: str, condition: str, yes: str, no: str) -> str:
    """Emit a select that stays branchless in machine code."""
    if llvm != REAL:
        return code.select(llvm, condition, yes, no, unpredictable=True)
    # x86 would branch to select a double, so select its bits. They are made opaque, or LLVM would undo this.
    first, second = (code.opaque(code.cast("bitcast", real, REAL, WORD)) for real in (yes, no))
    return code.cast("bitcast", code.select(WORD, condition, first, second, unpredictable=True), WORD, REAL)
