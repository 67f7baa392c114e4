"""Sums over sessions, kept exact so that batching cannot change them. Money is cents.

Intervals rest on independent units: sessions, or with careers, players.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..engine.endings import END_REASONS
from ..engine.ledger import Ledger
from ..engine.tally import Tally
from .sums import exact_dot, exact_sum

BROKE = ("ruin", "short_bankroll")  # the end reasons that count as going broke

Arrays = dict[str, np.ndarray]
Pair = tuple[str, str]

# The products that intervals need, of what each unit adds up to. A baseline is the first cell.
_PRODUCTS = [("profit", "wagered"), ("wins", "decided"), ("profit", "baseline_profit")]
_CAREER_PRODUCTS = [("profit", "baseline_visits"), ("visits", "baseline_profit"), ("visits", "baseline_visits")]


@dataclass(frozen=True)
class CellTotals:
    """One cell, over all its sessions."""

    sessions: int
    units: int
    sum: Tally  # of every statistic, and of `by_bet` and `hands_by_bet`
    highest: Tally
    lowest_profit: int
    worst_row: int  # of the first session with the lowest profit
    best_row: int
    profit_squared: int  # session by session
    counts: Mapping[str, int]  # of the sessions that `marks_of` names, and of players
    counters: list[int]  # the sums of the author's own
    products: Mapping[Pair, int]  # unit by unit

    @property
    def broke(self) -> int:
        return self.counts["broke"]

    def product(self, first: str, second: str) -> int:
        return self.products[first, second] if (first, second) in self.products else self.products[second, first]


@dataclass(frozen=True)
class Totals:
    """The same for a batch of several cells, as arrays with an entry for each. Batches add up, in order."""

    places: int
    units: int
    sums: Arrays  # by statistic
    highest: Arrays
    lowest_profit: np.ndarray
    worst_row: np.ndarray
    best_row: np.ndarray
    lists: Arrays  # the sums that have several entries for each cell
    counts: Arrays
    products: dict[Pair, np.ndarray]

    @classmethod
    def of(cls, ledger: Ledger, visits: int | None, broke_players: np.ndarray | None) -> Totals:
        """With careers, each player has `visits` places, and those that were not played hold zeros."""
        records = ledger.by_record()
        counters = ledger.by_counter()
        played = records["end_reason"] != 0
        profit = records["profit"]
        ranked = np.where(played, profit, profit[:, :1])  # the first place is always played
        marks = marks_of(records, counters)
        counts = {name: _count(marked) for name, marked in marks.items()} | {"sessions": _count(played)}
        by_unit = {"profit": profit, "wagered": records["wagered"], "wins": records["wins"]}
        by_unit["decided"] = records["wins"] + records["losses"]
        pairs = list(_PRODUCTS)
        if visits is not None and broke_players is not None:
            by_unit = {name: by_player(values, visits) for name, values in (by_unit | marks).items()}
            by_unit["visits"] = by_player(played, visits)
            pairs += [*_CAREER_PRODUCTS, *((name, "visits") for name in ("profit", *marks))]
            counts |= {"players_ahead": _count(by_unit["profit"] > 0), "players_broke": _count(broke_players)}
        pairs += [(name, name) for name in by_unit]
        by_unit |= {f"baseline_{name}": by_unit[name][:1] for name in ("profit", "visits") if name in by_unit}
        return cls(
            places=ledger.count,
            units=ledger.count // (visits or 1),
            sums={name: exact_sum(values) for name, values in records.items()},
            highest={name: values.max(axis=1) for name, values in (records | {"profit": ranked}).items()},
            lowest_profit=ranked.min(axis=1),
            worst_row=ledger.first + ranked.argmin(axis=1),
            best_row=ledger.first + ranked.argmax(axis=1),
            lists={
                "by_bet": ledger.by_bet(),
                "hands_by_bet": ledger.by_only_bet().copy(),
                "counters": counters.sum(axis=-1).astype(object),
            },
            counts=counts | {"profit_squared": exact_dot(profit, profit)},
            products={(first, second): exact_dot(by_unit[first], by_unit[second]) for first, second in pairs},
        )

    def __add__(self, later: Totals) -> Totals:
        return Totals(
            places=self.places + later.places,
            units=self.units + later.units,
            sums=_added(self.sums, later.sums),
            highest={name: np.maximum(values, later.highest[name]) for name, values in self.highest.items()},
            lowest_profit=np.minimum(self.lowest_profit, later.lowest_profit),
            worst_row=np.where(later.lowest_profit < self.lowest_profit, later.worst_row, self.worst_row),
            best_row=np.where(later.highest["profit"] > self.highest["profit"], later.best_row, self.best_row),
            lists=_added(self.lists, later.lists),
            counts=_added(self.counts, later.counts),
            products={pair: values + later.products[pair] for pair, values in self.products.items()},
        )

    def by_cell(self) -> list[CellTotals]:
        return [self._of_cell(index) for index in range(len(self.lowest_profit))]

    def _of_cell(self, index: int) -> CellTotals:
        summed = _as_tally(_at(self.sums, index))
        summed.by_bet = self.lists["by_bet"][index].tolist()
        summed.hands_by_bet = self.lists["hands_by_bet"][index].tolist()
        counts = _at(self.counts, index)
        return CellTotals(
            sessions=counts["sessions"],
            units=self.units,
            sum=summed,
            highest=_as_tally(_at(self.highest, index)),
            lowest_profit=int(self.lowest_profit[index]),
            worst_row=int(self.worst_row[index]),
            best_row=int(self.best_row[index]),
            profit_squared=counts["profit_squared"],
            counts=counts,
            counters=self.lists["counters"][index].tolist(),
            products={pair: int(values[index]) for pair, values in self.products.items()},
        )


def marks_of(records: Arrays, counters: np.ndarray) -> Arrays:
    """For each `p_` column of the summary, which sessions count toward it, by cell and session."""
    profit = records["profit"]
    ended = {reason: records["end_reason"] == code for code, reason in enumerate(END_REASONS, 1)}
    opening = records["final_bankroll"] - profit
    return {
        "ahead": profit > 0,
        **ended,
        "broke": np.logical_or.reduce([ended[reason] for reason in BROKE]),
        "lose_half": (profit < 0) & (-2 * profit >= opening),
        **{counter_mark(at): counters[:, at] > 0 for at in range(counters.shape[1])},
    }


def counter_mark(position: int) -> str:
    return f"counter {position}"


def by_player(values: np.ndarray, visits: int) -> np.ndarray:
    """Summed over each player's places."""
    grouped = values.reshape(len(values), -1, visits)
    may_wrap = values.dtype != bool and int(np.abs(values).max()) * visits >= 2**63
    return np.asarray(grouped.sum(axis=-1, dtype=object if may_wrap else np.int64))


def _count(marks: np.ndarray) -> np.ndarray:
    return np.asarray(np.count_nonzero(marks, axis=1))


def _added(first: Arrays, second: Arrays) -> Arrays:
    return {name: values + second[name] for name, values in first.items()}


def _at(arrays: Arrays, index: int) -> dict[str, int]:
    return {name: int(values[index]) for name, values in arrays.items()}


def _as_tally(values: dict[str, int]) -> Tally:
    tally = Tally()
    for name, value in values.items():
        setattr(tally, name, value)
    return tally
