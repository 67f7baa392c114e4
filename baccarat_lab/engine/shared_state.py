"""Copy what `copy.deepcopy` leaves shared: closures, a container's bound methods, and views of an array."""

from __future__ import annotations

import dis
import gc
import importlib.util
from collections import deque
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from enum import Enum
from types import BuiltinMethodType, CellType, FunctionType, ModuleType
from typing import Any, NamedTuple, cast

import numpy as np

Memo = dict[int, object]
_PLAIN = (int, float, str, bytes, type(None), Enum, type, ModuleType)


def _deepcopy_that_asks_the_memo() -> Callable[..., Any]:
    """Return a `deepcopy` that looks functions up in its memo.

    From Python 3.14 the usual one does not, so this one comes from a separate copy of the module.
    """
    spec = importlib.util.find_spec("copy")
    assert spec is not None and spec.loader is not None
    own: Any = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(own)
    for kind in (FunctionType, BuiltinMethodType):
        own._atomic_types = frozenset(getattr(own, "_atomic_types", ())) - {kind}
        own._deepcopy_dispatch[kind] = lambda function, memo: function
    return cast(Callable[..., Any], own.deepcopy)


deepcopy = _deepcopy_that_asks_the_memo()


class ArrayView(NamedTuple):
    array: np.ndarray
    base: np.ndarray
    offset: int


class SharedReferences:
    """`SharedReferences` finds the closures, bound methods and array views among some values.

    The search does not enter what is `shared`, or what is not copied in depth.
    """

    def __init__(self, values: Iterable[object], shared: Iterable[object]) -> None:
        self.functions: list[FunctionType] = []
        self.methods: list[BuiltinMethodType] = []
        self.views: list[ArrayView] = []
        self._uncopied: list[object] = []  # what a closure holds that cannot be copied, such as a module or a lock
        arrays = []
        seen = {id(thing): thing for thing in shared}
        waiting = list(values)
        while waiting:
            thing = waiting.pop()
            if id(thing) in seen or isinstance(thing, _PLAIN):
                continue
            seen[id(thing)] = thing
            if isinstance(thing, np.ndarray):
                arrays.append(thing)
            waiting += self._note(thing)
        self.views = _views_among(arrays)
        for function in self.functions:
            self._uncopied += [held for held in _held_by(function) if id(held) in seen and not _can_copy(held)]

    def __bool__(self) -> bool:
        return bool(self.functions or self.methods or self.views)

    def reach_only(self, owner: object) -> bool:
        """Return whether they lead to nothing that can change, but `owner`."""
        held = [thing for function in self.functions for thing in _held_by(function)]
        fixed = all(thing is owner or isinstance(thing, (*_PLAIN, FunctionType)) for thing in held)
        return fixed and not (self.methods or self.views or any(map(_rebinds_a_cell, self.functions)))

    def copy_into(self, memo: Memo) -> None:
        """Copy the shared references into `memo`, so that a `deepcopy` with it takes the copies."""
        memo |= {id(thing): thing for thing in self._uncopied}
        cells = {id(cell): cell for function in self.functions for cell in function.__closure__ or ()}
        new_cells = {key: CellType() for key in cells}
        new_functions = []
        for function in self.functions:
            closure = tuple(new_cells[id(cell)] for cell in function.__closure__ or ())
            new_functions.append(FunctionType(function.__code__, function.__globals__, closure=closure))
            memo[id(function)] = new_functions[-1]
        for array, base, offset in self.views:
            memo[id(array)] = np.ndarray(array.shape, array.dtype, deepcopy(base, memo), offset, array.strides)
        for method in self.methods:
            memo[id(method)] = getattr(deepcopy(method.__self__, memo), method.__name__)
        for key, cell in cells.items():
            for held in gc.get_referents(cell):
                new_cells[key].cell_contents = held if isinstance(held, _PLAIN) else deepcopy(held, memo)
        for function, new in zip(self.functions, new_functions, strict=True):
            new.__defaults__ = deepcopy(function.__defaults__, memo)
            new.__kwdefaults__ = deepcopy(function.__kwdefaults__, memo)

    def _note(self, thing: object) -> Collection[object]:
        """Record an object if it is a shared reference, and return the objects that it leads to."""
        if isinstance(thing, FunctionType):
            if not _is_made_at_run_time(thing):
                return ()
            self.functions.append(thing)
            return _held_by(thing)
        if isinstance(thing, BuiltinMethodType):
            if not isinstance(thing.__self__, list | dict | set | deque | np.ndarray):
                return ()
            self.methods.append(thing)
            return [thing.__self__]
        return () if hasattr(type(thing), "__deepcopy__") else gc.get_referents(thing)


def _is_made_at_run_time(function: FunctionType) -> bool:
    """Return whether a function was made inside another, and holds some value.

    One that a decorator made has the name of what it wraps.
    """
    return "<locals>" in function.__qualname__ and bool(_held_by(function))


def _held_by(function: FunctionType) -> list[object]:
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    return [*gc.get_referents(*function.__closure__ or ()), *defaults]


def _rebinds_a_cell(function: FunctionType) -> bool:
    free = function.__code__.co_freevars
    return any(step.opname == "STORE_DEREF" and step.argval in free for step in dis.get_instructions(function))


def _can_copy(thing: object) -> bool:
    with suppress(Exception):
        deepcopy(thing)
        return True
    return False


def _views_among(arrays: list[np.ndarray]) -> list[ArrayView]:
    """Return the views that share their memory with another of these arrays."""
    bases = [array.base if isinstance(array.base, np.ndarray) else array for array in arrays]
    users = [id(base) for base in bases]
    return [
        ArrayView(array, base, array.ctypes.data - base.ctypes.data)
        for array, base in zip(arrays, bases, strict=True)
        if array is not base and type(array) is np.ndarray and base.flags.forc and users.count(id(base)) > 1
    ]
