"""Build the solver's two inner loops as machine code, since numpy takes several passes over memory for each."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from ...codegen import native
from ...codegen.ir import GOLDEN, WORD, Function, Variable

FREE = -1  # a slot of a hash table; no key is below zero


class _Kernels(NamedTuple):
    pass_on: Callable[..., int]
    find_slots: Callable[..., int]


def pass_on(mass: np.ndarray, source: np.ndarray, target: np.ndarray, chance: np.ndarray, later: np.ndarray) -> None:
    """Do `later[target] += mass[source] * chance`, an edge at a time and in order."""
    arrays = zip((mass, source, target, chance, later), (float, np.int64, np.int64, float, float), strict=True)
    _kernels().pass_on(len(source), *(_address(array, kind) for array, kind in arrays))


def slots_of(keys: np.ndarray, table: np.ndarray) -> np.ndarray:
    """Return where each key is in a hash table, which takes in those that it lacks.

    Its size is a power of two, with room.
    """
    slots = np.empty(len(keys), np.int64)
    _kernels().find_slots(len(keys), len(table) - 1, *(_address(array, np.int64) for array in (keys, table, slots)))
    return slots


def _address(array: np.ndarray, kind: type) -> int:
    if array.dtype != kind or not array.flags.c_contiguous:
        raise TypeError(f"machine code needs a plain array of {kind.__name__}")
    return int(array.ctypes.data)


@cache
def _kernels() -> _Kernels:
    ir = f"{_pass_on()}\n{_find_slots()}"
    library = native.load(ir, lambda: ir)
    return _Kernels(library.function("pass_on", 6), library.function("find_slots", 5))


def _pass_on() -> str:
    code = Function("pass_on", 6)
    count, *addresses = code.arguments
    mass, source, target, chance, later = (code.array_at(address, WORD) for address in addresses)
    with code.counting(count) as edge:
        node = target[edge]
        later[node] = later[node].as_doubles("fadd", mass[source[edge]].as_doubles("fmul", chance[edge]))
    return code.returning(count)


def _find_slots() -> str:
    code = Function("find_slots", 5)
    count, mask, *addresses = code.arguments
    keys, table, slots = (code.array_at(address, WORD) for address in addresses)
    with code.counting(count) as at:
        key = keys[at]
        slot = Variable((key ^ key >> 29) * GOLDEN >> 32 & mask)
        with code.as_long_as(lambda: (table[slot.value] > FREE) & ((table[slot.value] ^ key) > 0)):
            slot.value = slot.value + 1 & mask
        table[slot.value] = key
        slots[at] = slot.value
    return code.returning(count)
