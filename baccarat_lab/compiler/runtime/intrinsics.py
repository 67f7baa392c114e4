"""Declare the primitives that the runtime uses. The compiler implements them, in `known.intrinsics`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

# Numbers


def fma(a: float, b: float, c: float) -> float:
    """Return `a * b + c`, rounded once."""
    raise NotImplementedError


def real(number: float) -> float:
    """Convert a number to a float. Unlike `float()`, this takes no text."""
    raise NotImplementedError


def is_float(number: float) -> bool:
    """Return whether a number is a float, and not an int."""
    raise NotImplementedError


def may_be_float(value: object) -> bool:
    """Return whether the value's type admits floats, which is known while compiling."""
    raise NotImplementedError


def has_own_equality(value: object) -> bool:
    """Return whether the value may be of a user's class with an `__eq__`, which is known while compiling."""
    raise NotImplementedError


def bit_length(number: int) -> int:
    """Return the bit length of an int that is not negative."""
    raise NotImplementedError


def hash_step(first: int, second: int) -> int:
    """Return one step of a hash, which is never negative."""
    raise NotImplementedError


def hash_of(value: object) -> int:
    """Return an int that equal values share. It need not be Python's hash."""
    raise NotImplementedError


# Text


def word_of(text: str) -> int:
    """Return the word that holds some text."""
    raise NotImplementedError


def text_from(word: int) -> str:
    """Return the text that a word holds."""
    raise NotImplementedError


def codes_of(long: str) -> list[int]:
    """Return the list of code points that holds long text. It is not a copy."""
    raise NotImplementedError


def long_text(codes: list[int]) -> str:
    """Return the text that a list of code points holds. It must not be text that could be short."""
    raise NotImplementedError


def as_text(value: object) -> str:
    """Return the value as text, for a use where Python takes only a `str`."""
    raise NotImplementedError


def from_python(function: Callable[..., float], *arguments: object) -> float:
    """Ask Python for a number."""
    raise NotImplementedError


def serialise(value: object) -> None:
    """Add a value to the question being built for Python."""
    raise NotImplementedError


# Containers and iterators


def storage(room: int) -> list[T]:
    """Return an empty list, with that capacity, that only a container sees."""
    raise NotImplementedError


def changing(container: object) -> None:
    """Declare a change that a strategy could notice."""
    raise NotImplementedError


def bring_forward(items: list[T], position: int, to: int) -> None:
    """Move an item to an earlier position. Both positions are known to be in range."""
    raise NotImplementedError


def delete_items(items: list[T], first: int, count: int) -> None:
    """Delete `count` items from position `first`, which are known to be in range."""
    raise NotImplementedError


def view(entries: object, of: str) -> Iterable[object]:
    """Return a dict's "keys", "values" or "items"."""
    raise NotImplementedError


def unordered(items: Iterable[T]) -> Iterable[T]:
    """Return the items for a use that does not depend on their order, so that any set can be looped over."""
    raise NotImplementedError


def step_iterator(more: Callable[[], bool], item: Callable[[], T]) -> Iterator[T]:
    """Return an iterator that yields `item()` while `more()`. Unlike a generator, it can be paused and resumed."""
    raise NotImplementedError


def resumable(items: Iterable[T]) -> Iterator[T]:
    """Return `iter(items)`, refusing an iterator that cannot be paused and resumed."""
    raise NotImplementedError


def move_words(source: memoryview, start: int, target: memoryview, to: int, count: int) -> None:
    """Copy between arrays, or within one. A loop would be unrolled at every use, and take long to compile."""
    raise NotImplementedError
