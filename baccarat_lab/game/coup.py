"""A dealt hand (a coup) packed into one 64-bit integer.

bits 0-1    the winner, as its `Bet`
bits 2, 3   Player drew, Banker drew
bits 4-11   Player's total, then Banker's; both 15 where no cards were recorded
bit 12      the recorded cards break the rules
bits 16-63  six cards, a byte each, in the order dealt; those not drawn mean nothing
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from .bets import NO_PAIR, PAIR, PERFECT_PAIR, Bet, Outcome
from .cards import Card

PLAYER_DREW, BANKER_DREW = 4, 8
NO_CARDS = 0xFF0
BROKEN = 1 << 12
KEY_BITS = 13
KEY = (1 << KEY_BITS) - 1  # the bits that settle every bet but the pairs
CARDS_AT = 16


def winner_of(player_total: int, banker_total: int) -> Bet:
    return Bet.TIE if player_total == banker_total else Bet.PLAYER if player_total > banker_total else Bet.BANKER


def key_of(hand: Outcome) -> int:
    drew = PLAYER_DREW * hand.player_drew | BANKER_DREW * hand.banker_drew
    return hand.winner | drew | hand.player_total << 4 | hand.banker_total << 8


def outcomes() -> Iterator[Outcome]:
    """Every combination of totals and draws, pairs aside."""
    for player, banker, player_drew, banker_drew in product(range(10), range(10), (False, True), (False, True)):
        yield Outcome(winner_of(player, banker), player, banker, player_drew, banker_drew)


def pack(player: Sequence[Card], banker: Sequence[Card]) -> int:
    """The coup that these cards make."""
    player_total, banker_total = (sum(card.points for card in side) % 10 for side in (player, banker))
    hand = Outcome(winner_of(player_total, banker_total), player_total, banker_total, len(player) > 2, len(banker) > 2)
    return key_of(hand) | with_cards([player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]])


def with_cards(dealt: Sequence[int]) -> int:
    return int.from_bytes(bytes(dealt), "little") << CARDS_AT


def card_at(coup: int, place: int) -> Card:
    return Card(coup >> (CARDS_AT + 8 * place) & 127)


def has_cards(coup: int) -> bool:
    return coup & NO_CARDS != NO_CARDS


def player_cards(coup: int) -> list[Card]:
    cards = [card_at(coup, 0), card_at(coup, 2)]
    if coup & PLAYER_DREW:
        cards.append(card_at(coup, 4))
    return cards


def banker_cards(coup: int) -> list[Card]:
    cards = [card_at(coup, 1), card_at(coup, 3)]
    if coup & BANKER_DREW:
        cards.append(card_at(coup, 5 if coup & PLAYER_DREW else 4))
    return cards


def pair_key(player_pair: int, banker_pair: int, suited: bool) -> int:
    """A key for the pair bets. Its winner bits are zero, so it never meets the key of a coup."""
    return player_pair << 2 | banker_pair << 4 | suited << 6


def pair_key_of(coup: int) -> int:
    first, second, third, fourth = card_at(coup, 0), card_at(coup, 1), card_at(coup, 2), card_at(coup, 3)
    return pair_key(_pair(first, third), _pair(second, fourth), min(first, second, third, fourth) > 15)


def _pair(first: Card, second: Card) -> int:
    return PERFECT_PAIR if first == second else PAIR if first.rank == second.rank else NO_PAIR
