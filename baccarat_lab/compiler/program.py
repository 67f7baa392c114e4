"""A session loop, compiled for one strategy."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..engine.ledger import Ledger
from ..engine.session import Session
from ..engine.shoes import Shoes
from ..engine.snapshot import Snapshot
from . import calls, memory, native
from .emitter import Emitter
from .frame import Frame, Unit
from .heap import Heap
from .kinds import INT, ListKind, Maybe, Scalar, Unsupported, Value, thing_of
from .objects import instance_of
from .scalars import kind_of

ROOTS = 4  # the session, the shoes, the ledger and the heap
ARGUMENTS = ROOTS + 3  # then the column, and the first and last session
_MOST_PASSES = 40


@dataclass(eq=False)
class Program:
    """The IR, and the layout of the image that each root is passed as. It can be sent to a worker."""

    ir: str
    layouts: tuple[list[memory.Entry], ...]

    @cached_property
    def function(self) -> Callable[..., int]:
        """Takes the address of each image, then the column and the first and last session. Returns 1 for a replay."""
        return native.from_ir(self.ir, ARGUMENTS)

    def __getstate__(self) -> dict[str, Any]:
        return {"ir": self.ir, "layouts": self.layouts}

    def image(self, root: int, thing: object) -> Any:
        return memory.image_of(self.layouts[root], thing)


def translate(session: Session, shoes: Shoes, ledger: Ledger) -> Program:
    """Raises Unsupported. The arguments are samples: only their shape goes into the program."""
    unit = Unit()
    roots = [instance_of(unit, sample, root) for root, sample in enumerate((session, shoes, ledger, Heap()))]
    unit.heap = thing_of(roots[-1])
    numbers = [Value(INT, f"%arg{at}") for at in range(ROOTS, ARGUMENTS)]
    play: Any = Session.play_all
    top = Frame(unit, "top", play, "engine")

    def whole() -> None:
        memory.enter(top, ROOTS)
        calls.inline(top, play, [*roots[:-1], *numbers])

    for _ in range(_MOST_PASSES):
        unit.code, unit.learned, unit.refusal = Emitter(), False, None
        with _deep_recursion():
            if unit.passes(whole):
                unit.code.do("ret i64 0")
        if not unit.learned:
            break
    else:
        raise Unsupported("its types could not be settled")
    if unit.refusal is not None:
        raise unit.refusal
    for slot in unit.slots:
        if isinstance(slot.kind, Scalar | Maybe | ListKind):
            unit.code.allocas.append(f"{slot.pointer} = alloca {slot.kind.llvm}")
        if slot.checked:
            unit.code.allocas.append(f"{slot.pointer}.set = alloca i1")
    layouts = tuple(memory.layout(unit.fields, root) for root in range(ROOTS))
    return Program(unit.code.module(native.ENTRY, ARGUMENTS), layouts)


def shape_of(start: Snapshot) -> object:
    """Two starting states of one shape can share a program."""
    first_name: dict[int, str] = {}

    def shape(name: str, value: Any) -> object:
        if type(value) not in (list, tuple):
            return kind_of(value) or type(value)
        return type(value), frozenset(map(kind_of, value)), first_name.setdefault(id(value), name)

    return start.cls, tuple((name, shape(name, value)) for name, value in start.values.items())


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """Inlining nests dozens of Python calls for each level of a chain or an `elif`."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 5000))
    try:
        yield
    except RecursionError:
        raise Unsupported("it nests too deeply", "Use a list in place of a long run of elif.") from None
    finally:
        sys.setrecursionlimit(limit)
