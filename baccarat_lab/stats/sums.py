"""Keep sums and sums of products exactly, so that batching cannot change a mean or an interval."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

Arrays = dict[str, np.ndarray]
Key = TypeVar("Key")
Pair = tuple[str, str]
Weights = Mapping[str, float]  # of a weighted sum of quantities, by their names

BASELINE = "baseline "  # before the name of a quantity, for that of the first cell


@dataclass(frozen=True)
class Moments:
    """`Moments` has one cell's sums over `count` independent units, of some quantities and of their products."""

    count: int
    sums: Mapping[str, int]
    products: Mapping[Pair, int]

    def total(self, weights: Weights) -> float:
        return sum(weight * self.sums[name] for name, weight in weights.items())

    def covariance(self, first: Weights, second: Weights) -> float:
        """Return the sample covariance of two weighted sums between units. It needs at least two units."""
        terms = [first[one] * second[other] * self._centred(one, other) for one in first for other in second]
        return math.fsum(terms) / (self.count * (self.count - 1))

    def variance(self, weights: Weights) -> float:
        return max(self.covariance(weights, weights), 0.0)

    def error(self, weights: Weights) -> float | None:
        """Return the standard error of a weighted sum's total, or None where one unit cannot give it."""
        return math.sqrt(self.count * self.variance(weights)) if self.count > 1 else None

    def beside(self, baseline: Moments) -> Moments:
        """Return these with the baseline's own sums and products too."""
        renamed = baseline._as_baseline
        return Moments(self.count, {**self.sums, **renamed.sums}, {**self.products, **renamed.products})

    @cached_property
    def _as_baseline(self) -> Moments:
        sums = {BASELINE + name: value for name, value in self.sums.items()}
        products = {(BASELINE + one, BASELINE + other): value for (one, other), value in self.products.items()}
        return Moments(self.count, sums, products)

    def _centred(self, first: str, second: str) -> int:
        product = self.products[first, second] if (first, second) in self.products else self.products[second, first]
        return self.count * product - self.sums[first] * self.sums[second]


@dataclass(frozen=True)
class BatchMoments:
    """`BatchMoments` has the same as arrays, with an item for each cell. Batches add up."""

    counts: np.ndarray
    sums: Arrays
    products: dict[Pair, np.ndarray]

    @classmethod
    def of(cls, counts: np.ndarray, quantities: Arrays, pairs: Iterable[Pair]) -> BatchMoments:
        """Sum some `quantities`, which go by cell and unit, and the products of these `pairs` of them."""
        sized = {name: (values, _bits(values)) for name, values in quantities.items()}
        sums = {name: _sum(*one) for name, one in sized.items()}
        sized |= {BASELINE + name: (values[:1], bits) for name, (values, bits) in sized.items()}
        return cls(counts, sums, {(one, other): _dot(*sized[one], *sized[other]) for one, other in pairs})

    def __add__(self, later: BatchMoments) -> BatchMoments:
        products = {pair: values + later.products[pair] for pair, values in self.products.items()}
        return BatchMoments(self.counts + later.counts, added(self.sums, later.sums), products)

    def by_cell(self) -> Iterator[Moments]:
        return map(Moments, self.counts.tolist(), by_item(self.sums), by_item(self.products))


def less_baseline(own: Weights, baseline: Weights) -> Weights:
    """Return the weights of one cell's sum less the baseline's."""
    return {**own, **{BASELINE + name: -weight for name, weight in baseline.items()}}


def added(first: Arrays, second: Arrays) -> Arrays:
    return {name: values + second[name] for name, values in first.items()}


def by_item(arrays: Mapping[Key, np.ndarray]) -> Iterator[dict[Key, Any]]:
    """Yield the first item of each array, by the array's key, then the second items, and so on."""
    for items in zip(*(values.tolist() for values in arrays.values()), strict=True):
        yield dict(zip(arrays, items, strict=True))


def as_integers(values: np.ndarray) -> np.ndarray:
    """Round some floats to 64-bit integers, or to Python's own where one would not fit."""
    rounded = np.rint(values)
    fits = not rounded.size or max(rounded.max(), -rounded.min()) < 2**62
    return rounded.astype(np.int64) if fits else np.asarray(np.frompyfunc(int, 1, 1)(rounded))


def exact_dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return the sum of products along each row, as Python integers."""
    return _dot(first, _bits(first), second, _bits(second))


def exact_sum(values: np.ndarray) -> np.ndarray:
    """Return the sum along each row, as Python integers."""
    return _sum(values, 32 if values.dtype == np.int32 else _bits(values))


def _dot(first: np.ndarray, first_bits: int, second: np.ndarray, second_bits: int) -> np.ndarray:
    """Split the factors until no 64-bit sum can wrap."""
    if first_bits + second_bits + first.shape[-1].bit_length() <= 63:
        return np.asarray(np.vecdot(first, second)).astype(object)
    if first_bits < second_bits:
        return _dot(second, second_bits, first, first_bits)
    half = first_bits // 2
    high, low = first >> half, first & ((1 << half) - 1)
    return np.asarray(
        (_dot(high, first_bits - half, second, second_bits) << half) + _dot(low, half, second, second_bits)
    )


def _sum(values: np.ndarray, bits: int) -> np.ndarray:
    if bits + values.shape[-1].bit_length() <= 63:
        return np.asarray(values.sum(axis=-1, dtype=None if values.dtype == object else np.int64)).astype(object)
    return _dot(values, bits, np.ones((1, values.shape[-1]), np.int8), 1)


def _bits(values: np.ndarray) -> int:
    return max(int(values.max(initial=0)), -int(values.min(initial=0))).bit_length()
