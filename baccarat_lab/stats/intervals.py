"""Make estimates and their 95% intervals from exact sums."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cache, lru_cache
from statistics import NormalDist
from typing import NamedTuple

from .totals import CellTotals

LEVEL = 0.05
_Z = NormalDist().inv_cdf(1 - LEVEL / 2)

# Fisher's series for t in 1 / freedom: each term's multiples of z, z**3, ..., and what they are divided by.
_FISHER = (
    ((1, 1), 4),
    ((3, 16, 5), 96),
    ((-15, 17, 19, 3), 384),
    ((-945, -1920, 1482, 776, 79), 92160),
    ((17955, -765, -1782, 930, 339, 27), 368640),
)
_MUCH_FREEDOM = 999  # from here the series is right to 13 digits


@cache
def t_value(freedom: float, comparisons: float = 1) -> float:
    """Return Student's t. With several comparisons, the level is shared among them (Bonferroni)."""
    chance = 1 - LEVEL / 2 / comparisons
    if freedom >= _MUCH_FREEDOM:
        z = NormalDist().inv_cdf(chance)
        terms = (sum(times * z ** (2 * at + 1) for at, times in enumerate(top)) / under for top, under in _FISHER)
        return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
    from scipy.special import stdtrit  # slow to load

    return float(stdtrit(freedom, chance))


class Interval(NamedTuple):
    """An `Interval` is a value between its bounds. What cannot be estimated is None."""

    value: Fraction | float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def is_above_zero(self) -> bool:
        return self.low is not None and self.low > 0

    @property
    def is_below_zero(self) -> bool:
        return self.high is not None and self.high < 0


class Estimate(NamedTuple):
    """An `Estimate` has a standard `error`, or None where one session cannot give it.

    One that is not `trusted` comes from too small a sample, and has no interval.
    """

    value: Fraction | float
    error: float | None
    freedom: float
    trusted: bool = True

    def times(self, factor: Fraction | float) -> Estimate:
        return Estimate(self.value * factor, self.error and self.error * abs(float(factor)), self.freedom, self.trusted)

    def trusted_if(self, condition: bool) -> Estimate:
        return Estimate(self.value, self.error, self.freedom, self.trusted and condition)

    def interval(self, comparisons: float = 1) -> Interval:
        if self.error is None or not self.trusted:
            return Interval(self.value)
        middle, margin = float(self.value), t_value(self.freedom, comparisons) * self.error
        return Interval(self.value, middle - margin, middle + margin)


def deviation(total: int, squares: int, count: int) -> float | None:
    """Return the sample standard deviation of some cents, as an amount."""
    return math.sqrt(Fraction(count * squares - total**2, count * (count - 1))) / 100 if count > 1 else None


def mean_of(total: int, squares: int, count: int) -> Estimate:
    """Estimate a mean amount from sums in cents."""
    spread = deviation(total, squares, count)
    return Estimate(Fraction(total, 100 * count), None if spread is None else spread / math.sqrt(count), count - 1)


def ratio_of(totals: CellTotals, top: str, bottom: str) -> Estimate:
    """Estimate the ratio of two quantities' totals, by the delta method."""
    units = totals.units
    ratio = Fraction(units.sums[top], units.sums[bottom])
    error = units.error({top: 1, bottom: -float(ratio)})
    return Estimate(ratio, error and error / units.sums[bottom], units.count - 1)


def hit_rate(totals: CellTotals) -> Interval:
    decided = totals.sum.wins + totals.sum.losses
    if not decided:
        return Interval()
    found = ratio_of(totals, "wins", "decided").interval()
    if found.low is None or found.high is None:
        return found
    if found.low == found.high:  # every session had the same rate, which few bets can give by chance
        return share_of(totals.sum.wins, decided)
    return Interval(found.value, max(found.low, 0.0), min(found.high, 1.0))


def unpaired_difference(first: Estimate, second: Estimate) -> Estimate:
    """Estimate the difference of two independent means, as Welch does."""
    difference = first.value - second.value
    if first.error is None or second.error is None:
        return Estimate(difference, None, 0)
    error = math.hypot(first.error, second.error)
    shares = (first.error / error) ** 4 / first.freedom + (second.error / error) ** 4 / second.freedom if error else 1
    return Estimate(difference, error, 1 / shares, first.trusted and second.trusted)


@lru_cache(maxsize=4096)
def share_of(hits: int, count: int, worth: float | None = None) -> Interval:
    """Return a share with Wilson's interval. `worth` is the number of independent trials, if that is fewer."""
    share = Fraction(hits, count)
    trials = count if worth is None else worth
    successes = hits if worth is None else share * worth
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    margin = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return Interval(share, max(centre - margin, 0.0), min(centre + margin, 1.0))


def share_of_visits(totals: CellTotals, mark: str) -> Interval:
    """Return a share of visits. They count for as many as the spread between players shows."""
    hits = totals.counts[mark]
    estimate = ratio_of(totals, mark, "visits")
    if not estimate.error:
        return share_of(hits, totals.sessions, totals.units.count)
    worth = float(estimate.value * (1 - estimate.value)) / estimate.error**2
    return share_of(hits, totals.sessions, min(worth, totals.sessions))
