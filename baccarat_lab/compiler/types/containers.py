"""Compile dicts, sets, deques and random generators.

Each is an instance of a class in `runtime` that stands in for Python's.
"""

from __future__ import annotations

import random
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeGuard

from ..answers import QuestionReader
from ..frame import Author, Frame
from ..image import Image
from ..refusal import Unsupported
from ..runtime import counters, deques, dicts, sets, twister
from ..values import Arguments, Keywords, Operator, Precedence, Type, Value
from .functions import builtin, in_runtime, method
from .iterators import USUAL_ROOM
from .lists import List
from .lookups import MOST_TRIED, getter, is_among, look_up
from .members import member_of
from .none import NONE
from .numbers import FLOAT, as_int
from .records import Record
from .static import ZeroSized

STAND_INS: dict[type, type] = {
    dict: dicts.Dict,
    defaultdict: dicts.DefaultDict,
    Counter: counters.Counter,
    set: sets.Set,
    frozenset: sets.FrozenSet,
    deque: deques.Deque,
    random.Random: twister.Random,
}
_STANDS_FOR = {ours: theirs for theirs, ours in STAND_INS.items()}
DISTRIBUTIONS = (
    *("uniform", "triangular", "gauss", "normalvariate", "lognormvariate", "expovariate", "vonmisesvariate"),
    *("gammavariate", "betavariate", "paretovariate", "weibullvariate"),
)


class Container(Record):
    """A `Container` is a record whose fields only the runtime sees.

    The runtime declares each change with `changing`.
    """

    def __init__(self, cls: type) -> None:
        super().__init__(cls)
        self.python = _STANDS_FOR[cls]
        self.name = f"a {self.python.__name__}"
        self.kind = next(base.__name__ for base in (dict, deque, object) if issubclass(self.python, base))
        self.precedence = Precedence.PLAIN

    def classes(self) -> tuple[type, ...]:
        return (self.python,)

    def samples(self) -> Sequence[object]:
        return [self.python()]

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        member = member_of(self.cls.__mro__, name)
        if f.author is Author.RUNTIME and member is None:
            return self.field(f, value, name)
        if member is None or (f.author is not Author.RUNTIME and not hasattr(self.python, name)):
            return Type.attribute(self, f, value, name)
        return member.of_instance(f, value, self.cls)

    def _is_set(self, f: Frame, value: Value, name: str) -> Value:
        """Return whether there is such a field, since each stand-in sets all its fields when it is made."""
        return f.lift(name in self.traits.holds)

    def has_attribute(self, f: Frame, value: Value, name: str) -> Value:
        return f.lift(hasattr(self.python, name))

    def set_attribute(self, f: Frame, value: Value, name: str, new: Value) -> None:
        if f.author is not Author.RUNTIME:
            raise Unsupported(f"it sets .{name} of {self.name}", "Keep that in a field of its own.")
        self.set_field(f, value, name, new)

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if identical or (other.type.kind and other.type.kind != self.kind):
            return super().equals(f, value, other, identical=True)
        if not isinstance(other.type, Container):
            raise Unsupported(f"it compares {self.name} with {other.type.name}")
        return self.call_special(f, value, "__eq__", other)

    def order(self, f: Frame, order: str, value: Value, other: Value) -> Value:
        f.mismatch(f"it puts {self.name} in order", "Compare a number that stands for it.")

    def slice(self, f: Frame, value: Value, start: Value, stop: Value, step: Value) -> Value:
        return Type.slice(self, f, value, start, stop, step)

    def hash(self, f: Frame, value: Value) -> Value:
        return self.call_special(f, value, "__hash__") if self.python is frozenset else Type.hash(self, f, value)

    def operate(self, f: Frame, operator: Operator, left: Value, right: Value) -> Value:
        if left.type.kind != right.type.kind or self.python is deque:
            return Type.operate(self, f, operator, left, right)
        return super().operate(f, operator, left, right)

    def serialise(self, f: Frame, value: Value) -> None:
        if f.unit.may_not_run_depth and (self.traits.made or self.is_changing()):
            f.code.replay()  # it is most likely only kept beside what is being formatted
        super().serialise(f, value)

    def _refuse_subclass_operand(self, other: Value) -> None:
        pass

    def fields_of(self, thing: object) -> Mapping[str, object]:
        fields: Mapping[str, object] = self.cls.fields_of(thing)  # type: ignore[attr-defined]
        return fields

    def field_word(self, held: Type, thing: object, image: Image) -> int:
        if isinstance(held, List) and isinstance(thing, list):
            return image.place(held.words_of(thing, image), image.is_changing(self.root), USUAL_ROOM)
        return held.image(thing, image)


class DictType(Container):
    """Represent a dict.

    A small constant one is never built; see `lookups`.
    """

    def item(self, f: Frame, value: Value, index: Value) -> Value:
        if isinstance(value.known, dict) and len(value.known) <= MOST_TRIED:
            return look_up(f, _lifted(f, value.known), index)
        return super().item(f, value, index)

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        if name == "get" and isinstance(value.known, dict) and len(value.known) <= MOST_TRIED:
            return Value(ConstantDictGet(value.known))
        return super().attribute(f, value, name)

    def contains(self, f: Frame, value: Value, wanted: Value) -> Value:
        if not _is_small(value.known):
            return super().contains(f, value, wanted)
        return is_among(f, [f.lift(key) for key in value.known], wanted)

    def serialise(self, f: Frame, value: Value) -> None:
        if self.python is defaultdict:
            Type.serialise(self, f, value)
        f.add_to_question(self, value.length(f).ir)
        f.run(dicts.serialise_entries, value)

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        return self.python({reader.value(): reader.value() for _ in range(word)})


@dataclass(frozen=True, eq=False)
class ConstantDictGet(ZeroSized):
    """Represent the `get` method of a small constant dict."""

    entries: Mapping[object, object]
    name = "a method"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ConstantDictGet) and other.entries is self.entries

    def __hash__(self) -> int:
        return id(self.entries)

    def call(self, f: Frame, value: Value, arguments: Arguments, keywords: Keywords) -> Value:
        return getter(_lifted(f, self.entries)).call(f, *arguments, **keywords)


class SetType(Container):
    """Represent a set or a frozenset.

    One that is made or changed in play has an order only if it holds ints.
    """

    def __init__(self, cls: type) -> None:
        super().__init__(cls)
        self.kind = "set"

    def contains(self, f: Frame, value: Value, wanted: Value) -> Value:
        if not _is_small(value.known):
            return super().contains(f, value, wanted)
        return is_among(f, [f.lift(key) for key in sorted(value.known, key=repr)], wanted)

    def order(self, f: Frame, order: str, value: Value, other: Value) -> Value:
        if not isinstance(other.type, SetType) or f.author is Author.RUNTIME:  # sorting needs a total order
            return super().order(f, order, value, other)
        return self.call_special(f, value, f"__{order}__", other)

    def iterator(self, f: Frame, value: Value) -> Value:
        keys = self.traits.holds.get("_keys")
        held = keys.item_type if isinstance(keys, List) else None
        if held is None or (held.is_number and not held.may_be_float):
            return super().iterator(f, value)
        if self.traits.made or self.changed:
            raise Unsupported("it depends on the order of a set, which is arbitrary", "Wrap the set in sorted().")
        return self.call_special(f, value, "_unordered")


class RandomType(Container):
    """Represent a `random.Random`.

    Its DISTRIBUTIONS are compiled from the standard library's own source, so they round as the running Python does.
    """

    def samples(self) -> Sequence[object]:
        return [object()]

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        if name in DISTRIBUTIONS:
            return method(in_runtime(getattr(random.Random, name)), value)
        if name == "seed":
            return method(builtin(random.Random.seed, seeded), value)
        return super().attribute(f, value, name)


def seeded(f: Frame, generator: Value, /, a: Value = NONE) -> Value:
    """Emit `generator.seed(a)`."""
    if not a.type.is_number or a.type is FLOAT:
        raise Unsupported(f"it seeds a random generator with {a.type.name}", "Use an int, or seed it in start().")
    return f.run(twister.Random.seed_with_int, generator, as_int(f, a))


def container(cls: type) -> Container:
    """Return a new type for an instance of `cls`, which is one of the runtime's stand-in classes."""
    if issubclass(cls, dicts.Dict):
        return DictType(cls)
    if cls is twister.Random:
        return RandomType(cls)
    return SetType(cls) if issubclass(cls, sets.FrozenSet) else Container(cls)


def _is_small(known: object) -> TypeGuard[Collection[object]]:
    return isinstance(known, dict | set | frozenset) and len(known) <= MOST_TRIED


def _lifted(f: Frame, entries: Mapping[object, object]) -> list[tuple[Value, Value]]:
    return [(f.lift(key), f.lift(entry)) for key, entry in entries.items()]
