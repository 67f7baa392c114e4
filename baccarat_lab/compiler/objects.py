"""Objects known while compiling (the engine's, and strategies), and their fields."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass, field
from typing import Any

from ..strategy import Strategy, fields_of
from .frame import Frame, Slot, Unit
from .kinds import INT, TEXT, ListKind, Static, Unsupported, Value, static
from .scalars import kind_of

PACKAGE = __name__.split(".")[0]
_ENGINE = tuple(f"{PACKAGE}.{part}" for part in ("engine.", "game.", "compiler.heap"))
C_FUNCTION: Any = ctypes.CFUNCTYPE(None).__base__
Path = tuple[str, ...]


def is_engine(module: object) -> bool:
    return isinstance(module, str) and module.startswith(_ENGINE)


@dataclass(eq=False)
class Instance:
    """An object reached by `path` from argument number `root`. One made in compiled code has no `sample`."""

    cls: type
    sample: Any = None
    root: int = 0
    path: Path = ()
    fields: dict[str, Field] = field(default_factory=dict)
    values: dict[str, Value] = field(default_factory=dict)  # its fields then, each set once


@dataclass(eq=False)
class Field:
    """A slot that is filled from an image on entry: see `memory`."""

    slot: Slot
    root: int = 0
    path: Path = ()
    initial: Any = None
    in_image: bool = False
    assigned: bool = False
    read: bool = False  # a list that is only ever added to and cleared is left out


@dataclass(eq=False)
class Buffer:
    """The engine's fixed arrays, read without checks: bytes, a memoryview, a tuple, or a list that starts filled."""

    pointer: str
    llvm: str
    on_stack: int = 0  # the length of a list

    def get(self, f: Frame, index: str) -> Value:
        place = f.code.element(self.llvm, self.pointer, index)
        item = f.code.op(f"load {self.llvm}, ptr {place}{f.code.apart(self.pointer)}")
        return Value(INT, item if self.llvm == "i64" else f.code.op(f"zext {self.llvm} {item} to i64"))

    def put(self, f: Frame, index: str, item: str) -> None:
        f.code.do(f"store i64 {item}, ptr {f.code.element('i64', self.pointer, index)}{f.code.apart(self.pointer)}")


@dataclass(eq=False)
class Callback:
    """A C function of 64-bit integers."""

    pointer: str


def field_of(unit: Unit, owner: Instance, name: str) -> Field:
    if name not in owner.fields:
        owner.fields[name] = _discover(unit, owner, name)
        unit.learned = True
    return owner.fields[name]


def constant_list(unit: Unit, items: Any) -> Field:
    """A list outside any object, such as one at module level."""

    def make() -> Field:
        made = Field(unit.new_slot(), initial=items, in_image=True)
        made.slot.kind = _list_kind(unit, items, "a list that every session shares")
        unit.fields.append(made)
        unit.learned = True
        return made

    return unit.remember(("constant", id(items)), make)


def _discover(unit: Unit, owner: Instance, name: str) -> Field:
    made = Field(unit.new_slot(), owner.root, (*owner.path, name))
    if not hasattr(owner.sample, name):
        made.slot.checked = True
    else:
        made.initial = getattr(owner.sample, name)
        describe = _strategy_field if isinstance(owner.sample, Strategy) else _engine_field
        made.slot.kind = describe(unit, owner, name, made)
        made.in_image = not isinstance(made.slot.kind, Static) or isinstance(made.slot.kind.thing, Buffer | Callback)
    unit.fields.append(made)
    return made


def _strategy_field(unit: Unit, owner: Instance, name: str, made: Field) -> Any:
    value, is_state = made.initial, name.startswith("_") or name not in fields_of(owner.cls)
    is_own = name in vars(owner.sample)
    kind = kind_of(value)
    if is_own and is_state and (kind == TEXT or isinstance(value, dict)):
        advice = "Use a number or an Enum in place of text, and a list in place of a dict."
        raise Unsupported(f"it keeps {'text' if kind == TEXT else 'a dict'} as state (self.{name})", advice)
    if kind is not None:
        return kind
    if type(value) in (list, tuple):
        return _list_kind(unit, value, "" if is_own else "a list that every session shares")
    if type(value) is dict and not is_own:
        return Static(value)
    raise Unsupported(f"it uses self.{name}, which is of type {type(value).__name__}")


def _engine_field(unit: Unit, owner: Instance, name: str, made: Field) -> Any:
    value, pointer = made.initial, f"{made.slot.pointer}.at"
    if kind := kind_of(value):
        return kind
    if isinstance(value, bytes | memoryview | tuple):
        return Static(Buffer(pointer, "i8" if isinstance(value, bytes) else "i64"))
    if isinstance(value, list):
        return Static(Buffer(pointer, "i64", len(value))) if value else _list_kind(unit, value, "the table's own list")
    if isinstance(value, type):
        return Static(value)
    if isinstance(value, C_FUNCTION):
        return Static(Callback(pointer))
    return instance_of(unit, value, owner.root, made.path).kind


def instance_of(unit: Unit, sample: Any, root: int, path: Path = ()) -> Value:
    for hook in ("__getattr__", "__getattribute__", "__setattr__"):
        if isinstance(sample, Strategy) and getattr(type(sample), hook, None) is not getattr(object, hook, None):
            raise Unsupported(f"it defines {hook}", "Use plain fields.")
    return static(unit.remember(("instance", id(sample)), lambda: Instance(type(sample), sample, root, path)))


def _list_kind(unit: Unit, items: Any, read_only: str) -> ListKind:
    kinds = {kind_of(item) for item in items}
    if None in kinds:
        odd = next(item for item in items if kind_of(item) is None)
        raise Unsupported(f"it uses a list that holds a {type(odd).__name__}", "Use flat lists of numbers or Bets.")
    made = ListKind(isinstance(items, tuple))
    kind = unit.remember(("items", id(items)), lambda: made)
    if kind is not made:
        kind.root.read_only = "a list that has two names from the start"
        unit.learned = True
    kind.root.read_only = kind.root.read_only or read_only
    for item in sorted(kinds, key=str):
        unit.admit_item(kind, item)
    return kind
