"""Define the base of strategies and the engine's parts, which exist before play and have a slot for each field."""

from __future__ import annotations

from ..frame import Frame, StateField, Unit
from ..image import Path
from ..refusal import Unsupported
from ..values import Storable, Type, Value
from .members import Member, member_of
from .numbers import boolean
from .static import ZeroSized


class Instance(ZeroSized):
    """An `Instance` is the object that `path` leads to from argument number `root`.

    Only the shape of `sample` is compiled in.
    """

    kind = "object"
    owner: Path = ()

    def __init__(self, sample: object, root: int, path: Path) -> None:
        self.sample = sample
        self.cls: type = type(sample)
        self.name = f"a {self.cls.__name__}"
        self.root = root
        self.path = path
        self.fields: dict[str, StateField] = {}

    def __getstate__(self) -> dict[str, object]:
        """Pickle only what a worker needs to make images."""
        return {name: vars(self)[name] for name in ("cls", "name", "path")}

    def classes(self) -> tuple[type, ...]:
        return (self.cls,)

    def type_of_field(self, unit: Unit, name: str, initial: object, pointer: str) -> Type:
        """Return the type of a field that starts as `initial`.

        `pointer` is a free IR name, for a type that needs one.
        """
        raise NotImplementedError

    def member(self, name: str) -> Member | None:
        return member_of(self.cls.__mro__, name)

    def truth(self, f: Frame, value: Value) -> Value:
        return super().truth(f, value) if self.member("__bool__") or self.member("__len__") else boolean(True)

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        return boolean(self is other.type) if identical else super().equals(f, value, other, identical)

    def field_named(self, unit: Unit, name: str) -> StateField:
        """Return the field with this name, adding it to the translation on first use."""
        if name not in self.fields:
            starts_set = hasattr(self.sample, name)
            slot = unit.new_slot(may_be_unset=not starts_set)
            if starts_set:
                slot.type = self.type_of_field(unit, name, getattr(self.sample, name), f"{slot.pointer}.at")
            is_own = name in getattr(self.sample, "__dict__", ())
            made = StateField(
                slot, self.root, (*self.path, name), starts_set=starts_set, is_own=is_own, owner=self.owner
            )
            self.fields[name] = unit.add_field(made)
        return self.fields[name]

    def write(self, f: Frame, name: str, new: Value) -> None:
        written = self.field_named(f.unit, name)
        if new.type.storable is not Storable.ANYWHERE and new.type != written.slot.type:
            raise Unsupported(f"it keeps {new.type.name} as state (self.{name})", "Keep a list and a position in it.")
        f.unit.learned |= not written.assigned
        written.assigned = True
        f.store(written.slot, new)


def read(f: Frame, held: StateField) -> Value:
    """Emit a read of a field, and record that it is read."""
    f.unit.learned |= not held.read
    held.read = True
    return f.load(held.slot)
