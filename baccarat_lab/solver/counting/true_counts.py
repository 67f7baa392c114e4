"""Work out a bet's edge at each true count, by averaging its exact value over the hands of many seeded shoes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...dealing.seeded import DealtShoes
from ...engine.shoes import Dealing, burn_card_of, hands_in
from ...engine.valuer import mean_of_each
from ...game import coup
from ...game.all_hands import BY_POINTS, BY_RANKS
from ...game.cards import Card
from ...game.polynomials import Polynomial

HANDS = 3_000_000
_SHOES_AT_ONCE = 4000
_RANK_OF = np.array([Card(code).rank for code in range(128)])
_POINTS_OF_RANKS = [Card(rank).points for rank in range(1, BY_RANKS + 1)]


class AtCount(NamedTuple):
    """An `AtCount` describes the hands from this true count up to the next."""

    true_count: int
    share: float  # of hands
    edge: float


class EdgesByCount(NamedTuple):
    by_count: list[AtCount]
    shoes: int
    hands: int

    @property
    def trigger(self) -> int | None:
        """Return the true count from which betting wins most. None where no such play wins."""
        gains = np.cumsum([one.share * one.edge for one in reversed(self.by_count)])
        return self.by_count[-1 - int(gains.argmax())].true_count if gains.max() > 0 else None

    def from_trigger(self) -> tuple[float, float]:
        """Return the share of hands that are bet, and the units won a shoe."""
        bet = [one for one in self.by_count if self.trigger is not None and one.true_count >= self.trigger]
        return sum(one.share for one in bet), sum(one.share * one.edge for one in bet) * self.hands / self.shoes


def edges_of(polynomial: Polynomial, tags: Sequence[int], dealing: Dealing) -> EdgesByCount:
    shoes = min(round(HANDS / dealing.usual_hands), 100 * _SHOES_AT_ONCE)
    source = DealtShoes(0, dealing, dealing.most_hands, range(1, shoes + 1))
    by_rank = np.array(tags)[_POINTS_OF_RANKS]
    hands: Counter[int] = Counter()
    worth: dict[int, float] = {}
    for first in range(1, shoes + 1, _SHOES_AT_ONCE):
        unseen = _unseen(source, range(first, min(first + _SHOES_AT_ONCE, shoes + 1)), dealing.decks)
        running = (4 * dealing.decks - unseen) @ by_rank
        counts, which = np.unique(52 * running // unseen.sum(axis=1), return_inverse=True)
        sums = np.bincount(which, _values(polynomial, unseen))
        for count, number, total in zip(counts.tolist(), np.bincount(which).tolist(), sums.tolist(), strict=True):
            hands[count] += number
            worth[count] = worth.get(count, 0) + total
    by_count = [AtCount(count, hands[count] / hands.total(), worth[count] / hands[count]) for count in sorted(hands)]
    return EdgesByCount(by_count, shoes, hands.total())


def _unseen(source: DealtShoes, numbers: range, decks: int) -> np.ndarray:
    """Return the unseen cards of each rank before each hand."""
    words, shoes, burns = np.asarray(source.words), [], []
    for number in numbers:
        at = source.find(number, 1)
        header = int(words[at])
        shoes.append(words[at + 1 : at + 1 + hands_in(header)].copy())
        burns.append(Card(burn_card_of(header)).rank)
    coups, lengths = np.concatenate(shoes), np.array([len(shoe) for shoe in shoes])
    rows = np.arange(len(coups))
    dealt = np.zeros((len(coups), BY_RANKS + 1), np.int32)
    for side in coup.sides_of(coups):
        for cards in side:
            dealt[rows, _RANK_OF[cards]] += 1
    before = np.cumsum(dealt, axis=0, dtype=np.int32) - dealt
    shown = before - np.repeat(before[np.cumsum(lengths) - lengths], lengths, axis=0)
    shown[rows, np.repeat(burns, lengths)] += 1
    return np.asarray(4 * decks - shown[:, 1:])


def _values(polynomial: Polynomial, unseen: np.ndarray) -> np.ndarray:
    if polynomial.ranks == BY_POINTS:
        unseen = np.column_stack([unseen[:, : BY_POINTS - 1], unseen[:, BY_POINTS - 1 :].sum(axis=1)])
    return mean_of_each(polynomial, unseen)
