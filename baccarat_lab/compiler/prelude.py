"""Built-in functions and list methods, written in the Python that compiles. Each follows CPython's results."""

from __future__ import annotations

import math
import sys
from typing import Any

COMPENSATED_SUM = sys.version_info >= (3, 12)
_POWERS_OF_TEN = (1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12)


def fma(a: float, b: float, c: float) -> float:
    """`a * b + c`, rounded once. The compiler supplies it."""
    raise NotImplementedError


def may_be_int(value: Any) -> bool:
    """Whether the value's inferred kind admits ints. The compiler supplies it."""
    raise NotImplementedError


def may_be_float(value: Any) -> bool:
    """The same for floats."""
    raise NotImplementedError


def int_power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ArithmeticError
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result


def float_divmod(top: float, bottom: float) -> tuple[float, float]:
    rest = math.fmod(top, bottom)
    times = (top - rest) / bottom
    if not rest:
        rest = math.copysign(0.0, bottom)
    elif (bottom < 0) != (rest < 0):
        rest += bottom
        times -= 1.0
    whole = float(math.floor(times))
    if not times:
        whole = math.copysign(0.0, top / bottom)
    return whole + 1.0 if times - whole > 0.5 else whole, rest


def divmod_(top: Any, bottom: Any) -> Any:
    return top // bottom, top % bottom


def round_to(number: Any, digits: int) -> Any:
    """Python rounds the exact decimal value, so a product that lands on a half is settled by its rounding error."""
    if digits < 0 or (may_be_float(number) and abs(number) > 1e15 / _POWERS_OF_TEN[digits]):
        raise ArithmeticError
    if not may_be_float(number):
        return number
    scale = _POWERS_OF_TEN[digits]
    scaled = number * scale
    whole = round(scaled)
    error = fma(float(number), scale, -scaled)
    if abs(scaled - whole) == 0.5 and error:
        whole = math.ceil(scaled) if error > 0 else math.floor(scaled)
    rounded = math.copysign(whole / scale, number)
    return number if may_be_int(number) and rounded == number else rounded


def abs_(number: Any) -> Any:
    return -number if number < 0 else number + 0


def smaller(first: Any, second: Any) -> Any:
    return second if second < first else first


def larger(first: Any, second: Any) -> Any:
    return second if second > first else first


def smallest(items: Any) -> Any:
    found = False
    for item in items:
        if found:
            best = smaller(best, item)  # type: ignore[has-type]  # noqa: F821
        else:
            best, found = item, True
    if not found:
        raise ValueError
    return best


def largest(items: Any) -> Any:
    found = False
    for item in items:
        if found:
            best = larger(best, item)  # type: ignore[has-type]  # noqa: F821
        else:
            best, found = item, True
    if not found:
        raise ValueError
    return best


def sum_(items: Any, /, start: Any = 0) -> Any:
    """From Python 3.12, floats are summed with Neumaier's compensation. Ints among them are treated by version."""
    total, error, mixed = start, 0.0, False
    for item in items:
        before = total
        total = before + item
        if COMPENSATED_SUM and may_be_float(total):
            error += (before - total) + item if abs(before) >= abs(item) else (item - total) + before
            mixed = mixed or may_be_int(item) or start != 0
    if COMPENSATED_SUM and may_be_float(total) and error:
        if mixed or not math.isfinite(error):
            raise ArithmeticError
        return total + error
    return total


def prod(items: Any, /, *, start: Any = 1) -> Any:
    total = start
    for item in items:
        total = total * item
    return total


def any_(items: Any) -> bool:
    for item in items:
        if item:
            return True
    return False


def all_(items: Any) -> bool:
    for item in items:
        if not item:
            return False
    return True


def sorted_(items: Any, /, *, reverse: bool = False) -> Any:
    ordered = list(items)
    sort(ordered, reverse=reverse)
    return ordered


def isnan(number: float) -> bool:
    return number != number


def isinf(number: float) -> bool:
    return abs(number) == math.inf


def isfinite(number: float) -> bool:
    return abs(number) < math.inf


def isclose(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError
    first, second = float(a), float(b)
    if first == second or isinf(first) or isinf(second):
        return first == second
    gap = abs(first - second)
    return gap <= abs(rel_tol * first) or gap <= abs(rel_tol * second) or gap <= abs_tol


def gcd(first: int, second: int) -> int:
    while second:
        first, second = second, first % second
    return abs(first) | 0


def isqrt(number: int) -> int:
    root = int(math.sqrt(number | 0))
    return root - 1 if root * root > number else root + ((root + 1) * (root + 1) <= number)


def comb(count: int, chosen: int) -> int:
    if count < 0 or chosen < 0:
        raise ValueError
    ways = int(chosen <= count)
    for step in range(min(chosen, count - chosen)):
        ways = ways * (count - step) // (step + 1)
    return ways


def factorial(number: int) -> int:
    if number < 0:
        raise ValueError
    return int(prod(range(2, number + 1)))


def range_length(start: int, stop: int, step: int) -> int:
    return -((start - stop) // step)


def slice_places(length: int, start: int | None, stop: int | None, step: int | None) -> tuple[int, int, int]:
    if step is None or step > 0:
        first = 0 if start is None else _clamp(start, length, 0)
        return first, length if stop is None else _clamp(stop, length, 0), 1 if step is None else step + 0
    first = length - 1 if start is None else _clamp(start, length, -1)
    return first, -1 if stop is None else _clamp(stop, length, -1), step + 0


def _clamp(index: int, length: int, lowest: int) -> int:
    return max(index + length, lowest) if index < 0 else min(index + 0, length + lowest)


def contains(items: Any, wanted: Any) -> bool:
    for item in items:
        if _same(item, wanted):
            return True
    return False


def _same(first: Any, second: Any) -> bool:
    if may_be_float(first) and first != first:  # in a list, a NaN equals itself or not by identity
        raise ArithmeticError
    return bool(first == second)


def same_items(first: Any, second: Any) -> bool:
    if len(first) != len(second):
        return False
    for at in range(len(first)):
        if not _same(first[at], second[at]):
            return False
    return True


def joined(first: Any, second: Any) -> Any:
    both = list(first)
    extend(both, second)
    return both


def repeated(items: Any, times: int) -> Any:
    return [item for _ in range(times) for item in items]


def pop(items: Any, index: int = -1, /) -> Any:
    item = items[index]
    del items[index]
    return item


def extend(items: Any, more: Any, /) -> None:
    for item in list(more):
        items.append(item)


def insert(items: Any, index: int, item: Any, /) -> None:
    at = _clamp(index, len(items), 0)
    items.append(item)
    for later in range(len(items) - 1, at, -1):
        items[later] = items[later - 1]
    items[at] = item


def count(items: Any, wanted: Any, /) -> int:
    found = 0
    for item in items:
        found += _same(item, wanted)
    return found


def index(items: Any, wanted: Any, /) -> int:
    for at in range(len(items)):
        if _same(items[at], wanted):
            return at
    raise ValueError


def remove(items: Any, wanted: Any, /) -> None:
    del items[index(items, wanted)]


def reverse(items: Any, /) -> None:
    for at in range(len(items) // 2):
        items[at], items[-1 - at] = items[-1 - at], items[at]


def sort(items: Any, /, *, reverse: bool = False) -> None:
    for done in range(len(items)):
        item, at = items[done], done
        _same(item, item)
        while at and (items[at - 1] < item if reverse else item < items[at - 1]):
            items[at] = items[at - 1]
            at -= 1
        items[at] = item


def copy(items: Any, /) -> Any:
    return list(items)


def delete_slice(items: Any, start: int | None, stop: int | None) -> None:
    first, end, _ = slice_places(len(items), start, stop, None)
    for _ in range(end - first):
        del items[first]


LIST_METHODS: dict[str, Any] = {
    method.__name__: method for method in (pop, extend, insert, count, index, remove, reverse, sort, copy)
}
