"""Decide whether a sample is large enough for its 95% interval to hold the truth that often.

An interval fails where rare, large results matter and the sample has few of them, or none. Few show as a lopsided
sample. None can show only in the stakes: those that were seldom reached, and the larger ones that could follow.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ..engine.money import HUGE
from ..engine.terms import Terms
from .prices import Price
from .totals import CellTotals

FEWEST = 20  # sessions or players
_MOST_PULL = 0.3  # the most that one unit may move a mean, in standard errors
_ENOUGH_TRIES = 4  # how often the top stake's rarer result must have been due, for no larger stake to be expected
_MOST_BIAS = 0.5  # the most that stakes which were never reached may move a mean, in standard errors
_SPARE = 2  # a larger sample tends to find larger extremes, so advice asks for this many times more
_RARER_IF_UNKNOWN = 0.05


class Stakes(NamedTuple):
    """`Stakes` says how far a cell's stakes went, and how far they could go. Amounts are cents."""

    top: int
    tries: float  # how often a stake near the top was placed, at least
    is_flat: bool  # whether every stake was the top one
    rarer: float  # the chance of a bet's rarer result, winning or losing
    possible: float  # the largest stake that could come
    is_bounded: bool  # false where winnings could raise the stakes without end
    largest_pay: float  # for each cent

    @classmethod
    def of(cls, totals: CellTotals, terms: Terms, prices: Mapping[int, Price | None]) -> Stakes:
        top = totals.highest.max_stake
        maximums = [terms.maximum[bet] for bet in prices]
        allowed = sum(maximums) if totals.sum.several_bets else max(maximums)
        rarer = min(map(_rarer, prices.values()))
        # Only a stake over half the top can lift the total above that of as many bets at half the top.
        bets_near_top = 2 * totals.sum.wagered / top - totals.sum.bets
        # A parlay's next stake is what its top stake wins, which is about the stake over its chance.
        affordable = max(terms.bankroll + totals.highest.profit, top / rarer)
        return cls(
            top=top,
            tries=max(totals.near_top_stake, bets_near_top),
            is_flat=totals.sum.wagered == top * totals.sum.bets,
            rarer=rarer,
            possible=min(allowed, affordable),
            is_bounded=allowed < HUGE or top <= terms.bankroll,
            largest_pay=max(max(terms.paytable.pays[bet - 1], default=1) for bet in prices),
        )

    def shortfall(self, error: float, per_cent: float) -> float:
        """Return how many times larger the sample must be to reach every stake that matters.

        `error` is the standard error of a total that each cent staked moves by `per_cent`. Each step of a progression
        is taken to add as much to that total as the last step that was seen.
        """
        steps_left = math.log(max(self.possible / self.top, 1)) / -math.log(self.rarer)
        bias = per_cent * self.top * self.tries * steps_left
        if self.tries * self.rarer >= _ENOUGH_TRIES or bias <= _MOST_BIAS * error:
            return 0
        if self.is_flat:
            return _ENOUGH_TRIES / (self.tries * self.rarer)
        # A stake is reached about as much more rarely as it is larger, and the largest must be reached several times.
        return self.possible / self.top * max(1 / _MOST_PULL**2 / self.tries, 1)


@lru_cache
def _rarer(price: Price | None) -> float:
    if price is None or not (price.odds.win and price.odds.lose):
        return _RARER_IF_UNKNOWN
    return float(min(price.odds.win, price.odds.lose) / (1 - price.odds.push))


def lopsidedness(extremes: tuple[int, int], mean: float) -> float:
    """Return how much further a sample reaches to one side of its mean than to the other."""
    lowest, highest = extremes
    return abs((highest - mean) - (mean - lowest))


def shortfall(count: int, error: float | None, reach: float) -> float:
    """Return how many times larger a sample must be, if one unit can move its total by `reach`. Up to 1 will do."""
    if not error:
        return max(FEWEST / count, math.inf if reach and count >= FEWEST else 0)
    return max(FEWEST / count, (reach / error / _MOST_PULL) ** 2)


def enough(count: int, times_short: float) -> int:
    """Return a round number of units that should do."""
    wanted = _SPARE * count * min(times_short, 1e12)
    power = 10 ** math.floor(math.log10(wanted))
    return int(next(first * power for first in (1, 2, 5, 10) if first * power >= wanted))
