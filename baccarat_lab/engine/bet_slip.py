"""Define what a strategy asks for on one hand."""

from __future__ import annotations

from ..codegen.dialect import OnStack, part, rare
from ..game.bets import BET_SLOTS
from ..game.lines import line_for_profit
from ..game.paytable import Paytable
from .money import HUGE

# What a strategy leaves. If it asks for both, it leaves the table.
NOTHING, THE_SHOE, THE_TABLE = range(3)


@part
class BetSlip:
    """A `BetSlip` holds one hand's bets, or what the strategy `leaves`.

    Only the first `count` entries of `bets` and `stakes` (in cents) are in use, in the order placed.
    """

    bets: OnStack
    stakes: OnStack

    def __init__(self) -> None:
        self.count = 0
        self.bets = [0] * BET_SLOTS
        self.stakes = [0] * BET_SLOTS
        self.leaves = NOTHING

    @rare
    def add(self, bet: int, cents: int) -> None:
        for at in range(self.count):
            if self.bets[at] == bet:
                before = self.stakes[at]
                self.stakes[at] = min(before + cents, max(HUGE, before, cents))
                return
        self.bets[self.count] = bet
        self.stakes[self.count] = cents
        self.count += 1

    def total(self) -> int:
        cents = 0
        for at in range(self.count):
            cents += self.stakes[at]
        return cents

    def profit(self, paytable: Paytable, coup: int) -> int:
        cents = 0
        for at in range(self.count):
            cents += paytable.settle(self.bets[at], self.stakes[at], coup)
        return cents

    def line(self, paytable: Paytable, coup: int, profit: int) -> int:
        """Return the pay line on which the slip's bets ended, taken together."""
        return paytable.line(self.bets[0], coup) if self.count == 1 else line_for_profit(profit)

    def mask(self) -> int:
        """Return a bit for each bet placed."""
        bits = 0
        for at in range(self.count):
            bits |= 1 << self.bets[at]
        return bits

    def placed(self) -> tuple[tuple[int, int], ...]:
        """Return each bet with its stake."""
        return tuple(zip(self.bets[: self.count], self.stakes, strict=False))
