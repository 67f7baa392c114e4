"""Define the engine's dialect: all that the compiler grants the engine's own code beyond plain Python.

The compiler recognises these objects themselves, never a module's path or a global's name. Interpreted, the decorators
and annotations do nothing.

A part is an object of the engine. Its fields are copied into compiled code whenever that is entered, and never back. So
what must outlast a session goes in a `Shared` array. A field may also be a C function of 64-bit integers, another part,
or a tuple of parts.
"""

from __future__ import annotations

import ctypes
import struct
import typing
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cache
from types import FunctionType
from typing import Annotated, TypeVar

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., object])


class Held(Enum):
    """`Held` says how compiled code holds a field that it does not treat as plain Python."""

    ON_STACK = auto()
    CONSTANT = auto()
    ROWS = auto()
    SHARED = auto()
    IF_READ = auto()
    NAMES = auto()


# Arrays of integers. Their indices are not checked, and must not be negative.
OnStack = Annotated[list[int], Held.ON_STACK]  # a short list of fixed length; reaching it takes no register
Constant = Annotated[tuple[int, ...], Held.CONSTANT]
Rows = Annotated[tuple[bytes, ...], Held.ROWS]  # constant too, and read as `rows[row][column]`
Shared = Annotated[memoryview, Held.SHARED]  # 64-bit words that Python sees too

# A list whose `append` and `clear` are left out where nothing reads it, so a strategy pays for none that it ignores.
# An `if` that only appends a name to it takes no branch, so that name must be set either way.
KeptIfRead = Annotated[list[T], Held.IF_READ]

# Names of attributes, which are compiled in, so that `getattr` can take them.
Names = Annotated[tuple[str, ...], Held.NAMES]


class _FalseUnlessCompiled(int):
    __slots__ = ()


COMPILED = _FalseUnlessCompiled(0)

_functions: dict[int, Callable[[int, int, int], int]] = {}
_parts: set[type] = set()
_transients: set[type] = set()
_unchecked: set[object] = set()
_called: set[object] = set()
_rare: set[object] = set()


def part(cls: type[T]) -> type[T]:
    """Mark a class as the engine's own. A strategy sees only the public members that it declares."""
    _parts.add(cls)
    return cls


def transient(cls: type[T]) -> type[T]:
    """Mark a part that compiled code may make. It has no `__init__`, and each field is set once."""
    _transients.add(cls)
    return part(cls)


def unchecked(function: Function) -> Function:
    """Mark a function that needs no checks: its integers fit 64 bits, and it shifts by 0 to 63 places."""
    _unchecked.add(function)
    return function


def called(function: Function) -> Function:
    """Mark a function to be compiled apart and called, since inlining it everywhere would be slow to compile."""
    _called.add(function)
    return function


def rare(function: Function) -> Function:
    """Mark a function that few hands reach. An arm of an `if` that calls it is laid out away from the usual path."""
    _rare.add(function)
    return function


def unrolled(items: tuple[T, ...]) -> tuple[T, ...]:
    """Make `for item in unrolled(items)` compile its body once for each item, which may be a part or a name."""
    return items


def call_at(address: int, first: int, second: int, third: int) -> int:
    """Call a C function of 64-bit integers whose address is not known until play has begun."""
    return _functions[address](first, second, third)


def address_of(function: Callable[[int, int, int], int]) -> int:
    """Return the address for `call_at`. Where there is no machine code, the function is Python, and any number does."""
    is_python = isinstance(function, FunctionType)
    address = id(function) if is_python else ctypes.cast(function, ctypes.c_void_p).value or 0  # type: ignore[arg-type]
    _functions[address] = function
    return address


def in_a_register(word: int) -> int:
    """Return the same integer, made opaque to LLVM so that it cannot be split into flags that each take a register."""
    return word


def shorten(items: list[T], length: int) -> None:
    """Cut a list to `length`, which must not exceed its own. Compiled, this takes no branch."""
    del items[length:]


def copy_out(items: list[int], count: int, target: memoryview, start: int) -> None:
    """Copy the first `count` items of an `OnStack` list into a `Shared` array, from index `start`."""
    struct.pack_into(f"{count}q", target, start * target.itemsize, *items[:count])


def with_safepoints(items: Iterable[T]) -> Iterable[T]:
    """Let compiled code collect garbage before any item of a loop. No local variable may then hold a list or text."""
    return items


def is_part(cls: type) -> bool:
    return cls in _parts


def is_transient(cls: type) -> bool:
    return cls in _transients


def is_unchecked(function: object) -> bool:
    return function in _unchecked


def is_called(function: object) -> bool:
    return function in _called


def is_rare(function: object) -> bool:
    return function in _rare


@cache
def held_fields(cls: type) -> dict[str, Held]:
    """Return how each field of a part is held, for those annotated with one of this module's types."""
    hints = typing.get_type_hints(cls, include_extras=True)
    return {name: note for name, hint in hints.items() for note in typing.get_args(hint) if isinstance(note, Held)}
