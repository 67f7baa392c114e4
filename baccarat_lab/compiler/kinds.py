"""The types that the compiler infers, and the values that have them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any

UNKNOWN: Any = object()


class Unsupported(Exception):
    """Python that does not compile: what it does, what to write instead, and where."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.advice = advice or "Keep to numbers, Bets, lists of them and `math`, or move this into start()."
        self.place: tuple[str, int] | None = None


class Unreachable(Exception):
    """Control never passes the point being translated."""


@dataclass(frozen=True)
class Scalar:
    """`cls` is the class of an enum member (held as its position, from 1) or of a Card."""

    name: str
    llvm: str = "i64"
    cls: Any = None


BOOL = Scalar("a bool", "i1")
INT = Scalar("an int")
FLOAT = Scalar("a float", "double")
NUMBER = Scalar("an int or a float", "double")  # exact while under 2**53, which is checked
TEXT = Scalar("text")  # held as a hash, so it can only be compared
NONE = Scalar("None")
NUMERIC = (BOOL, INT, FLOAT, NUMBER)


def coded(cls: type) -> Scalar:
    return Scalar(f"a {cls.__name__}", "i64", cls)


def is_enum(kind: Kind) -> bool:
    return isinstance(kind, Scalar) and kind.cls is not None and issubclass(kind.cls, Enum)


@dataclass(frozen=True)
class Maybe:
    """A scalar or None."""

    of: Scalar
    llvm = "i64"

    @property
    def name(self) -> str:
        return f"{self.of.name} or None"


class ListKind:
    """Lists that may be the same list share one kind, found through `root`."""

    llvm = "i64"
    name = "a list"

    def __init__(self, is_tuple: bool = False) -> None:
        self.is_tuple = is_tuple
        self.parent: ListKind | None = None
        self.item: Scalar | Maybe | None = None  # None while nothing is known to go in
        self.changed = False
        self.read_only = ""  # the reason, where a strategy must not change it

    @property
    def root(self) -> ListKind:
        return self if self.parent is None else self.parent.root


@dataclass(frozen=True)
class TupleKind:
    length: int
    name = "a tuple"


@dataclass(frozen=True, eq=False)
class Static:
    """Something known while compiling: a module, a function, an object of the engine."""

    thing: Any
    name = "an object"


Kind = Scalar | Maybe | ListKind | TupleKind | Static


@dataclass(frozen=True)
class Value:
    kind: Kind
    ir: str = ""
    const: Any = UNKNOWN
    items: tuple[Value, ...] = ()  # of a tuple
    sign: str = ""  # an integer with the same sign, which is known sooner


def static(thing: Any) -> Value:
    return Value(Static(thing))


def thing_of(value: Value) -> Any:
    return value.kind.thing if isinstance(value.kind, Static) else UNKNOWN


def tuple_of(items: list[Value] | tuple[Value, ...]) -> Value:
    return Value(TupleKind(len(items)), items=tuple(items))


def join_scalars(first: Scalar | Maybe, second: Scalar | Maybe) -> Scalar | Maybe:
    """The kind that holds values of both."""
    if first == second:
        return first
    if NONE in (first, second) or isinstance(first, Maybe) or isinstance(second, Maybe):
        plain = [kind.of if isinstance(kind, Maybe) else kind for kind in (first, second) if kind != NONE]
        joined = join_scalars(plain[0], plain[-1])
        assert isinstance(joined, Scalar)
        return Maybe(joined)
    if first in NUMERIC and second in NUMERIC:
        return INT if {first, second} == {BOOL, INT} else NUMBER
    raise mixed(first, second)


def mixed(first: Kind, second: Kind) -> Unsupported:
    reason = f"one variable or list holds {first.name} and also {second.name}"
    return Unsupported(reason, "Keep one type in each, and use None for 'nothing yet'.")
