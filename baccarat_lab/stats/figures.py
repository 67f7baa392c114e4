"""Hold all that a run found out about one cell. Every column of the summary is worked out from this."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from ..engine.money import PARTS_OF_A_CENT
from ..engine.rule import Support
from ..engine.stake_sample import Sampling
from ..game.bets import WINNERS
from ..planning.cells import Cell
from . import trust
from .claims import Standing
from .expected import Worth
from .intervals import Estimate, Interval, deviation, mean_of, ratio_of, share_of, share_of_visits
from .prices import Price, price_of
from .risk import Risk
from .sample import Spread
from .streaks import CellCounts
from .totals import CellTotals

_CENT = Fraction(1, 100)
_SMOOTH_TAIL = 0.75  # rich shoes come in every degree, unlike a progression's steps, so the richest counts for less
_OFTEN = 30  # sessions that were paid a rebate
_UNSEEN_REBATES = 1.6  # so that an interval has room for three, the 95% bound on a count that was zero


@dataclass(frozen=True)
class Luck:
    """`Luck` places a result on recorded shoes among seeded samples. `low` and `high` bound their middle 95%."""

    samples: int
    percentile: float
    low: float
    high: float
    better: int
    same: int


@dataclass
class Measured:
    """`Measured` has what happened in a cell's sessions, luck and all."""

    cell: Cell
    totals: CellTotals
    on_recorded_shoes: bool

    @cached_property
    def profit(self) -> Estimate:
        totals = self.totals
        if self.cell.career:
            mean = ratio_of(totals, "profit", "visits").times(_CENT)
        else:
            mean = mean_of(totals.sum.profit, totals.profit_squared, totals.sessions)
        return mean.trusted_if(self.profit_is_trusted)

    @property
    def career_profit(self) -> Estimate:
        units = self.totals.units
        mean = mean_of(units.sums["profit"], units.products["profit", "profit"], units.count)
        return mean.trusted_if(self.profit_is_trusted)

    @property
    def edge(self) -> Interval:
        if not self.totals.sum.wagered:
            return Interval()
        return ratio_of(self.totals, "profit", "wagered").times(-1).trusted_if(self.profit_is_trusted).interval()

    @property
    def profit_std(self) -> float | None:
        return deviation(self.totals.sum.profit, self.totals.profit_squared, self.totals.sessions)

    @property
    def profit_is_trusted(self) -> bool:
        return self.profit_shortfall <= 1

    @cached_property
    def profit_shortfall(self) -> float:
        """Return how many times more sessions the measured mean needs, for an interval."""
        totals, units = self.totals, self.totals.units
        if not totals.sum.wagered:
            return 0
        reach = trust.lopsidedness(totals.extremes["profit"], totals.sum.profit / units.count)
        reach = max(reach, self.stakes.top * max(self.stakes.largest_pay, 1))
        if (totals.counts["goal"] or totals.counts["left"]) and totals.highest.max_drawdown > -2 * totals.lowest_profit:
            reach = max(reach, totals.highest.max_drawdown)  # deep falls were all won back, and one day one is not
        error = units.error({"profit": 1})
        return max(trust.shortfall(units.count, error, reach), self.stakes.shortfall(error or 0, 1))

    def share_of_sessions(self, mark: str) -> Interval:
        if self.cell.career:
            return share_of_visits(self.totals, mark)
        return share_of(self.totals.counts[mark], self.totals.sessions)

    @property
    def bets_placed(self) -> list[int]:
        return [bet for bet, cents in enumerate(self.totals.sum.by_bet) if cents]

    @cached_property
    def stakes(self) -> trust.Stakes:
        return trust.Stakes.of(self.totals, self.cell.terms, self._prices)

    @cached_property
    def _prices(self) -> dict[int, Price | None]:
        return {bet: price_of(self.cell.terms, bet) for bet in self.bets_placed}

    @cached_property
    def prices(self) -> dict[int, Price] | None:
        """Return the price of each bet that was placed, or None if any has none."""
        known = {bet: price for bet, price in self._prices.items() if price}
        return known if len(known) == len(self._prices) else None

    @property
    def expected_hit_rate(self) -> Fraction | None:
        """Return what a full shoe gives the same bets, or None where a hand had several, whose stakes then decide."""
        hands = self.totals.sum.hands_by_bet
        if self.totals.sum.several_bets or not self.prices:
            return None
        wins = sum(hands[bet] * price.odds.win for bet, price in self.prices.items())
        return Fraction(wins) / sum(hands[bet] * (1 - price.odds.push) for bet, price in self.prices.items())

    def mean_per_session(self, cents: int | Fraction) -> Fraction:
        """Return the mean amount in a session, from a total."""
        return Fraction(cents, 100 * self.totals.sessions)


@dataclass
class Figures(Measured):
    """`Figures` adds what the stakes were worth, and what the later stages of a run find out."""

    compiled: bool
    sampling: Sampling  # of the stakes in `totals.sample`
    counts: CellCounts | None = None  # of its streaks and stakes, where they were counted
    was_sampled_again: bool = False
    means_disagree: bool = False  # the measured and the expected, by more than luck allows
    risk: Risk | None = None  # where its edge is real
    luck: Luck | None = None  # on recorded shoes
    holdout: Measured | None = None  # on the recorded shoes that were kept apart
    retest: Figures | None = None  # of a sweep's best cell
    retest_best_by: Fraction | float | None = None  # the column that chose it, on the retest
    spread: Spread = field(init=False)  # of its first sessions
    _last_interval: tuple[object, Interval] | None = field(default=None, init=False)

    def interval(self, work_out: Callable[[Figures], Interval]) -> Interval:
        """Return the interval that a function works out. The last is kept, since three columns in a row ask for it."""
        if self._last_interval is None or self._last_interval[0] is not work_out:
            self._last_interval = work_out, work_out(self)
        return self._last_interval[1]

    @cached_property
    def worth(self) -> Worth:
        """Return the worth that its expected mean rests on.

        Without an interval, a few large stakes decide the corrections. On seeded shoes that a strategy does not read,
        those are nearly all noise, so only their rounding is kept.
        """
        is_noise = self.expected_shortfall > 1 and not (self.totals.sum.read_cards or self.on_recorded_shoes)
        return self.exact_worth.at_full_shoe() if is_noise else self.exact_worth

    @cached_property
    def exact_worth(self) -> Worth:
        """Return the worth of its stakes at each hand's odds, or what they made if they cannot be valued."""
        return (
            Worth.as_measured(self.totals)
            if self.why_unvalued
            else Worth.of(self.totals, self.prices or {}, self._room)
        )

    @property
    def _room(self) -> float:
        """Return a standard error of the total worth, for two kinds of result that are rare but of a known size.

        One is a rebate that has seldom been paid. The other is a session that ends early, which bets little.
        """
        totals, terms = self.totals, self.cell.terms
        worst_loss = min(terms.bankroll, 2 * totals.highest.hands * totals.highest.max_stake)
        rebate = terms.loss_rebate_on(-worst_loss) if totals.counts["paid"] < _OFTEN else 0
        early_ending = self._reach if self._reach_is_small else 0
        return math.hypot(_UNSEEN_REBATES * rebate, early_ending)

    @cached_property
    def _reach(self) -> float:
        """Return how lopsided the units' worth is, in cents."""
        units = self.totals.units
        return trust.lopsidedness(self.totals.extremes["worth"], units.sums["worth"] / units.count) / PARTS_OF_A_CENT

    @property
    def _reach_is_small(self) -> bool:
        """Return whether the interval can make room for it. A bonus only ever takes back what is in the bankroll."""
        if self.cell.terms.has_wagering:
            return True
        return self._reach * PARTS_OF_A_CENT <= abs(self.totals.units.sums["worth"]) / self.totals.units.count

    @cached_property
    def why_unvalued(self) -> str | None:
        """Return why the luck cannot be taken out of its mean, or None if it can."""
        terms = self.cell.terms
        if self.prices is None:
            keys = terms.keys_of_rules("valuer", Support.REFUSES)
            return f"since `{keys[0]}` cannot be valued" if keys else "since one of its bets has no exact odds"
        by_suits = [bet for bet, price in self.prices.items() if price.reads_suits and not terms.reshuffled]
        return f"since {terms.paytable.name_of(by_suits[0])} reads suits" if by_suits else None

    @property
    def sessions_in_a_unit(self) -> str | None:
        """Return the quantity that counts a unit's sessions, or None where a unit is a session."""
        return "visits" if self.cell.career else None

    @cached_property
    def expected(self) -> Estimate:
        return self._as_amount(self.worth.over(self.sessions_in_a_unit))

    @property
    def career_expected(self) -> Estimate:
        return self._as_amount(self.worth.over(None))

    @property
    def expected_edge(self) -> Interval:
        if not self.totals.sum.wagered:
            return Interval()
        return self.worth.over("wagered").times(-1).trusted_if(self.expected_is_trusted).interval()

    def _as_amount(self, cents: Estimate) -> Estimate:
        return with_room_for_the_unseen(cents, self.totals.units.count).times(0.01).trusted_if(self.expected_is_trusted)

    @property
    def expected_is_trusted(self) -> bool:
        return self.expected_shortfall <= 1 and not self.means_disagree

    @cached_property
    def expected_shortfall(self) -> float:
        """Return how many times more sessions the expected mean needs, for an interval."""
        totals, units, sample = self.totals, self.totals.units, self.totals.sample
        if not self.prices or self.why_unvalued or sample is None:
            return self.profit_shortfall
        reach = 0 if self._reach_is_small else self._reach
        if totals.sum.read_cards:
            mean = sample.total({"worth": 1, "correction": 1}) / sample.count
            corrected = trust.lopsidedness(totals.extremes["corrected"], mean) / PARTS_OF_A_CENT
            corrected *= _SMOOTH_TAIL * units.count / sample.count
            reach = corrected if sample.count == units.count else max(reach, corrected)
        error = with_room_for_the_unseen(self.exact_worth.estimate(), units.count).error
        if "profit" in self.exact_worth.weights:  # the reach is that of the worth before any luck is added to it
            error = max(error or 0, (units.error({"worth": 1}) or 0) / PARTS_OF_A_CENT)
        edges = [
            abs(self.exact_worth.total) / totals.sum.wagered,
            *(abs(one.mean_as_float) for one in self.prices.values()),
        ]
        return max(
            trust.shortfall(units.count, error, reach),
            self.stakes.shortfall(error or 0, max(edges)),
            self.profit_shortfall if self.cell.terms.has_unpriced_offer else 0,
        )

    @property
    def sessions_needed(self) -> int | None:
        """Return about how many sessions or players would give the expected mean the interval that it lacks."""
        if self.expected_shortfall <= 1 or not self.stakes.is_bounded:
            return None
        times_short = self.expected_shortfall
        if math.isinf(times_short):
            # Every session ended alike. About one in bankroll / stake may be ruined, and a hundred such would do.
            times_short = max(100 * self.cell.terms.bankroll / self.stakes.top / self.totals.units.count, 10)
        elif self.stakes.is_flat:  # it may have bet in only a few sessions, and a hundred would do
            times_short = max(times_short, 100 / self.totals.near_top_stake)
        return trust.enough(self.totals.units.count, times_short)

    @property
    def is_certain_loss(self) -> bool:
        """Return whether it loses whatever the sample shows: each bet has a house edge, and nothing makes up for it."""
        terms = self.cell.terms
        follows_cards = self.totals.sum.read_cards and (self.on_recorded_shoes or not terms.reshuffled)
        if not self.prices or follows_cards or terms.has_unpriced_offer or self.means_disagree:
            return False
        return all(price.mean < 0 for price in self.prices.values())

    @property
    def standing(self) -> Standing:
        return Standing(self.totals.sum.wagered > 0, self.expected, self.is_certain_loss, self.means_disagree)

    @property
    def theoretical_mean(self) -> Fraction | None:
        """Return what its stakes were worth from a full shoe, or None where those odds need not hold."""
        summed, sample = self.totals.sum, self.totals.sample
        is_dealt_down = self.on_recorded_shoes or self.cell.table.shuffle == "cut_card"
        if self.prices is None or summed.read_cards or (is_dealt_down and not self.prices.keys() <= set(WINNERS)):
            return None
        lost = sum(summed.by_bet[bet] * price.odds.house_edge for bet, price in self.prices.items())
        rounding = Fraction(sample.sums["rounding"], sample.count * PARTS_OF_A_CENT) if sample else 0
        return self.mean_per_session(summed.offers_paid - lost + rounding * self.totals.units.count)


def with_room_for_the_unseen(mean: Estimate, count: int) -> Estimate:
    """Widen a 95% interval to at least one unit's share of the mean either way, for an early ending never met."""
    return mean if mean.error is None else mean._replace(error=max(mean.error, abs(float(mean.value)) / (2 * count)))
