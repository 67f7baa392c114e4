"""The ceiling, as people read it."""

from __future__ import annotations

import polars as pl

from ..run.compare_to_ceiling import MOST_HANDS, OptimumResult, StrategyFigure
from .listings import Listing
from .wording import percent, signed


def answer_of(found: OptimumResult) -> str:
    return " ".join([_ceiling(found), *(_own(found, one) for one in _best_first(found)[:1])])


def listing_of(found: OptimumResult, most: int) -> Listing:
    game = found.ceiling.game
    lines = [["the best play", _figure(found, found.value, 4), "exact"]]
    lines += [[one.strategy, _figure(found, one.value, 2), _how(found, one)] for one in _best_first(found)[:most]]
    caption = f"Your strategies were given up to {MOST_HANDS:,} hands." if found.strategies and not game.hands else ""
    return Listing(["Strategy", "Reach goal" if game.goal else "Mean profit", "95% interval"], lines, caption=caption)


def _best_first(found: OptimumResult) -> list[StrategyFigure]:
    return sorted(found.strategies, key=lambda one: -one.value)


def _figure(found: OptimumResult, value: float, decimals: int) -> str:
    return percent(value, decimals) if found.ceiling.game.goal else f"{value:+,.{decimals}f}"


def _how(found: OptimumResult, one: StrategyFigure) -> str:
    if one.low is None or one.high is None:
        return "exact" if found.ceiling.plan.sessions > 1 else "-"
    return f"{_figure(found, one.low, 2)} to {_figure(found, one.high, 2)}"


def _ceiling(found: OptimumResult) -> str:
    goal = found.ceiling.game.goal
    if goal:
        reaches = f"reaches {goal / 100:,.15g} more than {percent(found.value)} of the time"
        return f"With these limits and chips, no system {reaches}."
    if found.value <= 0:
        return "With these limits and chips, no system makes money on average. The best play is not to bet."
    return f"With these limits and chips, no system makes more than {signed(found.value)} a session.{_stops(found)}"


def _stops(found: OptimumResult) -> str:
    if found.ceiling.game.hands:
        return ""
    start = found.ceiling.session.bankroll
    stopping = found.policy.filter(pl.col("bet").is_null())["bankroll"] - start
    lower, higher = stopping.filter(stopping < 0), stopping.filter(stopping > 0)
    ends = [signed(side[at]) for side, at in ((lower, -1), (higher, 0)) if len(side)]
    return f" The best play stops at {' or '.join(ends)}."


def _own(found: OptimumResult, one: StrategyFigure) -> str:
    if found.ceiling.game.goal:
        said = f"Your {one.strategy} does so {percent(one.value)} of the time"
    else:
        said = f"Your {one.strategy} makes {signed(one.value)}"
    if one.value <= found.value:
        return f"{said}."
    is_luck = one.low is not None and one.low <= found.value
    return f"{said}, {'which is within luck of that' if is_luck else 'by other stakes or bets than these, or by luck'}."
