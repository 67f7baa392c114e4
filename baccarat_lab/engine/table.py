"""The table, as a strategy sees it."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, trunc

from ..codegen.dialect import part, rare, unchecked
from ..game.bets import WINNERS, Bet
from ..game.plugin_bets import PluginBets, not_a_bet_error
from ..game.roads import Mark, Road
from ..game.side_bets import AnyBet, name_of_bet
from .bet_slip import THE_SHOE, THE_TABLE, BetSlip
from .limits import Limits
from .money import HUGE, INFINITE
from .purse import Purse
from .random_numbers import RandomNumbers
from .scoreboard import Scoreboard
from .unseen import Unseen
from .valuer import Valuer

HUGE_AMOUNT = HUGE / 100


@part
class Table:
    """What a player at the table knows, and nothing more. It holds no card before that card is shown.

    It is a face over the seat's parts, with no state of its own. That is how the exact solver sees all that is read.
    """

    __slots__ = ("_purse", "_slip", "_limits", "_scoreboard", "_unseen", "_chance", "_plugin_bets", "_valuer")

    def __init__(
        self,
        purse: Purse,
        slip: BetSlip,
        limits: Limits,
        scoreboard: Scoreboard,
        unseen: Unseen,
        chance: RandomNumbers,
        plugin_bets: PluginBets,
        valuer: Valuer,
    ) -> None:
        self._purse = purse
        self._slip = slip
        self._limits = limits
        self._scoreboard = scoreboard
        self._unseen = unseen
        self._chance = chance
        self._plugin_bets = plugin_bets
        self._valuer = valuer

    @unchecked
    def place(self, bet: AnyBet, amount: float) -> None:
        """Put `amount` on `bet`. 0 is no bet, and a second call on the same bet adds to it."""
        if type(bet) is Bet:
            number = +bet  # a plain int indexes faster
        elif not (number := self._plugin_bets.number_of(bet)):
            raise not_a_bet_error("place", bet, then=", and then an amount")
        if amount >= 0.0 and amount < HUGE_AMOUNT:  # interpreted, a chained comparison is slower, as is int()
            cents = trunc(float(amount) * 100.0 + 0.5)
        else:
            cents = _beyond_any_bankroll(bet, amount)
        if cents:
            slip = self._slip
            if slip.count:
                slip.add(number, cents)
            else:
                slip.bets[0] = number
                slip.stakes[0] = cents
                slip.count = 1

    def leave(self) -> None:
        """End the session. The coming hand is not played."""
        self._slip.leaves = THE_TABLE

    def next_shoe(self) -> None:
        """Leave this shoe for the next. Its other hands, the coming one too, are not dealt."""
        self._slip.leaves = max(self._slip.leaves, THE_SHOE)

    def random(self) -> float:
        """A number in [0, 1), fixed by the seed and the session, and unrelated to the cards."""
        return self._chance.draw()

    @property
    def decks(self) -> int:
        return self._unseen.decks

    @property
    def bankroll(self) -> float:
        return self._purse.read() / 100

    @property
    def profit(self) -> float:
        """Won or lost so far in this session."""
        return (self._purse.cash - self._purse.opening) / 100

    @property
    def shoe_profit(self) -> float:
        """Won or lost so far in this shoe."""
        return self._purse.shoe_profit() / 100

    @property
    def min_bet(self) -> float:
        return self._limits.minimum[Bet.BANKER] / 100

    @property
    def max_bet(self) -> float:
        """Infinite where there is none."""
        cents = self._limits.maximum[Bet.BANKER]
        return inf if cents == HUGE else cents / 100

    @property
    def hand_number(self) -> int:
        """The coming hand's number in this shoe, from 1."""
        return self._scoreboard.hands_dealt() + 1

    @property
    def history(self) -> Sequence[Bet]:
        """This shoe's winners, oldest first."""
        return self._scoreboard.history

    @property
    def decisions(self) -> Sequence[Bet]:
        """This shoe's winners without the ties."""
        return self._scoreboard.decisions

    @property
    def unseen(self) -> Sequence[int]:
        """How many cards of each point value, 0 to 9, have not been shown. Face-down burns stay unseen."""
        return self._unseen.read()

    @property
    def unseen_ranks(self) -> Sequence[int]:
        """The same for each of the 13 ranks, ace first."""
        return self._unseen.read_ranks()

    def expected(self, bet: AnyBet) -> float:
        """What one unit on `bet` wins on average on the coming hand, given the unseen cards."""
        number = self._plugin_bets.number_of(bet)
        if not number:
            raise not_a_bet_error("expected", bet)
        return self._valuer.expected(number)

    @property
    def big_eye_boy(self) -> Sequence[Mark]:
        return self._scoreboard.marks(Road.BIG_EYE_BOY)

    @property
    def small_road(self) -> Sequence[Mark]:
        return self._scoreboard.marks(Road.SMALL_ROAD)

    @property
    def cockroach_pig(self) -> Sequence[Mark]:
        return self._scoreboard.marks(Road.COCKROACH_PIG)

    def road(self, road: Road) -> Sequence[Mark]:
        """The marks of a derived road, oldest first."""
        _check_road(road)
        return self._scoreboard.marks(road)

    def next_mark(self, road: Road, side: Bet) -> Mark | None:
        """The mark that a win for `side` would add to `road`, or None where it would add none."""
        if type(side) is not Bet or side not in WINNERS:
            raise TypeError(f"next_mark() takes a Road and then Bet.BANKER or Bet.PLAYER, not {side!r}")
        _check_road(road)
        if side is Bet.TIE or not self.decisions:
            return None
        return self._scoreboard.next_mark(road, side == self.decisions[-1])


@rare
def _beyond_any_bankroll(bet: AnyBet, amount: float) -> int:
    if not amount > 0:
        raise ValueError(f"the stake on {name_of_bet(bet)} is {amount}, but a stake must be a number, 0 or more")
    return INFINITE if amount == inf else HUGE


def _check_road(road: Road) -> None:
    if type(road) is not Road:
        raise TypeError(f"expected a Road, such as Road.BIG_EYE_BOY, not {road!r}")
