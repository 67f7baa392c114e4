"""Work out the exact odds of a side bet whose rule looks at the cards.

The rule is run on all hands at once. Whenever it reads something in which they differ, it goes on with those that
agree, and the others wait their turn. So it runs once for each case that it can tell apart, not once for each hand.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from .all_hands import BY_POINTS, BY_RANKS, AllHands, all_hands, points_of
from .coup import PLAYER_DREW
from .reading import BANKER, PLAYER, THIRD, Fact, of_key, tier_from_facts
from .side_bets import SideBet, name_of_bet, per_bet

MOST_CASES = 3_000_000
_MOST_UNCACHED = 200  # rows; the divisions of a group no larger than this are not cached
_FIRST_FOUR = [(side, card) for card in range(THIRD) for side in (PLAYER, BANKER)]  # in the order dealt

Suits = tuple[int, ...]  # the suits of the first four cards, with 0 for one that was not read


class Inexact(Exception):
    """Raised when a bet's exact odds cannot be worked out."""


class _NeedsRanks(BaseException):
    """Raised when a rule reads a rank or a suit of hands that are listed only by their points."""


class _Group:
    """A `_Group` is some rows of hands. Cases that differ only in suits share one, with its cached divisions."""

    __slots__ = ("rows", "parts")

    def __init__(self, rows: np.ndarray) -> None:
        self.rows = rows
        self.parts: dict[Fact, list[tuple[int, _Group]]] = {}

    def divided(self, fact: Fact, column: np.ndarray) -> list[tuple[int, _Group]]:
        """Split the rows by their value of a fact, and return each value with its group."""
        values = column[self.rows]
        order = np.argsort(values, kind="stable")
        rows, values = self.rows[order], values[order]
        starts = [0, *(np.flatnonzero(values[1:] != values[:-1]) + 1).tolist()]
        ends = [*starts[1:], len(rows)]
        parts = [(values.item(start), _Group(rows[start:end])) for start, end in zip(starts, ends, strict=True)]
        if len(rows) > _MOST_UNCACHED:
            self.parts[fact] = parts
        return parts


class Cases:
    """`Cases` finds the rows of `hands` that end in each tier of a bet, by the suits that they must have."""

    def __init__(self, bet: type[SideBet], hands: AllHands) -> None:
        self.hands = hands
        self._name = name_of_bet(bet)
        self._columns: dict[Fact, np.ndarray] = {}
        self._rows: dict[tuple[int, Suits], list[np.ndarray]] = defaultdict(list)
        self._stop: BaseException | None = None  # kept, because the rule may catch it
        self._waiting = [(_Group(np.arange(len(hands.keys), dtype=np.int32)), dict[Fact, int]())]
        rule, suit_facts = bet(), [Fact("suit", *which) for which in _FIRST_FOUR]
        for _ in range(MOST_CASES):
            if not self._waiting:
                return
            self._group, self._known = self._waiting.pop()
            tier = tier_from_facts(rule, self._read)
            if self._stop:
                raise self._stop
            self._rows[tier, tuple([self._known.get(fact, 0) for fact in suit_facts])].append(self._group.rows)
        raise Inexact(f"{self._name} has no exact odds, because it tells apart over {MOST_CASES:,} kinds of hand")

    @cached_property
    def reads_suits(self) -> bool:
        return any(any(suits) for _, suits in self._rows)

    def tiers(self) -> np.ndarray:
        """Return the tier of each row of hands. Raise `Inexact` if the rule reads suits."""
        if self.reads_suits:
            raise Inexact(f"{self._name} has no exact value for a coming hand, because it reads suits")
        tiers = np.empty(len(self.hands.keys), np.int16)
        for (tier, _), rows in self._rows.items():
            tiers[np.concatenate(rows)] = tier
        return tiers

    def ways(self, ranks: Mapping[int, int], suits: Mapping[int, Sequence[int]]) -> dict[int, Fraction | int]:
        """Return how many ordered draws end in each tier, given a shoe's counts of each rank, and of its suits."""
        ways = self.hands.ways(ranks)
        found: dict[int, Fraction | int] = defaultdict(int)
        by_first_four = _ByFirstFour(self.hands, ways, suits) if self.reads_suits else None
        for (tier, wanted), rows in self._rows.items():
            if by_first_four is None:
                found[tier] += int(ways[np.concatenate(rows)].sum())
            else:
                found[tier] += by_first_four.ways(rows, wanted)
        return found

    def _read(self, fact: Fact) -> int:
        """Return a fact's value in the current case, and queue a case for each of its other values."""
        known = self._known
        if fact in known:
            return known[fact]
        if fact.what == "suit" and fact.card == THIRD:
            self._stop = Inexact(f"{self._name} has no exact odds, because it reads the suit of a third card")
        elif fact.what in ("rank", "suit") and self.hands.ranks == BY_POINTS:
            self._stop = _NeedsRanks()
        if self._stop:
            raise self._stop
        if fact.what == "suit":
            parts = [(suit, self._group) for suit in range(1, 5)]
        else:
            parts = self._group.parts.get(fact) or self._group.divided(fact, self._column(fact))
        self._waiting += [(group, known | {fact: value}) for value, group in parts[1:]]
        known[fact], self._group = parts[0]
        return known[fact]

    def _column(self, fact: Fact) -> np.ndarray:
        if fact not in self._columns:
            self._columns[fact] = self._work_out(fact).astype(np.int8)
        return self._columns[fact]

    def _work_out(self, fact: Fact) -> np.ndarray:
        hands = self.hands
        if not fact.is_of_a_card:
            return np.asarray(of_key(fact, hands.keys))
        ranks = hands.dealt[2 * fact.card + (fact.side if fact.card < THIRD else 0)]
        if fact.card == THIRD and fact.side == BANKER:
            ranks = np.where(hands.keys & PLAYER_DREW, hands.dealt[5], ranks)
        return points_of(ranks) if fact.what == "points" else ranks


class _ByFirstFour:
    """Sum ways by the ranks of the first four cards, on which alone the chance of their suits depends."""

    def __init__(self, hands: AllHands, ways: np.ndarray, suits: Mapping[int, Sequence[int]]) -> None:
        self._ways = ways
        self._first_four = np.ravel_multi_index([rank - 1 for rank in hands.dealt[:4]], (BY_RANKS,) * 4)
        self._ranks = np.indices((BY_RANKS,) * 4).reshape(4, -1)
        self._suits = np.array([suits[rank] for rank in range(1, BY_RANKS + 1)])
        self._sums: dict[int, np.ndarray] = {}  # the sums of large groups, by id

    def ways(self, groups: list[np.ndarray], wanted: Suits) -> Fraction:
        small = [rows for rows in groups if len(rows) <= len(self._ranks[0]) // 10]
        ways = self._sum(np.concatenate(small)) if small else np.zeros(len(self._ranks[0]), np.int64)
        for rows in groups:
            if len(rows) > len(self._ranks[0]) // 10:
                if id(rows) not in self._sums:
                    self._sums[id(rows)] = self._sum(rows)
                ways = ways + self._sums[id(rows)]
        top, bottom = self._chances(wanted)
        chances, which = np.unique(top << 32 | bottom, return_inverse=True)
        totals = np.zeros(len(chances), np.int64)
        np.add.at(totals, which, ways)
        pairs = zip(chances.tolist(), totals.tolist(), strict=True)
        return sum((Fraction(total * (chance >> 32), chance % 2**32) for chance, total in pairs if total), Fraction(0))

    def _sum(self, rows: np.ndarray) -> np.ndarray:
        sums = np.zeros(len(self._ranks[0]), np.int64)
        np.add.at(sums, self._first_four[rows], self._ways[rows])
        return sums

    def _chances(self, wanted: Suits) -> tuple[np.ndarray, np.ndarray]:
        """Return the chance of the wanted suits, as a numerator and a denominator for each sequence of four ranks."""
        top = bottom = np.ones(len(self._ranks[0]), np.int64)
        read = [place for place, suit in enumerate(wanted) if suit]
        for count, place in enumerate(read):
            rank, suit = self._ranks[place], wanted[place]
            same_rank = sum(rank == self._ranks[earlier] for earlier in read[:count])
            same_card = sum(rank == self._ranks[earlier] for earlier in read[:count] if wanted[earlier] == suit)
            top = top * np.maximum(self._suits[rank, suit - 1] - same_card, 0)
            bottom = bottom * np.maximum(self._suits.sum(axis=1)[rank] - same_rank, 1)
        return top, bottom


@per_bet
def cases_of(bet: type[SideBet]) -> Cases:
    """Return a bet's cases, by points if its rule reads no more, and otherwise by ranks.

    Raise `Inexact` if that fails.
    """
    try:
        return Cases(bet, all_hands(BY_POINTS))
    except _NeedsRanks:
        return Cases(bet, all_hands(BY_RANKS))
