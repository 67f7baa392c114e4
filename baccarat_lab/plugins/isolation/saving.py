"""Save each kind of object that a strategy can reach, in a way that lets it be put back in place."""

from __future__ import annotations

import contextlib
import gc
import io
import pickle
from collections.abc import Callable, Mapping
from functools import partial
from types import CellType, MemberDescriptorType
from typing import Any

import numpy as np

from ...engine.saved_state import Saved

_UNSET = object()
_PROTOCOL = 4


def saved_name(label: str, namespace: Mapping[str, object], name: str, owner: type | None = None) -> Saved:
    """Save one name of a namespace, set or not. A class's namespace is read-only, so that needs its `owner`."""

    def write(value: object) -> None:
        if value is _UNSET:
            _delete(namespace, name, owner)
        elif owner is not None:
            type.__setattr__(owner, name, value)
        elif isinstance(namespace, dict):
            namespace[name] = value

    return Saved((id(owner or namespace), name), label, partial(namespace.get, name, _UNSET), write)


def saved_names(label: str, namespace: Mapping[str, object], owner: type | None = None) -> Saved:
    """Save which names a namespace has, for code that makes up names as it goes."""

    def read() -> set[str]:
        return {name for name in namespace if not name.startswith("__")}

    def write(names: set[str]) -> None:
        for name in read() - names:
            _delete(namespace, name, owner)

    return Saved((id(owner or namespace), None), label, read, write)


def _delete(namespace: Mapping[str, object], name: str, owner: type | None) -> None:
    if owner is not None and name in namespace:
        type.__delattr__(owner, name)
    elif isinstance(namespace, dict):
        namespace.pop(name, None)


def saved_cell(label: str, cell: CellType) -> Saved:
    """Save a variable of a closure."""

    def write(contents: list[object]) -> None:
        if contents:
            cell.cell_contents = contents[0]
        else:
            del cell.cell_contents

    return Saved(id(cell), label, partial(gc.get_referents, cell), write)


def saved_fields(label: str, thing: object) -> Saved:
    """Save the fields of an object, in its `__dict__` and in its slots."""

    def write(fields: dict[str, object]) -> None:
        for name in fields_of(thing).keys() - fields.keys():
            object.__delattr__(thing, name)
        for name, value in fields.items():
            if name in _slots_of(type(thing)):
                object.__setattr__(thing, name, value)
            else:
                vars(thing)[name] = value

    return Saved((id(thing), "fields"), label, partial(fields_of, thing), write)


def fields_of(thing: object) -> dict[str, object]:
    fields = dict(getattr(thing, "__dict__", {}))
    for name, slot in _slots_of(type(thing)).items():
        with contextlib.suppress(AttributeError):
            fields[name] = slot.__get__(thing)
    return fields


def _slots_of(cls: type) -> dict[str, MemberDescriptorType]:
    declared = [base for base in cls.__mro__ if "__slots__" in vars(base)]
    return {name: slot for base in declared for name, slot in vars(base).items() if type(slot) is MemberDescriptorType}


def saved_array(label: str, array: np.ndarray) -> Saved:
    def write(was: tuple[tuple[int, ...], Any]) -> None:
        shape, items = was
        if array.shape != shape:
            array.resize(shape, refcheck=False)
        array.flat[:] = items if array.dtype.hasobject else np.frombuffer(items, array.dtype)

    def read() -> tuple[tuple[int, ...], Any]:
        return array.shape, list(array.flat) if array.dtype.hasobject else array.tobytes()

    return Saved(id(array), label, read, write, 1 + array.size // 16)  # bytes are compared that much faster


class PickledObject:
    """A `PickledObject` is a library's object, such as a trained model, whose state can be seen only by pickling it.

    What `is_saved_apart` accepts is left out of the pickle, and is found in `apart`.
    """

    def __init__(self, thing: object, is_saved_apart: Callable[[object], bool]) -> None:
        self._thing = thing
        self._is_saved_apart = is_saved_apart
        self.apart: dict[int, object] = {}

    def saved(self, label: str) -> Saved:
        """Raise whatever pickling does, if the object cannot be pickled."""
        has_state = self._state_of(self._thing) is not None
        return Saved(id(self._thing), label, self._read, self._write if has_state else None, len(self._read()) // 16)

    def _read(self) -> bytes:
        apart, is_saved_apart = self.apart, self._is_saved_apart

        class Pickler(pickle.Pickler):
            def persistent_id(self, inner: object) -> int | None:
                return id(apart.setdefault(id(inner), inner)) if is_saved_apart(inner) else None

        file = io.BytesIO()
        Pickler(file, _PROTOCOL).dump(self._thing)
        return file.getvalue()

    def _write(self, pickled: bytes) -> None:
        apart = self.apart

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, identity: int) -> object:
                return apart[identity]

        state = self._state_of(Unpickler(io.BytesIO(pickled)).load())
        if isinstance(state, dict) and hasattr(self._thing, "__dict__"):
            gained = self._state_of(self._thing).keys() - state.keys()
            for name in gained & vars(self._thing).keys():
                del vars(self._thing)[name]
        if hasattr(self._thing, "__setstate__"):
            self._thing.__setstate__(state)
            return
        for fields in state if isinstance(state, tuple) else [state]:
            for name, value in (fields or {}).items():
                object.__setattr__(self._thing, name, value)

    @staticmethod
    def _state_of(thing: object) -> Any:
        recipe = thing.__reduce_ex__(_PROTOCOL)
        return recipe[2] if isinstance(recipe, tuple) and len(recipe) > 2 else None
