"""Implement the common functions of `statistics`. Python is asked for the rest."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterable
from enum import Enum
from typing import TypeVar

from ...game.cards import Card
from .intrinsics import fma, from_python, is_float

T = TypeVar("T")
_EXACT = 2.0**53
_MARGIN = 2.0**-40


def mean(data: Iterable[float]) -> float:
    """Return the exact mean, rounded once as Python does. Python is asked when the rounding is too close to call."""
    numbers = list(data)
    count = len(numbers)
    if all(_is_whole(number) for number in numbers):
        total = sum(int(number) for number in numbers)
        return total / count if total % count else total // count
    if not all(_is_plain(number) for number in numbers) or not any(is_float(number) for number in numbers):
        return from_python(statistics.mean, numbers)
    rough = math.fsum(numbers) / count
    scaled = rough * count
    rest = math.fsum([*numbers, -scaled, -fma(rough, count, -scaled)]) / count
    low, high = rough + rest * (1 - _MARGIN), rough + rest * (1 + _MARGIN)
    return low if low == high else from_python(statistics.mean, numbers)


def _is_whole(number: float) -> bool:
    """Return whether a number is a plain int. Python would convert the mean of Enum members or Cards to that class."""
    return isinstance(number, int) and not isinstance(number, (Enum, Card))


def _is_plain(number: float) -> bool:
    """Return whether a number is a plain int or a float, and is zero or of moderate size."""
    return (_is_whole(number) or is_float(number)) and (not number or 1 / _EXACT < abs(number) < _EXACT)


def fmean(data: Iterable[float]) -> float:
    numbers = list(data)
    return math.fsum(numbers) / len(numbers)


def median(data: Iterable[float]) -> float:
    ordered = sorted(data)
    middle = len(ordered) // 2
    return ordered[middle] if len(ordered) % 2 else (ordered[middle - 1] + ordered[middle]) / 2


def median_low(data: Iterable[float]) -> float:
    ordered = sorted(data)
    return ordered[(len(ordered) - 1) // 2]


def median_high(data: Iterable[float]) -> float:
    ordered = sorted(data)
    return ordered[len(ordered) // 2]


def mode(data: Iterable[T]) -> T:
    return Counter(iter(data)).most_common(1)[0][0]


def multimode(data: Iterable[T]) -> list[T]:
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [key for key, count in counts.items() if count == most]


def of_all(function: Callable[..., float], data: Iterable[float], *more: float) -> float:
    """Ask Python for `function` of the data, as a list."""
    return from_python(function, list(data), *more)
