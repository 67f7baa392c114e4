"""Compile the session loop, with one strategy inside it, into a `Program`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType

from ..codegen import native
from ..engine.ledger import Ledger
from ..engine.session import Session
from ..engine.shoes import Shoes
from ..system.collector import no_collection
from . import constants, initial_types, memory, turns
from .emitter import FLAG, WORD, Operand
from .frame import Author, Frame, Unit
from .linking import Linker
from .refusal import SourceLine, Unsupported
from .runtime.heap import Heap
from .syntax import calls
from .types.numbers import INT, integer
from .types.parts import part_of
from .types.unions import union_of
from .values import Type, Value

SESSION, SHOES, LEDGER, HEAP = ROOTS = range(4)
_ARGUMENTS = len(ROOTS) + 3  # then the column, and the first and last session
_LOOP = "play_all"
_MOST_PASSES = 100


@dataclass(eq=False)
class Program:
    """A `Program` holds the IR, and the layout of the image that each root is passed as. It can be sent to a worker."""

    ir: str
    layouts: list[memory.ImageLayout]
    replay_places: dict[int, SourceLine | None]  # by what the loop returns when it gives up
    question_types: list[Type]  # the types used in its questions to Python, by number
    unlike_numpy: set[type]
    skipped: list[SourceLine | None]  # the lines whose printing or logging it leaves out
    effort: native.Effort = native.Effort.FULL

    @cached_property
    def function(self) -> Callable[..., int]:
        """Return the machine code as a callable.

        It takes the address of some turns and their number, that of each image but the session's, and the last session.
        """
        return native.load(self.ir, lambda: self.ir, self.effort).function(turns.ENTRY, turns.ARGUMENTS)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "function"}

    def image(self, root: int, thing: object, engine: memory.EngineWords | None = None) -> memory.LoadedImage:
        """Build the image of the object passed as argument `root`. Raise `Unsupported` if it does not fit."""
        with _deep_recursion():
            engine = engine or memory.EngineWords.of(self.layouts[root], thing)
            return memory.image_of(self.layouts[root], thing, engine, self.question_types, self.unlike_numpy)


class _Language:
    lift = staticmethod(constants.lift)
    inline = staticmethod(calls.inline)
    call = staticmethod(calls.call)
    type_of = staticmethod(initial_types.type_of)
    union = staticmethod(union_of)

    @staticmethod
    def word(operand: Operand) -> Value:
        return integer(operand) if isinstance(operand, int) else Value(INT, operand)


def translate(session: Session, shoes: Shoes, ledger: Ledger) -> Program:
    """Compile `Session.play_all`, or raise `Unsupported`.

    The arguments are samples: only their shape goes into the program.
    """
    samples = (session, shoes, ledger, Heap())
    unit = Unit(_Language())
    *parts, unit.heap = (Value(part_of(unit, sample, root)) for root, sample in enumerate(samples))
    unit.session = parts[SESSION]
    numbers = [Value(INT, f"%arg{at}") for at in range(len(ROOTS), _ARGUMENTS)]
    play_all = Session.play_all
    assert isinstance(play_all, FunctionType)
    top = Frame(unit, "top", play_all, Author.ENGINE)

    def whole() -> None:
        memory.enter(top, len(ROOTS))
        calls.inline(top, play_all, Author.ENGINE, [*parts, *numbers], {})
        unit.code.ret(WORD, 0)

    _until_settled(unit, whole)
    layouts = [memory.layout(unit.fields, root) for root in ROOTS]
    places = {code: place for place, code in unit.code.replays.items()}
    program = Program(_module(unit), layouts, places, list(unit.question_types), unit.unlike_numpy, unit.skipped)
    for root, sample in enumerate(samples):
        program.image(root, sample)
    return program


def _until_settled(unit: Unit, whole: Callable[[], None]) -> None:
    """Repeat the translation until a pass learns nothing new, and raise that pass's refusal if it has one."""
    for _ in range(_MOST_PASSES):
        unit.begin_pass()
        with _deep_recursion(), no_collection():
            unit.falls_through(whole)
        if not unit.learned:
            break
    else:
        raise unit.refusal or Unsupported("its types could not be settled")
    if unit.refusal is not None:
        raise unit.refusal


def _module(unit: Unit) -> str:
    variables = {slot.pointer: slot.type.llvm for slot in unit.slots if slot.type is not None and slot.type.llvm}
    variables |= {slot.is_set: FLAG for slot in unit.slots if slot.may_be_unset}
    fields = {pointer for field in unit.fields for pointer in (field.slot.pointer, field.slot.is_set)}
    loop = Linker(unit.code, unit.routines, variables, fields).module(_LOOP, _ARGUMENTS)
    return f"{loop}\n{turns.entry_for(_LOOP)}"


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """Raise the recursion limit, since inlining nests dozens of calls for each level of a chain or an `elif`."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 5000))
    try:
        yield
    except RecursionError:
        raise Unsupported("it nests too deeply", "Use a list in place of a long run of elif.") from None
    finally:
        sys.setrecursionlimit(limit)
