"""Read back the columns of summary.csv that answers, tables and charts use."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..engine.endings import END_REASONS
from ..engine.limits import LIMITS
from ..storage.layout import record_of
from .claims import Standing
from .intervals import Estimate, Interval, t_value
from .summary import MEANS_DISAGREE


class CounterFigures(NamedTuple):
    """`CounterFigures` sums up one of a strategy's `Counted` fields."""

    mean: float
    share: float  # of sessions, in which it was above zero


@dataclass(kw_only=True, slots=True)
class SummaryRow:
    """A `SummaryRow` has money as amounts. A column that only some runs have needs a default."""

    strategy: str
    name: str  # the label as people are shown it
    has_goal: bool
    swept: Mapping[str, object]  # by column
    sessions: int
    hands: int
    wagered: float
    wagered_mean: float
    expected_mean: float
    expected_mean_low: float | None = None
    expected_mean_high: float | None = None
    expected_edge: float | None = None
    expected_edge_high: float | None = None
    expected_warning: str | None = None
    sessions_needed: int | None = None
    certain_loss: bool
    share_bet: float | None
    profit_mean: float
    profit_mean_low: float | None
    profit_mean_high: float | None
    profit_std: float | None
    profit_min: float
    max_stake: float
    p_profit: float
    p_broke: float
    ended: Mapping[str, float]  # the share of sessions, by end reason
    limited: Mapping[str, int]  # the number of hands, by limit
    counters: Mapping[str, CounterFigures]
    warning: str | None
    luck_samples: int | None = None
    luck_percentile: float | None = None
    luck_low: float | None = None
    luck_high: float | None = None
    luck_better: int | None = None
    luck_same: int | None = None
    retest_profit_mean: float | None = None
    retest_expected_mean: float | None = None
    retest_expected_mean_high: float | None = None
    retest_best_by: float | None = None
    hit_rate: float | None = None
    hit_rate_low: float | None = None
    hit_rate_high: float | None = None
    hit_rate_expected: float | None = None
    longest_losing_streak: int | None = None
    longest_losing_streak_median: float | None = None
    p_lose_half: float | None = None
    p_lose_all: float | None = None  # only with a bonus
    offers_mean: float | None = None
    worst_session: int | None = None
    n0_hands: float | None = None
    kelly_bankroll: float | None = None
    lifetime_ruin: float | None = None
    players: int | None = None
    career_expected_mean: float | None = None
    career_expected_mean_high: float | None = None
    p_career_profit: float | None = None
    p_career_broke: float | None = None
    profit_total: float | None = None
    holdout_profit_mean: float | None = None
    holdout_profit_mean_low: float | None = None
    holdout_profit_mean_high: float | None = None
    holdout_sessions: int | None = None
    holdout_bets: int | None = None
    holdout_profit_total: float | None = None
    holdout_warning: str | None = None

    @classmethod
    def of(cls, row: Mapping[str, object], swept: Collection[str], name: str, has_goal: bool) -> SummaryRow:
        figures = {column: value for column, value in row.items() if column not in swept}
        counters = _counters(figures)
        for counter in counters:  # whose columns may have the names of those about offers
            del figures[f"{counter}_mean"], figures[f"p_{counter}"]
        return record_of(
            cls,
            figures,
            name=name,
            # With a bonus, stopping at a win forfeits it, so that is no goal.
            has_goal=(has_goal or bool(figures["p_goal"])) and figures.get("p_lose_all") is None,
            swept={column: row[column] for column in swept},
            ended={reason: figures.get(f"p_{reason}") or 0.0 for reason in END_REASONS},
            limited={limit: figures.get(f"hands_{limit}") or 0 for limit in LIMITS},
            counters=counters,
        )

    @property
    def units(self) -> int:
        """Return the number of independent units: players, or else sessions."""
        return self.players or self.sessions

    @property
    def has_bonus(self) -> bool:
        return self.p_lose_all is not None

    @property
    def profit(self) -> Estimate:
        return self._estimate(self.profit_mean, self.profit_mean_high)

    @property
    def expected(self) -> Estimate:
        return self._estimate(self.expected_mean, self.expected_mean_high)

    @property
    def career_expected(self) -> Estimate:
        return self._estimate(self.career_expected_mean or 0, self.career_expected_mean_high)

    @property
    def retest_expected(self) -> Estimate:
        return self._estimate(self.retest_expected_mean or 0, self.retest_expected_mean_high)

    @property
    def standing(self) -> Standing:
        return Standing(self.wagered > 0, self.expected, self.certain_loss, self.expected_warning == MEANS_DISAGREE)

    def _estimate(self, mean: float, high: float | None) -> Estimate:
        error = None if high is None else (high - mean) / t_value(self.units - 1)
        return Estimate(mean, error, self.units - 1, trusted=high is not None)

    @property
    def holdout(self) -> Interval | None:
        if self.holdout_profit_mean is None:
            return None
        return Interval(self.holdout_profit_mean, self.holdout_profit_mean_low, self.holdout_profit_mean_high)


def _counters(figures: Mapping[str, object]) -> dict[str, CounterFigures]:
    found = ((name, figures[f"{name}_mean"], figures[f"p_{name}"]) for name in _counter_names(*figures))
    return {
        name: CounterFigures(mean, share)
        for name, mean, share in found
        if isinstance(mean, float) and isinstance(share, float)
    }


@lru_cache(maxsize=1)  # every row has the same columns
def _counter_names(*columns: str) -> list[str]:
    """Find the counters. Each has the columns `NAME_mean` and `p_NAME`, as only the profits do besides."""
    names = [column.removesuffix("_mean") for column in columns if column.endswith("_mean")]
    return [name for name in names if f"p_{name}" in columns and name not in ("profit", "career_profit")]
