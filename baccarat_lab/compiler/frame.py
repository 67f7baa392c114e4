"""The state of a translation: what has been inferred so far, and the function being inlined."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from .emitter import Emitter
from .kinds import (
    Kind,
    ListKind,
    Maybe,
    Scalar,
    Static,
    TupleKind,
    Unreachable,
    Unsupported,
    Value,
    join_scalars,
    mixed,
    tuple_of,
)
from .scalars import widen

if TYPE_CHECKING:
    from .objects import Field, Instance

T = TypeVar("T")


@dataclass
class Slot:
    """A variable. It has one kind throughout, which widens as assignments are found."""

    pointer: str
    kind: Kind | None = None
    parts: list[Slot] = field(default_factory=list)  # of a tuple
    checked: bool = False  # it may be read before it is set


class Unit:
    """A translation. It is repeated until a pass learns nothing new, and only that pass's code is kept."""

    def __init__(self) -> None:
        self.code = Emitter()
        self.learned = False
        self.refusal: Unsupported | None = None
        self.slots: list[Slot] = []
        self.fields: list[Field] = []
        self.heap: Instance
        self._remembered: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, make: Callable[[], T]) -> T:
        """The one thing made for `key`, in this pass or an earlier one."""
        if key not in self._remembered:
            self._remembered[key] = make()
        found: T = self._remembered[key]
        return found

    def new_slot(self, checked: bool = False) -> Slot:
        self.slots.append(Slot(f"%s{len(self.slots)}", checked=checked))
        return self.slots[-1]

    def store(self, slot: Slot, value: Value) -> None:
        self.admit(slot, value.kind)
        if slot.checked:
            self.code.do(f"store i1 true, ptr {slot.pointer}.set")
        if isinstance(slot.kind, TupleKind):
            slot.parts = slot.parts or [self.new_slot() for _ in value.items]
            for part, item in zip(slot.parts, value.items, strict=True):
                self.store(part, item)
        elif isinstance(slot.kind, Scalar | Maybe | ListKind):
            self.code.do(f"store {slot.kind.llvm} {widen(self.code, value, slot.kind).ir}, ptr {slot.pointer}")

    def load(self, slot: Slot) -> Value:
        if slot.kind is None:
            self.code.leave("replay")
        if slot.checked:
            self.code.require(self.code.op(f"load i1, ptr {slot.pointer}.set"))
        if isinstance(slot.kind, TupleKind):
            return tuple_of([self.load(part) for part in slot.parts])
        if isinstance(slot.kind, Static):
            return Value(slot.kind)
        return Value(slot.kind, self.code.op(f"load {slot.kind.llvm}, ptr {slot.pointer}"))

    def unset(self, slot: Slot) -> None:
        if slot.checked:
            self.code.do(f"store i1 false, ptr {slot.pointer}.set")

    def admit(self, slot: Slot, kind: Kind) -> None:
        """Widen `slot` to hold `kind`."""
        old = slot.kind
        if old is None:
            slot.kind = kind
        elif isinstance(old, Scalar | Maybe) and isinstance(kind, Scalar | Maybe):
            slot.kind = join_scalars(old, kind)
        elif isinstance(old, ListKind) and isinstance(kind, ListKind):
            self.unite(old.root, kind.root)
        elif isinstance(old, Static) and isinstance(kind, Static):
            if old.thing is not kind.thing:
                raise Unsupported("one variable holds two different objects", "Use a variable for each.")
        elif old != kind:
            raise mixed(old, kind)
        self.learned |= slot.kind != old

    def admit_item(self, kind: ListKind, item: Kind | None) -> None:
        if item is None:
            return
        if not isinstance(item, Scalar | Maybe):
            raise Unsupported(f"it keeps {item.name} inside a list", "Use flat lists of numbers or Bets.")
        old = kind.root.item
        kind.root.item = item if old is None else join_scalars(old, item)
        self.learned |= kind.root.item != old

    def unite(self, first: ListKind, second: ListKind) -> None:
        if first is second:
            return
        if first.is_tuple != second.is_tuple:
            raise Unsupported("one variable holds a list and also a tuple", "Use lists for both.")
        self.admit_item(first, second.item)
        first.changed |= second.changed
        first.read_only = first.read_only or second.read_only
        second.parent = first
        self.learned = True

    def passes(self, step: Callable[[], object]) -> bool:
        """Translate one arm of a branch, and tell whether control can leave it at the bottom.

        A refusal is only noted, since wider kinds in a later pass may lift it.
        """
        try:
            step()
        except Unreachable:
            return False
        except Unsupported as refusal:
            self.refusal = self.refusal or refusal
            self.code.jump("replay")
            return False
        return True


@dataclass
class Frame:
    """One inlined call. `key` tells it from every other, and is the same in each pass."""

    unit: Unit
    key: Hashable
    function: FunctionType
    author: Literal["user", "engine", "library"]
    callers: tuple[Frame, ...] = ()
    names: dict[str, Value | Slot] = field(default_factory=dict)
    loops: list[Callable[[bool], Any]] = field(default_factory=list)  # each leaves its loop: True breaks
    give_back: Callable[[Value], Any] | None = None
    site: Hashable = None  # the expression being translated

    @property
    def code(self) -> Emitter:
        return self.unit.code

    @property
    def for_user(self) -> bool:
        """Whether this is the user's code, or a built-in that the user called."""
        return self.callers[-1].for_user if self.author == "library" else self.author == "user"

    def at(self, site: Hashable) -> Frame:
        moved = Frame.__new__(Frame)
        moved.__dict__ = self.__dict__ | {"site": site}
        return moved

    def within(self, tag: Hashable) -> Frame:
        """A site of its own, for one step of the current expression."""
        return self.at((self.site, tag))

    def nested(self) -> Frame:
        """The scope of a comprehension."""
        return replace(self, key=(self.key, self.site), names=dict(self.names))

    def slot(self, tag: Hashable = None) -> Slot:
        return self.unit.remember((self.key, self.site, "slot", tag), self.unit.new_slot)

    def local(self, name: str) -> Slot:
        slot = self.unit.remember((self.key, name), lambda: self.unit.new_slot(checked=self.author == "user"))
        self.names[name] = slot
        self.unit.unset(slot)
        return slot

    def outer(self, name: str) -> Any:
        """A name from the closure, the module or the built-ins."""
        code, closure = self.function.__code__, self.function.__closure__ or ()
        try:
            if name in code.co_freevars:
                return closure[code.co_freevars.index(name)].cell_contents
            return self.function.__globals__[name] if name in self.function.__globals__ else getattr(builtins, name)
        except (AttributeError, ValueError):
            raise Unsupported(f"the name '{name}' is not defined", "Define it, or check its spelling.") from None

    def fork(self, condition: Value, yes: Callable[[], object], no: Callable[[], object]) -> None:
        """An if and its else."""
        if isinstance(condition.const, bool):
            (yes if condition.const else no)()
            return
        first, second, after = self.code.name(), self.code.name(), self.code.name()
        self.code.branch(condition.ir, first, second)
        reached = False
        for label, arm in ((first, yes), (second, no)):
            self.code.start(label)
            if self.unit.passes(arm):
                self.code.jump(after)
                reached = True
        if not reached:
            raise Unreachable
        self.code.start(after)

    def choose(self, condition: Value, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        """A conditional expression."""
        if isinstance(condition.const, bool):
            return yes() if condition.const else no()
        slot = self.slot("choice")
        self.fork(condition, lambda: self.unit.store(slot, yes()), lambda: self.unit.store(slot, no()))
        return self.unit.load(slot)
