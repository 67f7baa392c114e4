"""Run a side bet's rule on a stand-in hand, to learn what the rule reads."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from functools import lru_cache, total_ordering
from typing import Any, NamedTuple

import numpy as np

from . import coup as coups
from .all_hands import keys
from .bets import LOSE, WINNERS, Bet
from .cards import DECK, SUITS, TEN_VALUED, Card, card_of
from .drawing import banker_draws, player_draws
from .side_bets import SideBet, checked_tier, per_bet

THIRD = 2
_TRIED_TWICE = 200  # hands
PLAYER, BANKER = range(2)


class Fact(NamedTuple):
    """A `Fact` names one thing that a rule can read of a hand.

    `what` is "winner", a side's "total" or "drew", or the "points", "rank" or "suit" of one of a side's cards.
    """

    what: str
    side: int = PLAYER
    card: int = 0

    @property
    def is_of_a_card(self) -> bool:
        return self.what in ("points", "rank", "suit")


Read = Callable[[Fact], int]


@total_ordering
class ProxyCard:
    """A `ProxyCard` acts as a `Card`, and calls `read` for each fact that is asked of it."""

    has_suit = True

    def __init__(self, read: Read, side: int, card: int) -> None:
        self._read = read
        self._which = side, card

    @property
    def points(self) -> int:
        return self._read(Fact("points", *self._which))

    @property
    def rank(self) -> int:
        return self._read(Fact("rank", *self._which))

    @property
    def suit(self) -> str:
        return SUITS[self._read(Fact("suit", *self._which))]

    def __index__(self) -> int:
        return int(card_of(self.rank, self.suit))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ProxyCard):
            return self.rank == other.rank and self.suit == other.suit
        return int(self) == other

    def __lt__(self, other: ProxyCard) -> bool:
        return int(self) < int(other)

    def __hash__(self) -> int:
        return int(self)

    def __repr__(self) -> str:
        return repr(Card(self))


class ProxyHand:
    """A `ProxyHand` acts as the hand that a rule sees, and calls `read` for each fact that is asked of it."""

    def __init__(self, read: Read) -> None:
        self._read = read

    @property
    def winner(self) -> Bet:
        return coups.WINNER_BY_CODE[self._read(Fact("winner"))]

    @property
    def player_total(self) -> int:
        return self._read(Fact("total", PLAYER))

    @property
    def banker_total(self) -> int:
        return self._read(Fact("total", BANKER))

    @property
    def player_cards(self) -> list[ProxyCard]:
        return self._cards(PLAYER)

    @property
    def banker_cards(self) -> list[ProxyCard]:
        return self._cards(BANKER)

    def _cards(self, side: int) -> list[ProxyCard]:
        return [ProxyCard(self._read, side, card) for card in range(2 + self._read(Fact("drew", side)))]


def tier_from_facts(rule: SideBet, read: Read) -> int:
    """Run a rule on a hand whose facts come from `read`, and return its tier."""
    return checked_tier(rule, rule.tier(ProxyHand(read)))


def of_key(fact: Fact, key: Any) -> Any:
    """Return a fact that is not about a card, from one key or from an array of them."""
    if fact.what == "winner":
        return key & coups.WINNER
    if fact.what == "total":
        return coups.banker_total(key) if fact.side else coups.player_total(key)
    drew = coups.BANKER_DREW if fact.side else coups.PLAYER_DREW
    return (key & drew) // drew


class _Unknown(BaseException):
    """Raised when a rule reads what is not known. The rule's own `except` should let this through, and is checked."""


def _tier_if_known(rule: SideBet, read: Callable[[Fact], int | None]) -> int | None:
    unknown = []

    def read_known(fact: Fact) -> int:
        if (found := read(fact)) is None:
            unknown.append(fact)
            raise _Unknown
        return found

    try:
        tier = tier_from_facts(rule, read_known)
    except _Unknown:
        return None
    return None if unknown else tier


@per_bet
def tiers_by_outcome(bet: type[SideBet]) -> dict[int, int] | None:
    """Return the tier for the key of each coup that can be dealt, or None if the rule looks at the cards themselves."""
    rule, tiers = bet(), {}
    for key in np.unique(keys()).tolist():
        tier = _tier_if_known(rule, lambda fact: None if fact.is_of_a_card else of_key(fact, key))  # noqa: B023
        if tier is None:
            return None
        tiers[key] = tier
    return tiers


@per_bet
def tiers_by_winner(bet: type[SideBet]) -> dict[Bet, int]:
    """Return the tier for each winner, or an empty dict unless the winner is all that the rule ever reads."""
    rule = bet()
    tiers = {side: _tier_if_known(rule, {Fact("winner"): int(side)}.get) for side in WINNERS}
    return {} if None in tiers.values() else {side: tier or LOSE for side, tier in tiers.items()}


@per_bet
def is_repeatable(bet: type[SideBet]) -> bool:
    """Return whether the rule gives the same tiers when it is shown some hands twice."""
    rule, hands = bet(), list(_some_hands())
    first, second = ([tier_as_recorded.__wrapped__(rule, coup) for coup in hands] for _ in range(2))
    return first == second


def _some_hands() -> Iterator[int]:
    chance = random.Random(0)
    for _ in range(_TRIED_TWICE):
        first, second, third, fourth, fifth, sixth = chance.sample(DECK, 6)
        player, banker = [first, third], [second, fourth]
        totals = (first.points + third.points) % 10, (second.points + fourth.points) % 10
        player += [fifth] if player_draws(*totals) else []
        banker += [sixth] if banker_draws(*totals, fifth.points) else []
        yield coups.pack(player, banker)


@lru_cache(maxsize=4096)
def tier_as_recorded(rule: SideBet, coup: int) -> int | None:
    """Return the tier of a recorded coup, or None if the rule reads a rank or a suit that was not recorded."""

    def read(fact: Fact) -> int | None:
        if not fact.is_of_a_card:
            return int(of_key(fact, coup))
        card = (coups.banker_cards(coup) if fact.side else coups.player_cards(coup))[fact.card]
        if fact.what == "suit":
            return SUITS.index(card.suit) or None
        return card.points if fact.what == "points" else None if card.rank == TEN_VALUED else card.rank

    return _tier_if_known(rule, read)
