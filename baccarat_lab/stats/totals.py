"""Add up a run's sessions exactly, a batch at a time. Money is cents.

Intervals rest on independent units: sessions, or with careers, players.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import Any, NamedTuple

import numpy as np

from ..engine.endings import END_REASONS
from ..engine.ledger import Ledger
from ..engine.money import PARTS_OF_A_CENT
from ..engine.tally import Tally
from ..game.bets import BET_SLOTS
from .sums import BASELINE, Arrays, BatchMoments, Moments, Pair, added, as_integers, by_item, exact_dot, exact_sum

BROKE = ("ruin", "short_bankroll")  # the end reasons that count as going broke
_OF_A_UNIT = "unit "
_STAKE_STEPS = np.array([math.isqrt(2**step) for step in range(126)])  # two to each doubling


class Values(NamedTuple):
    """`Values` has what a batch's stakes were worth in cents, by cell and row.

    `corrections` turn a value `at_full_shoe` odds into one at each hand's own odds and real pay, and `roundings` into
    one at the real pay alone. Each cell has them for the first of its rows, as many as it has `sampled`.
    """

    at_full_shoe: np.ndarray
    corrections: np.ndarray
    roundings: np.ndarray
    sampled: np.ndarray


@dataclass(frozen=True)
class CellTotals:
    """`CellTotals` has the sums of one cell over all its sessions.

    Attributes:
        sum: The sum of every statistic, and of `by_bet` and `hands_by_bet`.
        worst_row: The row of the first session with the lowest profit.
        counts: How many sessions have each of `marks_of`, and how many players ended ahead or broke.
        counters: The sums of the strategy's own counters.
        near_top_stake: How many sessions staked more than about half the largest stake.
        units: The moments of `profit`, `wagered` and `worth`, among others. `worth` is what a unit's stakes were worth
            at full-shoe odds, with what offers paid, in parts of a cent.
        extremes: The lowest and the highest that a unit has of each quantity of `_spreading`.
        sample: The same moments of the units whose stakes were sampled, with their `correction` and `rounding`.
    """

    sessions: int
    sum: Tally
    highest: Tally
    lowest_profit: int
    worst_row: int
    best_row: int
    profit_squared: int
    counts: Mapping[str, int]
    counters: list[int]
    near_top_stake: int
    units: Moments
    extremes: Mapping[str, tuple[int, int]]
    sample: Moments | None


@dataclass(frozen=True)
class Totals:
    """`Totals` has the same for a batch of several cells, as arrays with an item for each. Batches add up, in order."""

    rows: int
    sums: Arrays  # by statistic
    highest: Arrays
    lowest: Arrays
    worst_row: np.ndarray
    best_row: np.ndarray
    lists: Arrays  # the sums that have several items for each cell
    counts: Arrays
    units: BatchMoments
    sample: BatchMoments | None

    @classmethod
    def of(cls, ledger: Ledger, values: Values, visits: int | None, broke_players: np.ndarray | None) -> Totals:
        """Add up a ledger. With careers, each player has `visits` rows, and those that were not played hold zeros."""
        records = ledger.by_record()
        counters = ledger.by_counter()
        played = records["end_reason"] != 0
        profit = records["profit"]
        ranked = np.where(played, profit, profit[:, :1]) if visits else profit  # the first row is always played
        marks = marks_of(records, counters)
        counts = {name: _count(marked) for name, marked in marks.items()} | {"sessions": _count(played)}
        worth = (values.at_full_shoe + records["unpriced"]) * PARTS_OF_A_CENT - records["rounded_off"]
        by_unit = {name: records[name] for name in ("profit", "wagered", "wins", "unpriced")}
        by_unit |= {"decided": records["wins"] + records["losses"], "worth": as_integers(worth)}
        if visits is not None and broke_players is not None:
            by_unit = {name: by_player(each, visits) for name, each in (by_unit | marks | {"visits": played}).items()}
            counts |= {"players_ahead": _count(by_unit["profit"] > 0), "players_broke": _count(broke_players)}
        sampled = _sampled(values, by_unit, visits or 1)
        extremes = {_OF_A_UNIT + name: each for name, each in _spreading(by_unit, sampled).items()} | {"profit": ranked}
        sums, highest = {}, {}
        for name, each in records.items():  # one at a time, so that it is read from memory only once
            sums[name], highest[name] = exact_sum(each), each.max(axis=1)
        highest |= {name: each.max(axis=1) for name, each in extremes.items()}
        by_bet = np.zeros((ledger.columns, BET_SLOTS), object)
        for bet, wagered in ledger.by_bet().items():
            by_bet[:, bet] = exact_sum(wagered)
        units = np.full(ledger.columns, ledger.count // (visits or 1))
        return cls(
            rows=ledger.count,
            sums=sums,
            highest=highest,
            lowest={name: each.min(axis=1) for name, each in extremes.items()},
            worst_row=ledger.first + ranked.argmin(axis=1),
            best_row=ledger.first + ranked.argmax(axis=1),
            lists={
                "by_bet": by_bet,
                "hands_by_bet": ledger.by_only_bet().copy(),
                "counters": counters.sum(axis=-1).astype(object),
                "by_top_stake": _by_top_stake(records["max_stake"], highest["max_stake"]),
            },
            counts=counts | {"profit_squared": exact_dot(profit, profit)},
            units=BatchMoments.of(units, by_unit, _pairs(list(marks) if visits else None)),
            sample=_sample(values.sampled // (visits or 1), sampled),
        )

    def __add__(self, later: Totals) -> Totals:
        return Totals(
            rows=self.rows + later.rows,
            sums=added(self.sums, later.sums),
            highest={name: np.maximum(each, later.highest.get(name, each)) for name, each in self.highest.items()},
            lowest={name: np.minimum(each, later.lowest.get(name, each)) for name, each in self.lowest.items()},
            worst_row=np.where(later.lowest["profit"] < self.lowest["profit"], later.worst_row, self.worst_row),
            best_row=np.where(later.highest["profit"] > self.highest["profit"], later.best_row, self.best_row),
            lists=added(self.lists, later.lists),
            counts=added(self.counts, later.counts),
            units=self.units + later.units,
            sample=self.sample + later.sample if self.sample and later.sample else self.sample,
        )

    def by_cell(self) -> Iterator[CellTotals]:
        top, cells = _step_of(self.highest["max_stake"]), np.arange(len(self.worst_row))
        near_top = self.lists["by_top_stake"][cells, top - 1] + self.lists["by_top_stake"][cells, top]
        by_bet = {name: self.lists[name] for name in ("by_bet", "hands_by_bet")}
        others = {"worst_row": self.worst_row, "best_row": self.best_row, "near_top_stake": near_top}
        others["counters"] = self.lists["counters"]
        of_units = {name.removeprefix(_OF_A_UNIT): name for name in self.lowest if name.startswith(_OF_A_UNIT)}
        samples = self.sample.by_cell() if self.sample else [None] * len(cells)
        each = map(by_item, (self.sums | by_bet, self.counts, self.highest, self.lowest, others))
        for units, sample, sums, counts, highest, lowest, own in zip(self.units.by_cell(), samples, *each, strict=True):
            extremes = {quantity: (lowest[name], highest.pop(name)) for quantity, name in of_units.items()}
            yield CellTotals(
                sessions=counts["sessions"],
                sum=_as_tally(sums),
                highest=_as_tally(highest),
                lowest_profit=lowest["profit"],
                profit_squared=counts["profit_squared"],
                counts=counts,
                units=units,
                extremes=extremes,
                sample=sample,
                **own,
            )


def _pairs(marks_of_visits: list[str] | None) -> list[Pair]:
    """Return the products that intervals need."""
    paired = ["profit", "worth", *([] if marks_of_visits is None else ["visits"])]
    pairs = [
        *combinations_with_replacement([*paired, "wagered"], 2),
        *product(paired, [BASELINE + one for one in paired]),
    ]
    pairs += combinations_with_replacement(["wins", "decided"], 2)
    pairs += [("unpriced", "unpriced"), ("unpriced", "profit")]
    return pairs + [(mark, other) for mark in marks_of_visits or () for other in (mark, "visits")]


def _sampled(values: Values, by_unit: Arrays, visits: int) -> Arrays:
    """Return the quantities of the first units, with zeros where a cell's sample has ended."""
    counts = values.sampled // visits
    if not counts.any():
        return {}
    is_sampled = np.arange(counts.max()) < counts[:, None]
    names = [name for name in ("profit", "worth", "visits", "wagered") if name in by_unit]
    quantities: Arrays = {name: by_unit[name][:, : counts.max()] * is_sampled for name in names}
    for name, cents in (("correction", values.corrections), ("rounding", values.roundings)):
        quantities[name] = by_player(as_integers(cents * PARTS_OF_A_CENT), visits)
    return quantities


def _sample(counts: np.ndarray, sampled: Arrays) -> BatchMoments | None:
    paired = [name for name in sampled if name not in ("wagered", "rounding")]
    pairs = [("correction", name) for name in ("wagered", *paired, *(BASELINE + name for name in paired))]
    pairs += [(name, BASELINE + "correction") for name in paired]
    return BatchMoments.of(counts, sampled, dict.fromkeys(pairs)) if sampled else None


def _spreading(by_unit: Arrays, sampled: Arrays) -> Arrays:
    """Return the quantities whose extremes show whether an interval can be trusted. A gap is from the first cell."""
    own = {name: by_unit[name] for name in ("profit", "worth")}
    gaps = {f"{name} gap": each - each[:1] for name, each in own.items()}
    if not sampled:
        return own | gaps
    corrected = sampled["worth"] + sampled["correction"]
    return own | gaps | {"corrected": corrected}


def _step_of(stakes: np.ndarray) -> np.ndarray:
    return np.maximum(np.searchsorted(_STAKE_STEPS, stakes, "right") - 1, 1)


def _by_top_stake(stakes: np.ndarray, highest: np.ndarray) -> np.ndarray:
    """Count each cell's sessions by the step of their largest stake. Only the two highest are ever needed."""
    top = _step_of(highest)
    at_top, near_top = (_count(stakes >= _STAKE_STEPS[step, None]) for step in (top, top - 1))
    counts = np.zeros((len(stakes), len(_STAKE_STEPS)), np.int64)
    counts[np.arange(len(stakes)), [top, top - 1]] = at_top, near_top - at_top
    return counts


def marks_of(records: Arrays, counters: np.ndarray) -> Arrays:
    """Return which sessions count toward each share that is kept, by cell and session."""
    profit = records["profit"]
    ended = {reason: records["end_reason"] == code for code, reason in enumerate(END_REASONS, 1)}
    opening = records["final_bankroll"] - profit
    return {
        "ahead": profit > 0,
        **ended,
        "paid": records["unpriced"] != 0,
        "broke": np.logical_or.reduce([ended[reason] for reason in BROKE]),
        "lose_all": (records["final_bankroll"] == records["rebate"]) & (profit < records["rebate"]),
        "lose_half": (profit < 0) & (-2 * profit >= opening),
        **{counter_mark(at): counters[:, at] > 0 for at in range(counters.shape[1])},
    }


def counter_mark(position: int) -> str:
    return f"counter {position}"


def by_player(values: np.ndarray, visits: int) -> np.ndarray:
    """Sum each player's rows."""
    grouped = values.reshape(len(values), -1, visits)
    may_wrap = values.dtype != bool and int(np.abs(values).max()) * visits >= 2**63
    return np.asarray(grouped.sum(axis=-1, dtype=object if may_wrap else np.int64))


def _count(marks: np.ndarray) -> np.ndarray:
    return np.asarray(np.count_nonzero(marks, axis=1))


def _as_tally(values: dict[str, Any]) -> Tally:
    tally = Tally.__new__(Tally)  # without the lists that play needs
    vars(tally).update(values)
    return tally
