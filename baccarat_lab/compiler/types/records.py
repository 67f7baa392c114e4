"""Compile instances of a user's own classes."""

from __future__ import annotations

import ast
from abc import ABC, ABCMeta
from collections.abc import Hashable, Mapping, Sequence
from types import MemberDescriptorType
from typing import Generic

from ..answers import QuestionReader
from ..frame import Author, Frame
from ..image import Image
from ..libraries import is_library
from ..refusal import Unsupported
from ..runtime import sequences
from ..runtime.heap import Heap
from ..values import MIRRORED, Arguments, Keywords, Operator, Precedence, Type, Value, declares
from ..words import UNSET
from .dataclass_methods import is_generated
from .iterators import Iterator
from .members import Member, member_of
from .none import is_none
from .numbers import BOOL, as_int, boolean, integer
from .on_heap import OnHeap

_UNSUPPORTED = (
    *("__new__", "__del__", "__getattr__", "__getattribute__", "__setattr__", "__ne__", "__set__", "__get__"),
    *("__deepcopy__", "__reduce__", "__reduce_ex__"),
)
_SHOWING = ("__repr__", "__str__", "__format__")
_USES = {
    "__len__": "takes the length of",
    "__getitem__": "indexes",
    "__setitem__": "changes an item of",
    "__delitem__": "deletes an item of",
}
_OPERATORS: dict[Operator, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
}


class Record(OnHeap):
    """A `Record` has a heap word for each field, which is UNSET until it has a value.

    Operators call the class's special methods.
    """

    def __init__(self, cls: type) -> None:
        super().__init__()
        self.cls = cls
        self.name = f"a {cls.__name__}"
        has_own_rule = self.has_own("__eq__") or any(self.has_own(f"__{order}__") for order in MIRRORED)
        self.kind = "" if has_own_rule else "object"
        self.precedence = Precedence.OWN_RULE if has_own_rule else Precedence.PLAIN

    @property
    def family(self) -> Hashable:
        return self.cls

    def classes(self) -> tuple[type, ...]:
        return (self.cls,)

    def samples(self) -> Sequence[object]:
        return () if any(map(self.has_own, _SHOWING)) else [object()]

    def has_own(self, name: str) -> bool:
        """Return whether the class has this special method, and `dataclass` did not generate it."""
        member = self.special(name)
        return member is not None and not is_generated(member.declared, member.home)

    # Fields

    def new(self, f: Frame) -> Value:
        """Emit the allocation of an instance whose fields are all unset."""
        size = len(self.traits.holds)
        made = self.made(f, size, size)
        for at in range(size):
            f.on_heap(Heap.set_field, made.ir, at, UNSET)
        return made

    def _word(self, f: Frame, value: Value, name: str) -> str:
        return f.on_heap(Heap.field, value.ir, list(self.traits.holds).index(name))

    def _is_set(self, f: Frame, value: Value, name: str) -> Value:
        if name not in self.traits.holds:
            return boolean(False)
        return Value(BOOL, f.code.word_op("icmp ne", self._word(f, value, name), UNSET))

    def field(self, f: Frame, value: Value, name: str) -> Value:
        f.require(self._is_set(f, value, name))
        return self.traits.holds[name].from_word(f, self._word(f, value, name))

    def set_field(self, f: Frame, value: Value, name: str, new: Value) -> None:
        word = self.word_for(f, name, new)
        f.on_heap(Heap.set_field, value.ir, list(self.traits.holds).index(name), word)

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        if name == "__class__":
            return f.lift(self.cls)
        member = self._member(name)
        if member is None:
            return self.field(f, value, name)
        if member.has_setter:
            return member.of_instance(f, value, self.cls)
        is_set = self._is_set(f, value, name)
        return f.within(name).choose(
            is_set, lambda: self.field(f, value, name), lambda: member.of_instance(f, value, self.cls)
        )

    def has_attribute(self, f: Frame, value: Value, name: str) -> Value:
        member = self._member(name)
        if member is not None and member.has_setter:
            return super().has_attribute(f, value, name)
        return self._is_set(f, value, name) if member is None else boolean(True)

    def set_attribute(self, f: Frame, value: Value, name: str, new: Value) -> None:
        declared = member_of(self.cls.__mro__, name)
        is_frozen = self.special("__setattr__") is not None and f.author is not Author.RUNTIME
        if is_frozen or not (self.cls.__dictoffset__ or (declared and declared.has_setter)):
            f.mismatch(f"it sets .{name} of {self.name}, which does not allow that", "Make a new one.")
        member = self._member(name)
        if member is not None and member.has_setter:
            member.set_on(f, value, name, new)
            return
        if not any(value.ir == made.ir for made in f.unit.initialising):
            self.change(f)
        self.set_field(f, value, name, new)

    def _member(self, name: str) -> Member | None:
        member = member_of(self.cls.__mro__, name)
        return None if member is None or isinstance(member.declared, MemberDescriptorType) else member

    # Special methods

    def special(self, name: str) -> Member | None:
        """Return the special method with this name, or None if the class has none beyond that of `object`."""
        member = member_of(self.cls.__mro__, name)
        return None if member is None or member.home is object else member

    def call_special(self, f: Frame, value: Value, name: str, *arguments: Value) -> Value:
        """Emit a call of a special method, refusing if the class lacks it."""
        member = self.special(name)
        if member is None or member.declared is None:
            self.refuse_missing(f, name, f"it {_USES.get(name, f'needs {name} of')} {self.name}")
        return member.of_instance(f, value, self.cls).call(f.within(name), *arguments)

    def _require_bool(self, f: Frame, answer: Value) -> Value:
        if answer.type is not BOOL:
            raise Unsupported(f"a special method of {self.name} may return no bool", "Wrap its result in bool().")
        return answer

    def truth(self, f: Frame, value: Value) -> Value:
        if self.special("__bool__"):
            return self._require_bool(f, self.call_special(f, value, "__bool__"))
        return value.length(f).truth(f) if self.special("__len__") else boolean(True)

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        is_alike = other.type.family == self.family
        if identical or not self.special("__eq__"):
            if not identical and not is_alike and not other.type.kind:
                return super().equals(f, value, other, identical)
            return self.is_same(f, value, other) if is_alike else boolean(False)
        if not is_alike and not self.has_own("__eq__") and other.type.kind:
            return boolean(False)
        self._refuse_subclass_operand(other)
        return self._require_bool(f, self.call_special(f, value, "__eq__", other))

    def order(self, f: Frame, order: str, value: Value, other: Value) -> Value:
        self._refuse_subclass_operand(other)
        if self.special(f"__{order}__") is None and other.type.family == self.family:
            order, value, other = MIRRORED[order], other, value
        return self._require_bool(f, self.call_special(f, value, f"__{order}__", other))

    def _refuse_subclass_operand(self, other: Value) -> None:
        """Refuse if `other` may be of a subclass, whose reflected method Python would try first."""
        if any(cls is not self.cls and issubclass(cls, self.cls) for cls in other.type.classes()):
            raise Unsupported(f"it compares or combines {self.name} with {other.type.name}", "Use their fields.")

    def hash(self, f: Frame, value: Value) -> Value:
        if self.has_own("__hash__") and self.cls.__hash__ is not None:
            raise Unsupported(f"it hashes {self.name} by its own __hash__", "Use a frozen dataclass, or a tuple.")
        if not self.special("__hash__"):
            return integer(0)  # its address cannot serve, since the collector moves it
        if self.cls.__hash__ is None or not self.special("__setattr__"):
            return super().hash(f, value)
        return self.call_special(f, value, "__hash__")

    def operate(self, f: Frame, operator: Operator, left: Value, right: Value) -> Value:
        name = _OPERATORS.get(operator, "")
        if left.type is self and self.special(f"__{name}__"):
            self._refuse_subclass_operand(right)
            return self.call_special(f, left, f"__{name}__", right)
        if left.type.is_number and self.special(f"__r{name}__"):
            return self.call_special(f, right, f"__r{name}__", left)
        if name and not any(declares(cls, f"__r{name}__") for cls in right.type.classes() if not right.type.is_number):
            return super().operate(f, operator, left, right)
        raise Unsupported(f"it uses an operator on {left.type.name} and {right.type.name}", "Call a method.")

    def update(self, f: Frame, operator: Operator, value: Value, operand: Value) -> Value:
        name = f"__i{_OPERATORS.get(operator, '')}__"
        return (
            self.call_special(f, value, name, operand)
            if self.special(name)
            else self.operate(f, operator, value, operand)
        )

    def number(self, f: Frame, value: Value) -> Value:
        if any(self.special(f"__{name}__") for name in ("index", "int", "float", "neg", "pos", "abs", "round")):
            raise Unsupported(f"it uses {self.name} as a number", "Use a field of it.")
        return super().number(f, value)

    def call(self, f: Frame, value: Value, arguments: Arguments, keywords: Keywords) -> Value:
        member = self.special("__call__")
        if member is None:
            return super().call(f, value, arguments, keywords)
        return member.of_instance(f, value, self.cls).call(f, *arguments, **keywords)

    def length(self, f: Frame, value: Value) -> Value:
        length = as_int(f, self.call_special(f, value, "__len__"))
        f.code.require(f.code.word_op("icmp sge", length.ir, 0))
        return length

    def item(self, f: Frame, value: Value, index: Value) -> Value:
        return self.call_special(f, value, "__getitem__", index)

    def set_item(self, f: Frame, value: Value, index: Value, new: Value) -> None:
        self.call_special(f, value, "__setitem__", index, new)

    def delete_item(self, f: Frame, value: Value, index: Value) -> None:
        self.call_special(f, value, "__delitem__", index)

    def slice(self, f: Frame, value: Value, start: Value, stop: Value, step: Value) -> Value:
        raise Unsupported(f"it slices {self.name}", "Make a list of it first.")

    def contains(self, f: Frame, value: Value, wanted: Value) -> Value:
        if self.special("__contains__"):
            return self.call_special(f, value, "__contains__", wanted).truth(f)
        return f.run(sequences.contains, value, wanted)

    def iterator(self, f: Frame, value: Value) -> Value:
        return self._iterator_from(f, value, "__iter__")

    def reversed_iterator(self, f: Frame, value: Value) -> Value:
        return self._iterator_from(f, value, "__reversed__")

    def _iterator_from(self, f: Frame, value: Value, name: str) -> Value:
        found = self.call_special(f, value, name) if self.special(name) else value
        if not isinstance(found.type, Iterator):
            self.refuse_missing(f, "__iter__", f"it loops over {self.name}", f"Give it a {name} that yields its items.")
        return found

    # In a question to Python

    def serialise(self, f: Frame, value: Value) -> None:
        """Pass Python the object itself if it predates play and never changes, or else a copy if it is frozen."""
        if not self.traits.made and self.is_unchanged(""):
            f.add_to_question(self, self.to_word(f, value))
        elif self.special("__setattr__") and not self._holds_itself():
            f.add_to_question(self)
            for name in self.traits.holds:
                self.field(f, value, name).serialise(f.within(name))
        else:
            advice = "Pass numbers, Bets, text, None or tuples of them."
            raise Unsupported(f"it formats, or passes to Python, {self.name} that is made or changed in play", advice)

    def _holds_itself(self) -> bool:
        return any(
            isinstance(held, OnHeap) and held.root is self.root for child in self.children() for held in child.reached()
        )

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        if word:
            return reader.image.originals[word]
        made: object = object.__new__(self.cls)
        for name in self.traits.holds:
            object.__setattr__(made, name, reader.value())
        return made

    # Before play

    def fields_of(self, thing: object) -> Mapping[str, object]:
        return fields_of(thing)

    def image(self, thing: object, image: Image) -> int:
        if type(thing) not in self.classes():
            return super().image(thing, image)
        holds = self.traits.holds

        def words() -> list[int]:
            fields = self.fields_of(thing)
            if not fields.keys() <= holds.keys():
                raise Unsupported(f"it starts with {self.name} that has other fields than the one compiled")
            return [
                self.field_word(held, fields[name], image) if name in fields else UNSET for name, held in holds.items()
            ]

        return image.place_once(thing, self.root, len(holds), words)

    def field_word(self, held: Type, thing: object, image: Image) -> int:
        return held.image(thing, image)


def fields_of(thing: object) -> dict[str, object]:
    """Return the attributes in an object's `__dict__` and its slots."""
    fields = dict(getattr(thing, "__dict__", {}))
    for home in type(thing).__mro__:
        for name, slot in vars(home).items():
            if isinstance(slot, MemberDescriptorType) and not name.endswith("__") and hasattr(thing, name):
                fields[name] = slot.__get__(thing)
    return fields


def why_class_is_refused(cls: type) -> str:
    """Return why a class does not compile, or an empty string if its instances are plain fields and methods."""
    if type(cls) not in (type, ABCMeta) and type(cls).__module__ != "typing":
        return "which has a metaclass"
    for home in cls.__mro__:
        if home in (object, ABC, Generic) or home.__module__ == "typing":
            continue
        if is_library(home):
            return "which is a library's" if home is cls else f"which extends {home.__name__}"
        for name in _UNSUPPORTED:
            if name in vars(home) and not is_generated(vars(home)[name], home):
                return f"which defines {name}"
    return ""


def new_object(f: Frame, held: Record, arguments: Arguments, keywords: Keywords) -> Value:
    """Emit the allocation of an instance, and the call of its `__init__`."""
    made = held.new(f)
    member = member_of(held.cls.__mro__, "__init__")
    assert member is not None
    f.unit.initialising.append(made)
    try:
        result = member.of_instance(f, made, held.cls).call(f, *arguments, **keywords)
    finally:
        f.unit.initialising.pop()
    f.require(is_none(f, result))
    return made
