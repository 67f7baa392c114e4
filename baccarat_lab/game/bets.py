"""Name the bets that every table has. Their rules are in `usual_bets`."""

from __future__ import annotations

from typing import NamedTuple

from ..codegen.dialect import part
from .cards import DECK, Card
from .names import NamedEnum


@part
class Bet(NamedEnum):
    """A `Bet` is one of the bets that every table has. `BANKER`, `PLAYER` and `TIE` also name a hand's winner.

    Pass one to `table.place`. A bet prints as its name in configs, and can be looked up by that name in any case, or by
    "b", "p" or "t". To add a bet of your own, subclass `SideBet`.

    Example:
        >>> Bet("Dragon 7")
        Bet.DRAGON_7
        >>> print(Bet.BANKER.opposite)
        player
    """

    BANKER = 1
    PLAYER = 2
    TIE = 3
    PLAYER_PAIR = 4
    BANKER_PAIR = 5
    EITHER_PAIR = 6
    PERFECT_PAIR = 7
    DRAGON_7 = 8
    PANDA_8 = 9
    LUCKY_6 = 10
    BIG_TIGER = 11
    SMALL_TIGER = 12
    PLAYER_DRAGON_BONUS = 13
    BANKER_DRAGON_BONUS = 14
    BIG = 15
    SMALL = 16

    @staticmethod
    def _short_names() -> dict[str, str]:
        return {"b": "banker", "p": "player", "t": "tie"}

    @property
    def opposite(self) -> Bet:
        """Return Player for Banker, and Banker for Player.

        Raises:
            ValueError: If this is any other bet, such as Tie.
        """
        if self > Bet.PLAYER:
            raise ValueError(f"only banker and player have an opposite, not {self}")
        return Bet.PLAYER if self is Bet.BANKER else Bet.BANKER


WINNERS = (Bet.BANKER, Bet.PLAYER, Bet.TIE)
SIDE_BETS = tuple(bet for bet in Bet if bet not in WINNERS)
MOST_PLUGINS = 23  # the most plugin side bets that one strategy may use; they are numbered after `Bet`
BET_SLOTS = len(Bet) + 1 + MOST_PLUGINS  # the length of a list indexed by a bet's number

LOSE, PUSH = 0, -1
NO_PAIR, PAIR, PERFECT_PAIR = 0, 1, 2


class Outcome(NamedTuple):
    """An `Outcome` holds all that any `Bet` needs to know of a hand."""

    winner: Bet
    player_total: int = 0
    banker_total: int = 0
    player_drew: bool = False
    banker_drew: bool = False
    player_pair: int = NO_PAIR
    banker_pair: int = NO_PAIR

    @property
    def player_cards(self) -> list[Card]:
        return stand_ins(self.player_pair, self.player_drew)

    @property
    def banker_cards(self) -> list[Card]:
        return stand_ins(self.banker_pair, self.banker_drew)


def stand_ins(pair: int, drew: bool) -> list[Card]:
    """Return cards for one side that are right only in their number, and in the pair that they make."""
    second = {NO_PAIR: DECK[1], PAIR: DECK[13], PERFECT_PAIR: DECK[0]}[pair]
    return [DECK[0], second, DECK[2]] if drew else [DECK[0], second]
