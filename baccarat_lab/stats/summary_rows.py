"""A row of summary.csv, read back: those of its columns that answers, tables and charts use."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..engine.endings import END_REASONS
from ..engine.limits import LIMITS
from ..storage.layout import CLASH_PREFIX, record_of
from .intervals import Estimate, Interval, t_value
from .risk import VALUED_SESSIONS


class Counter(NamedTuple):
    """A strategy's `Counted` field."""

    mean: float
    share: float  # of sessions, in which it was above zero


@dataclass(frozen=True, kw_only=True)
class SummaryRow:
    """Money is amounts. A column that only some folders have needs a default."""

    strategy: str
    swept: Mapping[str, object]  # by column
    sessions: int
    hands: int
    wagered: float
    share_bet: float | None
    profit_mean: float
    profit_mean_low: float | None
    profit_mean_high: float | None
    profit_std: float | None
    theoretical_mean: float | None
    house_edge: float | None
    house_edge_low: float | None
    house_edge_high: float | None
    profit_min: float
    max_stake: float
    p_profit: float
    p_broke: float
    ended: Mapping[str, float]  # the share of sessions, by end reason
    limited: Mapping[str, int]  # the number of hands, by limit
    counters: Mapping[str, Counter]
    warning: str | None
    luck_samples: int | None = None
    luck_percentile: float | None = None
    luck_low: float | None = None
    luck_high: float | None = None
    luck_better: int | None = None
    luck_same: int | None = None
    retest_profit_mean: float | None = None
    retest_profit_mean_low: float | None = None
    retest_profit_mean_high: float | None = None
    retest_warning: str | None = None
    retest_best_by: float | None = None
    hit_rate: float | None = None
    hit_rate_low: float | None = None
    hit_rate_high: float | None = None
    hit_rate_expected: float | None = None
    longest_losing_streak: int | None = None
    longest_losing_streak_median: float | None = None
    p_lose_half: float | None = None
    worst_session: int | None = None
    expected_mean: float | None = None
    expected_mean_low: float | None = None
    expected_mean_high: float | None = None
    n0_hands: float | None = None
    kelly_bankroll: float | None = None
    lifetime_ruin: float | None = None
    players: int | None = None
    career_profit_mean: float | None = None
    career_profit_mean_low: float | None = None
    career_profit_mean_high: float | None = None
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
    def of(cls, row: Mapping[str, object], swept: Collection[str]) -> SummaryRow:
        figures = {name.removeprefix(CLASH_PREFIX): value for name, value in row.items() if name not in swept}
        return record_of(
            cls,
            figures,
            swept={name: row[name] for name in swept},
            ended={reason: figures.get(f"p_{reason}") or 0.0 for reason in END_REASONS},
            limited={limit: figures.get(f"hands_{limit}") or 0 for limit in LIMITS},
            counters=_counters(figures),
        )

    @property
    def profit(self) -> Estimate:
        if self.players is not None:  # the interval is over players
            high = self.profit_mean_high
            spread = None if high is None else (high - self.profit_mean) / t_value(self.players - 1)
            return Estimate(self.profit_mean, spread, self.players - 1)
        error = None if self.profit_std is None else self.profit_std / self.sessions**0.5
        return Estimate(self.profit_mean, error, self.sessions - 1)

    @property
    def expected(self) -> Estimate | None:
        if self.expected_mean is None:
            return None
        units = self.players or self.sessions
        freedom = min(units, math.ceil(VALUED_SESSIONS * units / self.sessions)) - 1
        high = self.expected_mean_high
        error = None if high is None else (high - self.expected_mean) / t_value(max(freedom, 1))
        return Estimate(self.expected_mean, error, freedom)

    @property
    def retest(self) -> Interval | None:
        if self.retest_profit_mean is None:
            return None
        return Interval(self.retest_profit_mean, self.retest_profit_mean_low, self.retest_profit_mean_high)

    @property
    def holdout(self) -> Interval | None:
        if self.holdout_profit_mean is None:
            return None
        return Interval(self.holdout_profit_mean, self.holdout_profit_mean_low, self.holdout_profit_mean_high)


def _counters(figures: Mapping[str, object]) -> dict[str, Counter]:
    """A counter has the columns `NAME_mean` and `p_NAME`, as only the profits do besides."""
    names = [column.removesuffix("_mean") for column in figures if column.endswith("_mean")]
    found = {name: (figures[f"{name}_mean"], figures.get(f"p_{name}")) for name in names}
    return {
        name: Counter(mean, share)
        for name, (mean, share) in found.items()
        if isinstance(mean, float) and isinstance(share, float) and name not in ("profit", "career_profit")
    }
