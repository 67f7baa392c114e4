"""Define `Value`, which is a value in compiled code, and `Type`, which every compiled type extends."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, NoReturn

from .refusal import Unsupported

if TYPE_CHECKING:
    from .answers import QuestionReader
    from .frame import Frame, Unit
    from .image import Image

UNKNOWN = object()
MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}

Operator = type[ast.operator]
Body = Callable[["Value"], object]
Step = Callable[[str], "Value"]  # emits the code for the next item, which jumps to the label given if there is none
Arguments = Sequence["Value"]
Keywords = Mapping[str, "Value"]
Move = Callable[[str], str]  # emits the move of a word by the collector, and returns the new word


class Storable(IntEnum):
    """`Storable` says where a value of some type may be stored. Each level includes those before it."""

    NOWHERE = 0
    IN_A_VARIABLE = 1
    ANYWHERE = 2  # on the heap too, so it can be held in one word


class Precedence(IntEnum):
    """`Precedence` decides which operand's type emits a comparison. The higher one does."""

    PLAIN = 0
    NONE = 1
    OWN_RULE = 2
    UNION = 3
    OPTIONAL = 4


@dataclass(slots=True)
class Value:
    """A `Value` is the result of a translated expression. Most of its methods forward to its `Type`.

    It is never changed. It is not frozen only because a frozen dataclass is slow to make.
    """

    type: Type
    ir: str = ""
    known: object = UNKNOWN  # the Python value of a constant
    items: tuple[Value, ...] = ()  # the parts of a value of a compound type
    sign: str = ""  # an integer with the same sign, which the processor has sooner

    def not_none(self, f: Frame) -> Value:
        return self.type.not_none(f, self)

    def number(self, f: Frame) -> Value:
        return self.type.number(f, self)

    def text(self, f: Frame) -> Value:
        return self.type.text(f, self)

    def truth(self, f: Frame) -> Value:
        return self.type.truth(f, self)

    def hash(self, f: Frame) -> Value:
        return self.type.hash(f, self)

    def length(self, f: Frame) -> Value:
        return self.type.length(f, self)

    def item(self, f: Frame, index: Value) -> Value:
        return self.type.item(f, self, index)

    def contains(self, f: Frame, wanted: Value) -> Value:
        return self.type.contains(f, self, wanted)

    def order(self, f: Frame, order: str, other: Value) -> Value:
        """Emit an ordering comparison, where `order` is lt, le, gt or ge."""
        if other.type.precedence > self.type.precedence:
            return other.type.order(f, MIRRORED[order], other, self)
        return self.type.order(f, order, self, other)

    def iterator(self, f: Frame) -> Value:
        return self.type.iterator(f, self)

    def iterate(self, f: Frame) -> Step:
        return self.type.iterate(f, self)

    def each(self, f: Frame, body: Body) -> None:
        self.type.each(f, self, body)

    def attribute(self, f: Frame, name: str) -> Value:
        return self.type.attribute(f, self, name)

    def call(self, f: Frame, /, *arguments: Value, **keywords: Value) -> Value:
        return self.type.call(f, self, arguments, keywords)

    def serialise(self, f: Frame) -> None:
        self.type.serialise(f, self)

    def word(self, f: Frame, held: Type) -> str:
        """Emit the word that holds this value in a heap location of the type `held`."""
        return held.to_word(f, f.convert(self, held))

    def equals(self, f: Frame, other: Value, identical: bool = False) -> Value:
        """Emit `==`, or with `identical`, `is`."""
        first, second = (other, self) if other.type.precedence > self.type.precedence else (self, other)
        if first.type.kind and second.type.kind and first.type.kind != second.type.kind:
            return f.lift(False)
        return first.type.equals(f, first, second, identical)


def declares(cls: type, name: str) -> bool:
    """Return whether a class gives its instances this attribute. What its metaclass gives it does not count."""
    return any(name in vars(home) for home in cls.__mro__)


class Type:
    """A `Type` emits the operations on its values. Each one refuses until a subclass says what it means.

    The argument `value` is always of the type whose method is called.
    """

    name = "an object"
    llvm = ""  # empty where the value is known while compiling, and needs no register
    storable = Storable.NOWHERE
    kind = ""  # values of two kinds are never equal; empty where that is not known
    precedence = Precedence.PLAIN
    options: tuple[Type, ...] = ()  # the alternatives, for a value that may be of several types
    is_number = False
    is_strategy = False
    may_be_float = False
    refers = False  # whether its word may point into the heap
    changed = False  # whether play changes a value of it in place

    @property
    def family(self) -> Hashable:
        """Return a key that is equal for types which can be joined without a union."""
        return self

    def children(self) -> Iterable[Type]:
        """Return the types of what a value holds."""
        return ()

    def reached(self) -> list[Type]:
        """Return this type, and the types of all that a value may hold at any depth."""
        found: list[Type] = [self]
        seen = {id(self)}
        for held in found:
            new = {id(child): child for child in held.children() if id(child) not in seen}
            found += new.values()
            seen |= new.keys()
        return found

    def is_changing(self) -> bool:
        """Return whether play changes a value of this type, or anything that it holds, in place."""
        return any(held.changed for held in self.reached())

    def is_unchanged(self, name: str) -> bool:
        """Return whether the attribute `name` stays as it was before play. An empty name means the whole value."""
        return not any(held.changed or held.is_strategy for held in self.reached())

    def refuse_missing(self, f: Frame, method: str, reason: str, advice: str = "") -> NoReturn:
        """Refuse an operation for which Python would call `method`."""
        if self.classes() and not any(declares(cls, method) for cls in self.classes()):
            f.mismatch(reason, advice)
        raise Unsupported(reason, advice)

    def _mismatch(self, f: Frame, others: Iterable[Value], reason: str, advice: str = "") -> NoReturn:
        if self.kind and all(other.type.kind for other in others):
            f.mismatch(reason, advice)
        raise Unsupported(reason, advice)

    # As a Python value

    def not_none(self, f: Frame, value: Value) -> Value:
        """Return `value` for a use where None would raise, emitting a replay for None."""
        return value

    def number(self, f: Frame, value: Value) -> Value:
        """Return the value as an int, a float or a mixed number."""
        self._mismatch(f, [], f"it calculates with {self.name}")

    def text(self, f: Frame, value: Value) -> Value:
        """Return the value as text, for a use where Python takes only a `str`."""
        self._mismatch(f, [], f"it uses {self.name} as text", "Wrap the value in str().")

    def truth(self, f: Frame, value: Value) -> Value:
        raise Unsupported(f"it tests whether {self.name} is true")

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if identical:
            self._mismatch(f, [other], f"it compares {self.name} and {other.type.name} with `is`", "Use ==.")
        self._mismatch(f, [other], f"it compares {self.name} with {other.type.name}")

    def order(self, f: Frame, order: str, value: Value, other: Value) -> Value:
        self._mismatch(f, [other], f"it puts {self.name} and {other.type.name} in order")

    def hash(self, f: Frame, value: Value) -> Value:
        """Emit an int that equal values share. It need not be Python's hash."""
        self._mismatch(f, [], f"it looks for {self.name} in a dict or a set", "Use a number, text or a tuple.")

    def operate(self, f: Frame, operator: Operator, left: Value, right: Value) -> Value:
        """Emit a binary operator that has a value of this type, which is not a number, on either side."""
        self._mismatch(f, [left, right], f"it uses an operator on {left.type.name} and {right.type.name}")

    def update(self, f: Frame, operator: Operator, value: Value, operand: Value) -> Value:
        """Emit an augmented assignment, such as `+=`, and return the value to assign."""
        return self.operate(f, operator, value, operand)

    def classes(self) -> tuple[type, ...]:
        """Return the Python classes that a value may have, or nothing if they are not known."""
        return ()

    def by_class(self, f: Frame, value: Value, test: Callable[[type], object]) -> Value:
        """Return the result of `test` on the value's Python class, as a value."""
        answers = set(map(test, self.classes()))
        if len(answers) != 1:
            raise Unsupported(f"it asks for the type of {self.name}", "Keep one type in each variable.")
        return f.lift(answers.pop())

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        self.refuse_missing(f, name, f"it uses .{name} of {self.name}")

    def has_attribute(self, f: Frame, value: Value, name: str) -> Value:
        raise Unsupported(f"it asks whether {self.name} has an attribute", "Give the attribute a starting value.")

    def set_attribute(self, f: Frame, value: Value, name: str, new: Value) -> None:
        self.refuse_missing(
            f, "__weakref__", f"it sets .{name} of {self.name}", "Keep state in underscored fields of self."
        )

    def call(self, f: Frame, value: Value, arguments: Arguments, keywords: Keywords) -> Value:
        self._mismatch(f, [], f"it calls {self.name}")

    def samples(self) -> Sequence[object]:
        """Return Python values to try a format on. If it suits them, it suits any value of the type, contents aside."""
        return ()

    # As a container

    def length(self, f: Frame, value: Value) -> Value:
        self.refuse_missing(f, "__len__", f"it takes the length of {self.name}")

    def item(self, f: Frame, value: Value, index: Value) -> Value:
        self.refuse_missing(f, "__getitem__", f"it indexes {self.name}")

    def set_item(self, f: Frame, value: Value, index: Value, new: Value) -> None:
        self.refuse_missing(f, "__setitem__", f"it changes an item of {self.name}")

    def delete_item(self, f: Frame, value: Value, index: Value) -> None:
        self.refuse_missing(f, "__delitem__", f"it deletes an item of {self.name}")

    def slice(self, f: Frame, value: Value, start: Value, stop: Value, step: Value) -> Value:
        self._mismatch(f, [], f"it slices {self.name}", "Make a list of it first.")

    def set_slice(self, f: Frame, value: Value, start: Value, stop: Value, new: Value) -> None:
        self.refuse_missing(f, "__setitem__", f"it changes a slice of {self.name}")

    def contains(self, f: Frame, value: Value, wanted: Value) -> Value:
        self.refuse_missing(f, "__iter__", f"it searches {self.name}")

    def iterator(self, f: Frame, value: Value) -> Value:
        self.refuse_missing(f, "__iter__", f"it loops over {self.name}")

    def reversed_iterator(self, f: Frame, value: Value) -> Value:
        """Emit `reversed(value)`."""
        self._mismatch(f, [], f"it reverses {self.name}", "Make a list of it first.")

    def iterate(self, f: Frame, value: Value) -> Step:
        """Return a `Step`, which emits the code that takes one item at a time."""
        return self.iterator(f, value).iterate(f)

    def each(self, f: Frame, value: Value, body: Body) -> None:
        """Translate `body` for every item."""
        self.iterator(f, value).each(f, body)

    # In a variable

    def join(self, unit: Unit, other: Type) -> Type | None:
        """Return the type that holds values of both, or None if this type does not know one. The two always differ."""
        return None

    def convert(self, f: Frame, other: Value) -> Value:
        """Convert to this type a value whose own type was joined into it."""
        raise Unsupported(f"it uses {other.type.name} as {self.name}")

    def pack(self, f: Frame, value: Value) -> str:
        """Return the value as one register of the type `llvm`."""
        return value.ir

    def unpack(self, f: Frame, register: str) -> Value:
        """Return the value that `pack` put in a register."""
        return Value(self, register)

    @property
    def holds_references(self) -> bool:
        return self.refers

    def trace(self, f: Frame, value: Value, move: Move) -> Value:
        """Emit the garbage collector's move of a value that `holds_references`, and return the moved value."""
        return self.from_word(f, move(self.to_word(f, value)))

    # In memory

    def to_word(self, f: Frame, value: Value) -> str:
        """Emit the 64-bit word that holds the value on the heap."""
        raise Unsupported(f"it keeps {self.name}")

    def from_word(self, f: Frame, word: str) -> Value:
        raise Unsupported(f"it starts with {self.name} in a field")

    def image(self, thing: object, image: Image) -> int:
        """Return the word that brings a Python value into compiled code. What needs more room is added to `image`."""
        raise Unsupported(f"it starts with a {type(thing).__name__} where {self.name} is compiled")

    def field_image(self, thing: object, image: Image) -> int:
        """Return the word for a field's starting value. It is like `image`, but that word stays off the heap."""
        return self.image(thing, image)

    def from_image(self, f: Frame, word: str, extra: str) -> Value:
        """Emit the value of a word that `field_image` made. `extra` points to the image's extra words."""
        return self.from_word(f, word)

    # In a question to Python

    def serialise(self, f: Frame, value: Value) -> None:
        """Emit code that adds the value to the question being built, with `f.add_to_question`."""
        advice = "Pass numbers, Bets, text, None or tuples of them."
        raise Unsupported(f"it passes {self.name} to a function that runs in Python", advice)

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        """Return the Python value for a word that `serialise` added to a question."""
        raise NotImplementedError
