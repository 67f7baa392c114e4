"""Work out the exact chance of a pay line on given hands, from the cards that were unseen before each."""

from __future__ import annotations

from weakref import WeakKeyDictionary

import numpy as np

from ...engine.shoes import FindWhole, WholeShoes, burn_card_of
from ...engine.stake_sample import LAST_HAND, ROW_AT, SHOE_AT
from ...engine.valuer import chance_of_pair, mean_of_each
from ...game.all_hands import BY_POINTS, BY_RANKS
from ...game.bets import Bet
from ...game.cards import DECK, TEN_VALUED, Card
from ...game.coup import cards_of_each, have_cards
from ...game.lines import PUSHED
from ...game.polynomials import CARDS, Polynomial, polynomial_of
from ...stats.prices import Price

_SHOES_AT_ONCE = 400
_MOST_KEPT = 1_000_000  # chances of one line
_POLYNOMIALS: WeakKeyDictionary[type, dict[int, Polynomial]] = WeakKeyDictionary()  # by a bet's rule, and tier


class HandOdds:
    """`HandOdds` serves every cell that sees the same `shoes`, and works each chance out only once.

    A hand has full-shoe odds where a record lacks the cards before it, or shows more cards than its decks hold.
    """

    def __init__(self, shoes: FindWhole, decks: int, sessions: np.ndarray) -> None:
        self._shoes = shoes
        self._decks = decks
        self._sessions = sessions  # of each row of the ledger
        self._known: dict[type, tuple[np.ndarray, np.ndarray]] = {}  # by rule: sorted keys, and their chances

    def chances(self, price: Price, keys: np.ndarray) -> np.ndarray:
        """Return the chance of each of the price's lines, by line and then by the key of a hand."""
        rule = price.paytable.rule_of(price.bet)
        if rule not in self._known or len(self._known[rule][0]) > _MOST_KEPT:
            self._known[rule] = np.array([np.iinfo(np.int64).max]), np.zeros((len(price.chances), 1))
        known, chances = self._known[rule]
        at = np.searchsorted(known, keys)
        if (is_missing := known.take(at) != keys).any():
            missing = _distinct(keys[is_missing])
            gaps = np.searchsorted(known, missing)
            known, chances = np.insert(known, gaps, missing), np.insert(chances, gaps, self._find(price, missing), 1)
            self._known[rule] = known, chances
            at = np.searchsorted(known, keys)
        return np.asarray(chances.take(at, axis=1))

    def _find(self, price: Price, keys: np.ndarray) -> np.ndarray:
        shoe_starts = np.flatnonzero(np.diff(keys >> SHOE_AT, prepend=-1))
        pieces = np.split(keys, shoe_starts[_SHOES_AT_ONCE::_SHOES_AT_ONCE])
        return np.hstack([self._find_few(price, piece) for piece in pieces])

    def _find_few(self, price: Price, keys: np.ndarray) -> np.ndarray:
        shoes = _distinct(keys >> SHOE_AT)
        which = np.searchsorted(shoes, keys >> SHOE_AT)
        rows, numbers = np.divmod(shoes, 1 << (ROW_AT - SHOE_AT))
        whole = self._shoes(self._sessions[rows], numbers)
        unseen, is_known = _unseen(whole, which, keys & LAST_HAND, _kinds_for(price), self._decks)
        chances = np.repeat([[float(chance)] for chance in price.chances.values()], len(keys), axis=1)
        chances[:, is_known] = _chances_given(price, unseen[is_known])
        return chances


def _distinct(values: np.ndarray) -> np.ndarray:
    """Return what `np.unique` does, several times faster for values that are nearly in order."""
    ordered = np.sort(values, kind="stable")
    return np.asarray(ordered[np.diff(ordered, prepend=-1) != 0])


def _is_pair(price: Price) -> bool:
    return Bet.PLAYER_PAIR <= price.bet <= Bet.PERFECT_PAIR


def _kinds_for(price: Price) -> int:
    """Return how many kinds of card the bet tells apart."""
    if _is_pair(price):
        return len(DECK) if price.bet == Bet.PERFECT_PAIR else BY_RANKS
    return _polynomial(price, max(price.chances)).ranks


def _kind_of(card: Card, kinds: int) -> int:
    """Return a card's kind. After the last kind comes one for a card that is not known well enough, then for none."""
    if not card.rank:
        return kinds + 1
    if kinds == len(DECK):
        return DECK.index(card) if card in DECK else kinds
    if kinds == BY_POINTS:
        return min(card.rank, BY_POINTS) - 1
    return card.rank - 1 if card.rank < TEN_VALUED else kinds


_KINDS = {
    kinds: np.array([_kind_of(Card(code), kinds) for code in range(128)]) for kinds in (BY_POINTS, BY_RANKS, len(DECK))
}


def _unseen(
    shoes: WholeShoes, which: np.ndarray, hands: np.ndarray, kinds: int, decks: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return how many cards of each kind were unseen before these hands of these shoes, and whether that is known."""
    words, bounds = shoes.words, np.append(0, shoes.ends)
    headers = bounds[:-1]
    cards = cards_of_each(words)
    cards[headers] = 0
    cards[headers, 0] = burn_card_of(words[headers])
    shown = _KINDS[kinds].take(cards)
    lacks_cards = ~have_cards(words)
    lacks_cards[headers] = False
    shown[lacks_cards] = kinds

    positions = headers[which] + hands
    cuts = _distinct(np.concatenate([bounds, positions]))
    width = kinds + 2
    shown += np.repeat(np.arange(1, len(cuts)) * width, np.diff(cuts))[:, None]
    before = np.bincount(shown.ravel(), minlength=len(cuts) * width).reshape(-1, width).cumsum(axis=0)
    at_bounds = before[np.searchsorted(cuts, bounds)]
    in_shoe = before[np.searchsorted(cuts, positions)] - at_bounds[which]

    full = decks * np.bincount(_KINDS[kinds][list(DECK)])
    could_be_dealt = (np.diff(at_bounds, axis=0)[:, :kinds] <= full).all(axis=1) & (np.diff(bounds) <= LAST_HAND)
    unseen = full - in_shoe[:, :kinds]
    return unseen, could_be_dealt[which] & (in_shoe[:, kinds] == 0) & (unseen.sum(axis=1) >= CARDS)


def _chances_given(price: Price, unseen: np.ndarray) -> list[np.ndarray]:
    _, *others = price.chances
    if _is_pair(price):
        found = [np.asarray(chance_of_pair(list(unseen.T), price.bet)) for _ in others]
    else:
        found = [mean_of_each(_polynomial(price, line), unseen) for line in others]
    return [1 - sum(found, np.zeros(len(unseen))), *found]


def _polynomial(price: Price, line: int) -> Polynomial:
    """Return the polynomial for the chance of a line. Tables that differ only in their pays share it."""
    paytable = price.paytable
    tier = line if line <= PUSHED else line - paytable.first_lines[price.bet - 1] + PUSHED + 1
    known = _POLYNOMIALS.setdefault(paytable.rule_of(price.bet), {})
    if tier not in known:
        known[tier] = polynomial_of(
            paytable, price.bet, tuple(float(one == line) for one in range(len(paytable.whole)))
        )
    return known[tier]
