"""Sums of 64-bit integers that cannot wrap."""

from __future__ import annotations

import numpy as np


def exact_dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The sum of products along each row, as Python integers. Factors are split until no int64 sum can wrap."""
    first_bits = _bits(first)
    second_bits = _bits(second)
    if first_bits + second_bits + first.shape[-1].bit_length() <= 63:
        return np.asarray((first * second).sum(axis=-1)).astype(object)
    if first_bits < second_bits:
        return exact_dot(second, first)
    half = first_bits // 2
    high = first >> half
    low = first - (high << half)
    return np.asarray((exact_dot(high, second) << half) + exact_dot(low, second))


def exact_sum(values: np.ndarray) -> np.ndarray:
    if _bits(values) + values.shape[-1].bit_length() <= 63:
        return np.asarray(values.sum(axis=-1)).astype(object)
    return exact_dot(values, np.ones((1, values.shape[-1]), np.int8))


def _bits(values: np.ndarray) -> int:
    return max(int(values.max()), -int(values.min())).bit_length()
