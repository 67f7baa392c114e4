"""Estimate a mean profit with the luck of each hand taken out.

Every unit has its `worth` at full-shoe odds. The first units also have a `correction`, to each hand's own odds and real
pay, and the mean of that is added. Both errors go into the interval.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from ..engine.money import PARTS_OF_A_CENT
from .intervals import Estimate
from .prices import Price
from .sums import Moments, Weights, less_baseline
from .totals import CellTotals


class Worth(NamedTuple):
    """A `Worth` is a total in cents, kept as a weighted sum of quantities so that its error can be worked out.

    Attributes:
        weights: What each quantity of the `units` is multiplied by. They also turn parts of a cent into cents.
        corrections: The same for the quantities that only the `sample` has. Their mean stands for every unit.
        remainder: A constant that is added, such as what the units' worth lost by being rounded one by one.
        room: A standard error that is added, for rare results that the units cannot have shown.
    """

    units: Moments
    weights: Weights
    sample: Moments | None
    corrections: Weights
    remainder: float = 0
    room: float = 0

    @classmethod
    def of(cls, totals: CellTotals, prices: Mapping[int, Price], room: float) -> Worth:
        """Return a cell's total worth.

        What offers pay, other than shares of stakes, is counted as it fell. The session's luck has a mean of zero, and
        as much of it is added as cancels the luck of that pay (a control variate).
        """
        luck = _share_of_luck(totals.units)
        weights = {"worth": (1 - luck) / PARTS_OF_A_CENT} | ({"profit": luck} if luck else {})
        counted = totals.sum.unpriced * PARTS_OF_A_CENT - totals.sum.rounded_off - totals.units.sums["worth"]
        at_prices = (totals.sum.by_bet[bet] * PARTS_OF_A_CENT * price.mean for bet, price in prices.items())
        remainder = float(sum(at_prices, counted))
        return cls(
            totals.units, weights, totals.sample, {"correction": weights["worth"]}, remainder * weights["worth"], room
        )

    @classmethod
    def as_measured(cls, totals: CellTotals) -> Worth:
        """Return a cell's total profit, with its luck left in."""
        return cls(totals.units, {"profit": 1}, None, {})

    def at_full_shoe(self) -> Worth:
        """Return the same with only the rounding of its corrections."""
        if self.sample is None:
            return self
        rounding = self.sample.total({"rounding": self.weights["worth"]}) * self.units.count / self.sample.count
        return Worth(self.units, self.weights, None, {}, self.remainder + rounding, self.room)

    @property
    def total(self) -> float:
        total = self.units.total(self.weights) + self.remainder
        return (
            total + self.sample.total(self.corrections) * self.units.count / self.sample.count if self.sample else total
        )

    @property
    def error(self) -> float | None:
        """Return the standard error of the total."""
        count = self.units.count
        if count < 2:
            return None
        if self.sample is None:
            return math.sqrt(count * self.units.variance(self.weights) + self.room**2)
        of_corrections = self.sample.variance(self.corrections)
        together = 2 * self.sample.covariance(self.corrections, self.weights)
        between_units = max(self.units.variance(self.weights) + together + of_corrections, 0)
        return math.sqrt(count * (between_units + of_corrections * (count / self.sample.count - 1)) + self.room**2)

    @property
    def freedom(self) -> int:
        return (self.sample or self.units).count - 1

    def estimate(self) -> Estimate:
        return Estimate(self.total, self.error, self.freedom)

    def over(self, quantity: str | None) -> Estimate:
        """Estimate the total's ratio to that of a quantity, or to the number of units."""
        size = self.units.sums[quantity] if quantity else self.units.count
        return Estimate(self.total / size, self.per(quantity).error, self.freedom)

    def per(self, quantity: str | None) -> Worth:
        """Return a sum that has the same error as the total's ratio to that of a quantity (the delta method)."""
        size = self.units.sums[quantity] if quantity else self.units.count
        weights = {**self.weights, **({quantity: -self.total / size} if quantity else {})}
        return Worth(self.units, _over(weights, size), self.sample, _over(self.corrections, size), 0, self.room / size)

    def less(self, baseline: Worth) -> Worth:
        """Return this less the baseline's, unit by unit. The two must have been sampled together."""
        sample = self.sample.beside(baseline.sample) if self.sample and baseline.sample else None
        weights = less_baseline(self.weights, baseline.weights)
        corrections = less_baseline(self.corrections, baseline.corrections)
        room = (
            0 if self.units.sums == baseline.units.sums else math.hypot(self.room, baseline.room)
        )  # 0 if they are alike
        return Worth(self.units.beside(baseline.units), weights, sample, corrections, 0, room)


def _over(weights: Weights, size: int) -> Weights:
    return {name: weight / size for name, weight in weights.items()}


def _share_of_luck(units: Moments) -> float:
    paid, at_the_table = {"unpriced": 1}, {"profit": 1, "unpriced": -1}
    if not units.sums["unpriced"] or not units.error(at_the_table):
        return 0
    return min(max(-units.covariance(paid, at_the_table) / units.variance(at_the_table), -1), 1)
