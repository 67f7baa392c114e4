"""Define the table, as a strategy sees it."""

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
    """A `Table` is what `Strategy.bet` sees: all that a player at the table knows, and nothing more.

    It holds no card before that card is shown. Amounts are in the config's own currency. The engine makes the table,
    which has no state of its own: it only reads the seat's parts, so that the exact solver sees all that is read.

    Example:
        >>> from baccarat_lab import Bet, Strategy, testing
        >>> class Follow(Strategy):
        ...     def bet(self, table):
        ...         if table.decisions:
        ...             table.place(table.decisions[-1], 10)
        >>> testing.play(Follow, "PBB").bets
        [None, Bet.PLAYER, Bet.BANKER]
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
        """Place a bet on the coming hand. The table's limits and the bankroll are applied afterwards.

        Args:
            bet: A `Bet`, or a `SideBet` class. A second call on the same bet adds to its stake.
            amount: The stake, which is rounded to the cent. 0 is no bet.

        Raises:
            TypeError: If `bet` is not a bet.
            ValueError: If `amount` is negative or NaN.
        """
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
        """Return a random number in [0, 1), which is fixed by the seed and the session, and unrelated to the cards."""
        return self._chance.draw()

    @property
    def decks(self) -> int:
        """Return the number of decks in a full shoe."""
        return self._unseen.decks

    @property
    def bankroll(self) -> float:
        """Return the money that the player has now, before this hand's bets."""
        return self._purse.read() / 100

    @property
    def profit(self) -> float:
        """Return what has been won so far in this session. A loss is negative."""
        return (self._purse.cash - self._purse.opening) / 100

    @property
    def shoe_profit(self) -> float:
        """Return what has been won so far in this shoe. A loss is negative."""
        return self._purse.shoe_profit() / 100

    @property
    def min_bet(self) -> float:
        """Return the table's minimum stake on Banker and Player."""
        return self._limits.minimum[Bet.BANKER] / 100

    @property
    def max_bet(self) -> float:
        """Return the table's maximum stake on Banker and Player, or infinity if there is none."""
        cents = self._limits.maximum[Bet.BANKER]
        return inf if cents == HUGE else cents / 100

    @property
    def hand_number(self) -> int:
        """Return the coming hand's number in this shoe, from 1."""
        return self._scoreboard.hands_dealt() + 1

    @property
    def history(self) -> Sequence[Bet]:
        """Return this shoe's winners, oldest first, including ties."""
        return self._scoreboard.history

    @property
    def decisions(self) -> Sequence[Bet]:
        """Return this shoe's winners, oldest first, without the ties."""
        return self._scoreboard.decisions

    @property
    def unseen(self) -> Sequence[int]:
        """Return how many cards of each point value, 0 to 9, have not been shown. Face-down burns stay unseen."""
        return self._unseen.read()

    @property
    def unseen_ranks(self) -> Sequence[int]:
        """Return how many cards of each of the 13 ranks, ace first, have not been shown."""
        return self._unseen.read_ranks()

    def expected(self, bet: AnyBet) -> float:
        """Return the exact expected value of one unit on a bet on the coming hand, given the unseen cards.

        Args:
            bet: A `Bet`, or a `SideBet` class.

        Returns:
            The mean profit, such as -0.0106 for Banker from a full shoe. Above 0, the player has the edge.
        """
        number = self._plugin_bets.number_of(bet)
        if not number:
            raise not_a_bet_error("expected", bet)
        return self._valuer.expected(number)

    @property
    def big_eye_boy(self) -> Sequence[Mark]:
        """Return the marks of the Big Eye Boy road, oldest first."""
        return self._scoreboard.marks(Road.BIG_EYE_BOY)

    @property
    def small_road(self) -> Sequence[Mark]:
        """Return the marks of the Small Road, oldest first."""
        return self._scoreboard.marks(Road.SMALL_ROAD)

    @property
    def cockroach_pig(self) -> Sequence[Mark]:
        """Return the marks of the Cockroach Pig road, oldest first."""
        return self._scoreboard.marks(Road.COCKROACH_PIG)

    def road(self, road: Road) -> Sequence[Mark]:
        """Return the marks of a derived road, oldest first.

        Args:
            road: Which road, such as `Road.BIG_EYE_BOY`.
        """
        _check_road(road)
        return self._scoreboard.marks(road)

    def next_mark(self, road: Road, side: Bet) -> Mark | None:
        """Return the mark that a win for one side would add to a derived road, or None if it would add none.

        Args:
            road: Which road, such as `Road.BIG_EYE_BOY`.
            side: `Bet.BANKER` or `Bet.PLAYER`. A tie adds no mark.
        """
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
