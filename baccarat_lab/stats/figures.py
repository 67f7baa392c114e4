"""All that a run found out about one cell. Every column of the summary is worked out from this."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from ..engine.rule import Support
from ..errors import StrategyError
from ..game.bets import WINNERS
from ..game.cases import Inexact
from ..game.enumeration import BetOdds, full_shoe
from ..game.paytable import Paytable
from ..planning.cells import Cell
from ..plugins.bets import running
from .intervals import Estimate, Interval, deviation, mean_of, ratio_of, share_of, share_of_visits
from .risk import Risk
from .sample import Spread
from .streaks import CellCounts
from .totals import CellTotals

TOO_FEW = "too few sessions for this interval to be trusted"


@dataclass(frozen=True)
class Luck:
    """A result on recorded shoes, among seeded samples of the same size. `low` and `high` hold their middle 95%."""

    samples: int
    percentile: float
    low: float
    high: float
    better: int
    same: int


@dataclass
class Measured:
    """What follows from a cell's totals alone."""

    cell: Cell
    totals: CellTotals
    on_recorded_shoes: bool

    @cached_property
    def profit(self) -> Estimate:
        totals = self.totals
        if self.cell.career:
            return ratio_of(totals, "profit", totals.sum.profit, "visits", totals.sessions).times(Fraction(1, 100))
        return mean_of(totals.sum.profit, totals.profit_squared, totals.sessions)

    @property
    def career_profit(self) -> Estimate:
        return mean_of(self.totals.sum.profit, self.totals.product("profit", "profit"), self.totals.units)

    def share_of_sessions(self, mark: str) -> Interval:
        if self.cell.career:
            return share_of_visits(self.totals, mark)
        return share_of(self.totals.counts[mark], self.totals.sessions)

    @property
    def bets_placed(self) -> list[int]:
        return [bet for bet, cents in enumerate(self.totals.sum.by_bet) if cents]

    def _odds(self) -> dict[int, BetOdds] | None:
        """Of a full shoe. None if any cannot be had."""
        paytable, odds = self.cell.terms.paytable, {}
        for bet in self.bets_placed:
            try:
                with running(paytable.bets[bet - 1]):
                    odds[bet] = _odds(self.cell.table.decks, paytable, bet)
            except (Inexact, StrategyError):  # a rule may fail on hands too rare to have come up
                return None
        return odds

    @property
    def expected_hit_rate(self) -> Fraction | None:
        """What a full shoe gives the same bets. None where a hand had several, since their stakes then decide."""
        summed = self.totals.sum
        placed = {bet: summed.hands_by_bet[bet] for bet in self.bets_placed}
        if summed.several_bets or not placed or (odds := self._odds()) is None:
            return None
        wins = sum(hands * odds[bet].win for bet, hands in placed.items())
        return Fraction(wins) / sum(hands * (1 - odds[bet].push) for bet, hands in placed.items())

    @property
    def profit_std(self) -> float | None:
        return deviation(self.totals.sum.profit, self.totals.profit_squared, self.totals.sessions)

    @cached_property
    def theoretical_mean(self) -> Fraction | None:
        """None where the full-shoe edge need not hold."""
        summed = self.totals.sum
        table = self.cell.table
        is_dealt_down = self.on_recorded_shoes or table.shuffle == "cut_card"
        if summed.read_cards or (is_dealt_down and any(bet not in WINNERS for bet in self.bets_placed)):
            return None
        if self.cell.terms.keys_of_rules("valuer", Support.REFUSES) or (odds := self._odds()) is None:
            return None
        lost = sum(summed.by_bet[bet] * own.house_edge for bet, own in odds.items())
        return self.mean_per_session(summed.rebate - lost)

    @cached_property
    def warning(self) -> str | None:
        problem = warning(self.totals, self.theoretical_mean)
        return problem and f"{problem}; {way_to_more(self.on_recorded_shoes)}"

    def mean_per_session(self, cents: int | Fraction) -> Fraction:
        """The mean amount, of a total."""
        return Fraction(cents, 100 * self.totals.sessions)


@dataclass
class Figures(Measured):
    spread: Spread
    compiled: bool
    counts: CellCounts | None = None  # of its streaks and stakes, where they were counted
    expected: Estimate | None = None  # what its stakes were worth, where full-shoe odds need not hold
    risk: Risk | None = None  # where its edge is real
    luck: Luck | None = None  # on recorded shoes
    holdout: Measured | None = None  # on the recorded shoes that were kept apart
    retest: Measured | None = None  # of a sweep's best cell
    retest_best_by: Fraction | float | None = None  # the column that chose it, on the retest


def way_to_more(on_recorded_shoes: bool) -> str:
    """What to do about too few sessions."""
    return "record more shoes" if on_recorded_shoes else "run more sessions"


def warning(totals: CellTotals, theoretical: Fraction | None = None) -> str | None:
    """One unseen ruin, or one unseen escape from it, could move the mean by more than its interval allows.

    Skewness cannot show this, since that session is not in the sample; the largest stake or fall can.
    """
    if not totals.sum.wagered:
        return None
    if totals.broke == totals.sessions and theoretical is not None and theoretical < 0:
        return None
    mean = totals.sum.profit / totals.sessions
    swings = [totals.highest.max_stake, totals.highest.profit - mean, mean - totals.lowest_profit]
    if (totals.counts["goal"] or totals.counts["left"]) and totals.highest.max_drawdown > -2 * totals.lowest_profit:
        swings.append(totals.highest.max_drawdown)  # deep falls were all won back, and one day one is not
    reach = max(swings) / 100
    spread = deviation(totals.sum.profit, totals.profit_squared, totals.sessions) or 0
    return TOO_FEW if 4 * reach > spread * math.sqrt(totals.sessions) else None


@lru_cache(maxsize=4096)
def _odds(decks: int, paytable: Paytable, bet: int) -> BetOdds:
    return full_shoe(decks).odds(bet, paytable)
