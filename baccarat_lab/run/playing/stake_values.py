"""Value a batch's stakes: all of them at full-shoe odds, and a sample of them at each hand's own odds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ...engine.ledger import Ledger
from ...engine.stake_sample import LAST_HAND, ROW_AT
from ...game.bets import BET_SLOTS
from ...stats.prices import Price, price_of
from ...stats.totals import Values
from .hand_odds import HandOdds
from .job import Contender, Job


class StakeValues:
    """`StakeValues` takes a ledger's stake sample as it is played. Amounts are cents, by column and row."""

    def __init__(self, job: Job, contenders: Sequence[Contender], rows: range, is_sampling: bool) -> None:
        self._job = job
        self._contenders = contenders
        self._rows = rows
        # The cells of a sweep share their terms, so each is priced as the first column that has them.
        first_with: dict[int, int] = {}
        self._priced_as = np.array([first_with.setdefault(id(one.terms), at) for at, one in enumerate(contenders)])
        self._prices: dict[int, Price | None] = {}  # by such a column and a bet, as one number
        self._odds: dict[object, HandOdds] = {}  # by what decides the cards
        self._sampled = [_sampled_rows(contender, rows) if is_sampling else 0 for contender in contenders]
        self.has_sample = any(self._sampled)
        self._corrections = np.zeros((len(contenders), max(self._sampled)))
        self._roundings = np.zeros_like(self._corrections)

    def take(self, log: np.ndarray) -> None:
        """Add what each stake of a log is worth beyond its full-shoe price."""
        columns, keys, bets, cents, weights = log.view(np.int64).reshape(len(log), -1).T.copy()  # as in STAKE_ROW
        pairs = self._priced_as.take(columns) * BET_SLOTS + bets
        groups: dict[tuple[Price, HandOdds | None], list[int]] = defaultdict(list)
        placed = np.flatnonzero(np.bincount(pairs)).tolist()
        for pair in placed:
            if price := self._price(pair):
                groups[price, self._odds_for(self._contenders[pair // BET_SLOTS])].append(pair)
        corrections, roundings = np.zeros((2, len(log)))
        for (price, odds), members in groups.items():
            own = np.s_[:] if members == placed else np.flatnonzero(np.isin(pairs, members, kind="table"))
            corrections[own], roundings[own] = _beyond_the_price(price, odds, keys[own], cents[own])
        # These add in the order of play, so the sums do not depend on where a batch or a log ends.
        at = columns * self._corrections.shape[1] + (keys >> ROW_AT)
        np.add.at(self._corrections.ravel(), at, corrections * weights)
        np.add.at(self._roundings.ravel(), at, roundings * weights)

    def finish(self, ledger: Ledger) -> Values:
        if len(last := ledger.stakes.log.held()):
            self.take(last)
        at_full_shoe = np.zeros((ledger.columns, ledger.count))
        for bet, wagered in ledger.by_bet().items():
            means = np.zeros((ledger.columns, 1))
            for column in set(self._priced_as[wagered.any(axis=1)].tolist()):
                if price := self._price(column * BET_SLOTS + bet):
                    means[column] = price.mean_as_float
            at_full_shoe += wagered * means[self._priced_as]
        return Values(at_full_shoe, self._corrections, self._roundings, np.array(self._sampled))

    def _price(self, pair: int) -> Price | None:
        if pair not in self._prices:
            column, bet = divmod(pair, BET_SLOTS)
            self._prices[pair] = price_of(self._contenders[column].terms, bet)
        return self._prices[pair]

    def _odds_for(self, contender: Contender) -> HandOdds | None:
        """Return None where every hand comes from a full shoe."""
        terms = contender.terms
        if terms.reshuffled:
            return None
        cards = contender.dealing, terms.career and terms.career.visits
        if cards not in self._odds:
            shoes = self._job.whole_shoes_for(contender, LAST_HAND)
            self._odds[cards] = HandOdds(shoes, terms.decks, np.array([*map(terms.session_at, self._rows)]))
        return self._odds[cards]


def _sampled_rows(contender: Contender, rows: range) -> int:
    """Return how many of the first `rows` are in the sample, in whole careers."""
    sessions = contender.sampling.sessions
    last = contender.terms.row_of(sessions + 1) - 1 if sessions else 0
    return max(0, min(last, rows[-1]) - rows.start + 1)


def _beyond_the_price(
    price: Price, odds: HandOdds | None, keys: np.ndarray, cents: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return what each stake is really worth less its price, and what rounding alone would change from a full shoe."""
    full = [float(chance) for chance in price.chances.values()]
    chances = full if odds is None or price.reads_suits else odds.chances(price, keys)
    corrections, roundings = np.zeros((2, len(cents)))
    for (line, result), chance, full_chance in zip(price.results.items(), chances, full, strict=True):
        if result:
            corrections += (chance - full_chance) * float(result) * cents
        if price.paytable.share[line]:
            rounding = price.paytable.rounding_of_each(line, cents)
            corrections += chance * rounding
            roundings += full_chance * rounding
    return corrections, roundings
