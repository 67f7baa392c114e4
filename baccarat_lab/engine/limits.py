"""Apply the table's limits and the bankroll to a hand's bets."""

from __future__ import annotations

from collections.abc import Sequence

from ..codegen.dialect import OnStack, part
from .bet_slip import BetSlip
from .endings import PLAYING, SHORT_BANKROLL, TABLE_LIMIT
from .rules_in_force import RulesInForce

TRIM, RESTART, STOP = range(3)
POLICIES = {"cap": TRIM, "all_in": TRIM, "restart": RESTART, "stop": STOP}

LIMITS = ("raised_to_min", "over_max", "short", "restarted")
RAISED, OVER_MAX, SHORT, RESTARTED = (1 << bit for bit in range(len(LIMITS)))

ASK_AGAIN = -2


@part
class Limits:
    """`Limits` fits a slip to the table and the bankroll.

    `minimum` and `maximum` are cents, by Bet. `applied` has a bit for each limit that the last slip met.
    """

    minimum: OnStack
    maximum: OnStack

    def __init__(
        self, minimum: Sequence[int], maximum: Sequence[int], rules: RulesInForce, when_over_max: int, when_short: int
    ) -> None:
        self.minimum = list(minimum)
        self.maximum = list(maximum)
        self.rules = rules
        self.when_over_max = when_over_max
        self.when_short = when_short
        self.applied = 0

    def allow(self, slip: BetSlip, cash: int) -> bool:
        """Return whether the slip is a single bet that no limit touches, as nearly all are."""
        bet = slip.bets[0]
        stake = slip.stakes[0]
        return slip.count == 1 and self.minimum[bet] <= stake and stake <= cash and stake <= self.maximum[bet]

    def apply(self, slip: BetSlip, cash: int, may_restart: bool) -> int:
        """Apply the minimum, the maximum and then the bankroll. Return PLAYING, ASK_AGAIN or why the session ends."""
        over = False
        spare = cash
        for at in range(slip.count):
            bet = slip.bets[at]
            if slip.stakes[at] < self.minimum[bet]:
                slip.stakes[at] = self.minimum[bet]
                self.applied |= RAISED
            elif slip.stakes[at] > self.maximum[bet]:
                slip.stakes[at] = self.maximum[bet]
                over = True
            spare -= slip.stakes[at]
        if over:
            self.applied |= OVER_MAX
            if self.when_over_max == STOP:
                return TABLE_LIMIT
            if self.when_over_max == RESTART and may_restart:
                return ASK_AGAIN
        if spare < 0:
            self.applied |= SHORT
            if self.when_short == STOP:
                return SHORT_BANKROLL
            if self.when_short == RESTART and may_restart:
                return ASK_AGAIN
            self._go_all_in(slip, cash)
        return PLAYING

    def _go_all_in(self, slip: BetSlip, cash: int) -> None:
        cash = self.rules.coverable(cash)
        kept = 0
        for at in range(slip.count):
            bet = slip.bets[at]
            stake = min(slip.stakes[at], cash)
            if stake >= self.minimum[bet]:
                slip.bets[kept] = bet
                slip.stakes[kept] = stake
                cash -= stake
                kept += 1
        slip.count = kept
