"""Compile a strategy's `self`."""

from __future__ import annotations

from ...engine.snapshot import Snapshot
from ..answers import QuestionReader
from ..emitter import FLAG
from ..frame import Frame, Unit
from ..image import Image, Path
from ..refusal import Unsupported
from ..values import Type, Value
from .instances import Instance, read
from .numbers import BOOL, boolean

SHARED = "something that every session shares"
_HOOKS = ("__getattr__", "__getattribute__", "__setattr__")


class StrategyInstance(Instance):
    """Represent one strategy object, whose attributes become fields as they are found."""

    is_strategy = True

    def __init__(self, sample: object, root: int, path: Path, start: Snapshot) -> None:
        super().__init__(sample, root, path)
        self.owner = path
        self.counters = start.counters
        self._shared = frozenset(map(id, start.shared))
        if any("__eq__" in vars(home) for home in self.cls.__mro__[:-1]):
            self.kind = ""
        for hook in _HOOKS:
            if getattr(self.cls, hook, None) is not getattr(object, hook, None):
                raise Unsupported(f"it defines {hook}", "Use plain fields.")

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        if name == "__class__":
            return f.lift(self.cls)
        member = self.member(name)
        is_own = name in vars(self.sample) or (name in self.fields and self.fields[name].assigned)
        if member is not None and (member.has_setter or not is_own):
            return member.of_instance(f, value, self.cls)
        return read(f, self.field_named(f.unit, name))

    def has_attribute(self, f: Frame, value: Value, name: str) -> Value:
        member = self.member(name)
        if member is not None and member.has_setter:
            return super().has_attribute(f, value, name)
        if hasattr(self.sample, name):
            return boolean(True)
        field = self.field_named(f.unit, name)
        f.unit.learned |= not field.read
        field.read = True
        return Value(BOOL, f.code.load(FLAG, field.slot.is_set))

    def set_attribute(self, f: Frame, value: Value, name: str, new: Value) -> None:
        member = self.member(name)
        if member is not None and (member.is_descriptor or member.has_setter):
            member.set_on(f, value, name, new)
        else:
            self.write(f, name, new)

    def is_unchanged(self, name: str) -> bool:
        field = self.fields.get(name)
        return field is None or (not field.assigned and (field.slot.type is None or field.slot.type.is_unchanged("")))

    def type_of_field(self, unit: Unit, name: str, initial: object, pointer: str) -> Type:
        return unit.language.type_of(unit, initial, "" if name in vars(self.sample) else SHARED, self._shared)

    def image(self, thing: object, image: Image) -> int:
        return 0 if type(thing) is self.cls and thing is image.follow(self.path) else super().image(thing, image)

    def serialise(self, f: Frame, value: Value) -> None:
        f.add_to_question(self)

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        return reader.image.follow(self.path)
