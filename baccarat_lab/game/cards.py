"""Define a playing card, and read cards as people write them."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from ..codegen.dialect import part

RANKS = "A23456789TJQK"
TEN_VALUED = 14  # the rank of a card recorded only as 0 points
SUITS = ("", "C", "D", "H", "S")
_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")
_WORDS = re.compile(r"[^\s,;/|+、\-–\[\]()'\"]+")
_RANK = "(?P<rank>1[0-3]|[1-9ATJQK])"
_RANK_FIRST = re.compile(_RANK + "(?P<suit>[CDHS]?)")
_SUIT_FIRST = re.compile("(?P<suit>[CDHS])" + _RANK)
_RANK_OF = {name: rank for rank, name in enumerate(RANKS, 1)} | {str(rank): rank for rank in range(1, 14)}
_SUIT_AT = 4
_RANK_BITS = (1 << _SUIT_AT) - 1


@part
class Card(int):
    """A `Card` is one playing card, such as an item of `hand.player_cards`.

    It is an int of one byte, with the rank in the low four bits and the suit above them. So two cards are equal only if
    both rank and suit are. It prints as people write it, with T for a ten.

    Example:
        >>> card = Card(0x3D)
        >>> card, card.rank, card.suit, card.points
        (KH, 13, 'H', 0)
    """

    __slots__ = ()

    @property
    def rank(self) -> int:
        """Return the rank, from 1 (ace) to 13 (king), or 14 for a card that was recorded only as 0 points."""
        return self & _RANK_BITS

    @property
    def suit(self) -> str:
        """Return "C", "D", "H" or "S", or an empty string for a card that was recorded without a suit."""
        return SUITS[self >> _SUIT_AT]

    @property
    def has_suit(self) -> bool:
        """Return whether the suit is known. Only a recorded card can lack one."""
        return self > _RANK_BITS

    @property
    def points(self) -> int:
        """Return what the card counts: 1 for an ace, its rank from 2 to 9, and 0 for a ten or a court card."""
        rank = self & _RANK_BITS
        return rank if rank < 10 else 0

    def __repr__(self) -> str:
        return (RANKS + "0")[self.rank - 1] + self.suit


DECK = tuple(Card(rank | suit << _SUIT_AT) for suit in range(1, 5) for rank in range(1, 14))


def place_in_deck(card: Card) -> int:
    """Return a card's index in `DECK`."""
    return ((card >> _SUIT_AT) - 1) * len(RANKS) + card.rank - 1


def card_of(rank: int, suit: str) -> Card:
    return Card(rank | SUITS.index(suit) << _SUIT_AT)


def parse_cards(text: str, as_points: bool = False) -> list[Card]:
    """Read cards such as `KH 7D`, `K-7`, `10,A`, `KH7D` or `K♥ 7♦`, where 1 is an ace, or raise ValueError.

    `as_points` also allows 0, for a ten or a court card.
    """
    words = _WORDS.findall(unicodedata.normalize("NFKC", text))
    return [card for word in words for card in ([Card(TEN_VALUED)] if as_points and word == "0" else _cards_of(word))]


@lru_cache(maxsize=4096)
def _cards_of(typed: str) -> tuple[Card, ...]:
    word = typed.upper().translate(_SYMBOLS)
    found = list((_SUIT_FIRST if word[:1] in SUITS else _RANK_FIRST).finditer(word))
    bare_number = word.isdigit() and len(found) > 1
    if bare_number or "".join(match[0] for match in found) != word:
        raise ValueError(f"{typed[:20]!r} is not a card. Write cards like KH, 7D, 10 or A")
    return tuple(card_of(_RANK_OF[match["rank"]], match["suit"]) for match in found)
