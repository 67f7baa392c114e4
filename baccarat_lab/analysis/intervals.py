"""Estimates and their 95% intervals, from exact sums."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from statistics import NormalDist

LEVEL = 0.05
_Z = NormalDist().inv_cdf(1 - LEVEL / 2)


@cache
def t_value(freedom: float, comparisons: int = 1) -> float:
    """Student's t. With several comparisons, the level is shared among them (Bonferroni)."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - LEVEL / 2 / comparisons))


@dataclass(frozen=True)
class Estimate:
    """`error` is the standard error, or None where one session cannot give it."""

    value: Fraction | float
    error: float | None
    freedom: float

    def bounds(self, comparisons: int = 1) -> tuple[float, float] | tuple[None, None]:
        if self.error is None:
            return None, None
        margin = t_value(self.freedom, comparisons) * self.error
        return self.value - margin, self.value + margin

    def columns(self, name: str) -> dict[str, Fraction | float | None]:
        low, high = self.bounds()
        return {name: self.value, f"{name}_low": low, f"{name}_high": high}


def deviation(total: int, squares: int, count: int) -> float | None:
    """The sample standard deviation of some cents, as an amount."""
    return math.sqrt(Fraction(count * squares - total**2, count * (count - 1))) / 100 if count > 1 else None


def mean_of(total: int, squares: int, count: int) -> Estimate:
    spread = deviation(total, squares, count)
    return Estimate(Fraction(total, 100 * count), None if spread is None else spread / math.sqrt(count), count - 1)


def pooled_edge(
    profit: int, wagered: int, profit_squared: int, wagered_squared: int, both: int, count: int
) -> Estimate:
    """A ratio of totals, with sessions as the independent units (the delta method)."""
    edge = Fraction(-profit, wagered)
    residuals = profit_squared + 2 * edge * both + edge**2 * wagered_squared
    return Estimate(edge, math.sqrt(residuals * count / (count - 1)) / wagered if count > 1 else None, count - 1)


def unpaired_difference(first: Estimate, second: Estimate) -> Estimate:
    """Welch's interval."""
    difference = first.value - second.value
    if first.error is None or second.error is None:
        return Estimate(difference, None, 0)
    error = math.hypot(first.error, second.error)
    shares = (first.error / error) ** 4 / first.freedom + (second.error / error) ** 4 / second.freedom if error else 1
    return Estimate(difference, error, 1 / shares)


def chance_columns(name: str, hits: int, count: int) -> dict[str, Fraction | float | None]:
    """A share, with Wilson's interval."""
    centre = (hits + _Z**2 / 2) / (count + _Z**2)
    margin = _Z * math.sqrt(hits * (count - hits) / count + _Z**2 / 4) / (count + _Z**2)
    return {
        name: Fraction(hits, count),
        f"{name}_low": max(centre - margin, 0.0),
        f"{name}_high": min(centre + margin, 1.0),
    }
