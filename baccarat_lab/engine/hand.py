"""A finished hand, as a strategy sees it."""

from __future__ import annotations

from collections.abc import Sequence

from ..codegen.dialect import transient
from ..game import coup as coups
from ..game.bets import Bet
from ..game.cards import Card
from ..game.coup import WINNER, WINNER_BY_CODE
from ..game.lines import PUSHED
from ..game.paytable import NotRecorded, Paytable
from ..game.plugin_bets import not_a_bet_error
from ..game.side_bets import AnyBet
from .unseen import Unseen


@transient
class Hand:
    """What was dealt, and what this strategy's bets made of it."""

    __slots__ = ("winner", "won", "lost", "_profit", "_stake", "_line", "_coup", "_paytable", "_unseen")

    winner: Bet
    """`Bet.BANKER`, `Bet.PLAYER` or `Bet.TIE`."""
    won: bool
    """Whether this strategy's bets made a profit. A single winning bet counts even if commission left nothing."""
    lost: bool
    """Whether they made a loss. A push or a hand sat out is neither won nor lost."""

    def _fill(self, coup: int, stake: int, profit: int, line: int, paytable: Paytable, unseen: Unseen) -> Hand:
        """In place of `__init__`, which costs the interpreter a tenth of its speed."""
        self.winner = WINNER_BY_CODE[coup & WINNER]
        self.won = line > PUSHED
        self.lost = line < PUSHED
        self._profit = profit
        self._stake = stake
        self._line = line
        self._coup = coup
        self._paytable = paytable
        self._unseen = unseen
        return self

    @property
    def profit(self) -> float:
        """What this strategy's bets won or lost together."""
        return self._profit / 100

    @property
    def stake(self) -> float:
        """All this strategy's stakes on the hand, after limits."""
        return self._stake / 100

    @property
    def player_total(self) -> int:
        return coups.player_total(self._dealt())

    @property
    def banker_total(self) -> int:
        return coups.banker_total(self._dealt())

    @property
    def player_cards(self) -> Sequence[Card]:
        return coups.player_cards(self._dealt())

    @property
    def banker_cards(self) -> Sequence[Card]:
        return coups.banker_cards(self._dealt())

    def result(self, bet: AnyBet) -> float:
        """What one unit on `bet` won or lost, placed or not."""
        number = self._paytable.plugin_bets.number_of(bet)
        if not number:
            raise not_a_bet_error("result", bet)
        return self._result(number)

    def _result(self, bet: int) -> float:
        if bet > Bet.TIE and not self._unseen.reshuffled:  # a side bet's result tells of the cards
            self._unseen.cards_were_read = True
        return self._paytable.result(bet, self._coup)

    def _dealt(self) -> int:
        if not coups.has_cards(self._coup):
            raise NotRecorded("it reads a hand's cards or totals, and this hand has no cards")
        self._unseen.cards_were_read = True
        return self._coup

    def __deepcopy__(self, memo: object) -> Hand:
        return self

    def __repr__(self) -> str:
        return f"Hand(winner={self.winner}, stake={self.stake}, profit={self.profit})"
