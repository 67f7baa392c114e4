"""Track the cards not yet shown."""

from __future__ import annotations

from ..codegen.dialect import KeptIfRead, part, unchecked
from ..game.cards import RANKS, TEN_VALUED, Card, place_in_deck
from ..game.coup import card_at, cards_dealt, has_cards
from ..game.paytable import NotRecorded


@part
class Unseen:
    """`Unseen` counts cards by point value and by rank, and catches up with the shoe only when read.

    It also notes what the strategy has looked at, since full-shoe odds say nothing of one that follows the cards.
    """

    shown: KeptIfRead[int]  # the shoe's coups
    counts: KeptIfRead[int]
    ranks: KeptIfRead[int]

    def __init__(self, decks: int, reshuffled: bool) -> None:
        self.decks = decks
        self.reshuffled = reshuffled
        self.shown = []
        self.counts = []
        self.counted = 0
        self.ranks = []
        self.cards: list[int] = []  # by suit, then rank
        self.ranked = 0
        self.lacks_suits = False
        self.burn_card = 0
        self.counts_were_read = False
        self.cards_were_read = False

    def open(self) -> None:
        self.counts_were_read = False
        self.cards_were_read = False

    def clear(self, burn_card: int) -> None:
        self.shown.clear()
        self.counts.clear()
        self.counted = 0
        self.ranks.clear()
        self.burn_card = burn_card

    def read(self) -> list[int]:
        self.counts_were_read = True
        self.cards_were_read = True
        counts = self.counts
        if not counts:
            for points in range(10):
                counts.append(self.decks * (4 if points else 16))
            if self.burn_card:
                self._remove(Card(self.burn_card), 1)
        while self.counted < len(self.shown) and not self.reshuffled:
            coup = self._shown_at(self.counted)
            dealt = cards_dealt(coup)
            for position in (0, 1, 2, 3, 4, 5):
                # An `if` here would be mispredicted.
                self._remove(card_at(coup, position), int(position < 4 or position < dealt))
            self.counted += 1
        return counts

    def read_ranks(self) -> list[int]:
        self.counts_were_read = True
        self.cards_were_read = True
        if not self.ranks:
            self._fill_ranks()
        while self.ranked < len(self.shown) and not self.reshuffled:
            coup = self._shown_at(self.ranked)
            for position in range(cards_dealt(coup)):
                self._remove_rank(card_at(coup, position))
            self.ranked += 1
        return self.ranks

    def read_cards(self) -> list[int]:
        self.read_ranks()
        if self.lacks_suits:
            raise NotRecorded("it needs the suits of the unseen cards, and an earlier hand of this shoe has none")
        return self.cards

    def _fill_ranks(self) -> None:
        self.ranked = 0
        self.lacks_suits = False
        self.cards.clear()
        for _ in range(len(RANKS)):
            self.ranks.append(4 * self.decks)
        for _ in range(4 * len(RANKS)):
            self.cards.append(self.decks)
        if self.burn_card:
            self._remove_rank(Card(self.burn_card))

    def _remove_rank(self, card: Card) -> None:
        if card.rank == TEN_VALUED:
            raise NotRecorded(
                "it needs the ranks of the unseen cards, and an earlier hand of this shoe has only points"
            )
        self.ranks[card.rank - 1] = max(self.ranks[card.rank - 1] - 1, 0)
        if card.has_suit:
            self.cards[place_in_deck(card)] = max(self.cards[place_in_deck(card)] - 1, 0)
        else:
            self.lacks_suits = True

    def _shown_at(self, at: int) -> int:
        if not has_cards(self.shown[at]):
            raise NotRecorded("it reads table.unseen, and an earlier hand of this shoe has no cards")
        return self.shown[at]

    @unchecked
    def _remove(self, card: Card, times: int) -> None:
        points = card.points
        self.counts[points] = max(self.counts[points] - times, 0)
