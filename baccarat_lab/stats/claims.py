"""Decide what an answer may claim, for every kind of run and every comparison. It is put into words elsewhere."""

from __future__ import annotations

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from .intervals import LEVEL, Estimate, Interval, t_value

_FALSE_ALARMS = 1 / 10_000  # runs in which the two means seem to disagree


class Claim(Enum):
    NEVER_BET = auto()
    REAL_EDGE = auto()
    LOSES = auto()
    CANNOT_TELL = auto()
    MEANS_DISAGREE = auto()


class Holdout(Enum):
    """`Holdout` is what the shoes that were kept apart show of a result on the others."""

    NEVER_BET = auto()
    HELD_UP = auto()
    UNPROVEN = auto()  # ahead on both, but not clearly on the holdout
    DID_NOT_HOLD = auto()
    AHEAD_ONLY_THERE = auto()
    AHEAD_ON_NEITHER = auto()


class Verdict(StrEnum):
    """A `Verdict` sets one strategy against another. The `verdict` column holds only the first three."""

    BETTER = "better"
    WORSE = "worse"
    CANNOT_TELL = "cannot tell"
    LOSES_LESS = "loses less"
    LOSES_MORE = "loses more"
    NEVER_BET = "never bet"


class Standing(NamedTuple):
    """A `Standing` is all that a claim about one strategy rests on."""

    has_bet: bool
    expected: Estimate
    is_certain_loss: bool
    means_disagree: bool

    def claim(self, tried: int) -> Claim:
        """Return what can be said of it, where this many strategies had the same chance to look good."""
        if not self.has_bet:
            return Claim.NEVER_BET
        if self.means_disagree:
            return Claim.MEANS_DISAGREE
        if self.expected.interval(tried).is_above_zero:
            return Claim.REAL_EDGE
        return Claim.LOSES if self.is_certain_loss or self.expected.interval().is_below_zero else Claim.CANNOT_TELL


def means_disagree(measured: Estimate, expected: Estimate, pull: float, tried: int) -> bool:
    """Return whether luck cannot explain the gap between two means. One session can move the measured one by `pull`."""
    if measured.error is None or expected.error is None or not (measured.trusted and expected.trusted):
        return False
    t = t_value(min(measured.freedom, expected.freedom), tried * LEVEL / _FALSE_ALARMS)
    # The second term allows for rare results, whose count has a longer tail than the normal curve.
    return abs(float(measured.value - expected.value)) > t * (measured.error + expected.error) + t**2 * pull


def verdict_of(difference: Estimate, comparisons: int, strategy: Standing, baseline: Standing) -> Verdict:
    """Return the `verdict` column's value, from the difference of two expected means.

    A stake that the sample never reached can only make a certain loser lose more. So one that already loses clearly
    more than the other is worse, even where its own mean has no interval.
    """
    worse, better = (strategy, baseline) if difference.value < 0 else (baseline, strategy)
    if worse.is_certain_loss and better.expected.interval(comparisons).is_above_zero:
        return Verdict.BETTER if better is strategy else Verdict.WORSE
    if worse.is_certain_loss and not worse.expected.trusted and better.expected.trusted:
        difference = Estimate(difference.value, difference.error, difference.freedom)
    interval = difference.interval(comparisons)
    if interval.is_above_zero:
        return Verdict.BETTER
    return Verdict.WORSE if interval.is_below_zero else Verdict.CANNOT_TELL


def holdout_shows(mean: float, holdout: Interval, bets: int) -> Holdout:
    """Return what a `holdout` with this many `bets` shows, where the other shoes gave this `mean`."""
    if not bets:
        return Holdout.NEVER_BET
    if (holdout.value or 0) <= 0:
        return Holdout.DID_NOT_HOLD if mean > 0 else Holdout.AHEAD_ON_NEITHER
    if mean <= 0:
        return Holdout.AHEAD_ONLY_THERE
    return Holdout.HELD_UP if holdout.is_above_zero else Holdout.UNPROVEN
