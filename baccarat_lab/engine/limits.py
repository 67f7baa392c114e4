"""The table's limits and the bankroll, applied to a hand's bets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..dialect import OnStack, part
from .money import MAX_BANKROLL
from .slip import Slip
from .stops import PLAYING, SHORT_BANKROLL, TABLE_LIMIT

TRIM, RESTART, STOP = range(3)
POLICIES = {"cap": TRIM, "all_in": TRIM, "restart": RESTART, "stop": STOP}

LIMITS = ("raised_to_min", "over_max", "short", "restarted")
RAISED, OVER_MAX, SHORT, RESTARTED = (1 << bit for bit in range(len(LIMITS)))

ASK_AGAIN = -2


@part
@dataclass(frozen=True)
class Chip:
    """Every stake is a whole number of these."""

    cents: int

    def round(self, slip: Slip) -> None:
        """To the nearest, halves up, and at least one. A stake beyond every bankroll stays as it is."""
        for at in range(slip.count):
            stake = slip.stakes[at]
            if stake < MAX_BANKROLL:
                slip.stakes[at] = max((2 * stake + self.cents) // (2 * self.cents), 1) * self.cents


@part
class Limits:
    """`minimum` and `maximum` are cents, by Bet. `applied` has a bit for each limit that the last slip met."""

    minimum: OnStack
    maximum: OnStack

    def __init__(
        self, minimum: Sequence[int], maximum: Sequence[int], chip: Chip | None, when_over_max: int, when_short: int
    ) -> None:
        self.minimum = list(minimum)
        self.maximum = list(maximum)
        self.chip = chip
        self.when_over_max = when_over_max
        self.when_short = when_short
        self.applied = 0

    def apply(self, slip: Slip, cash: int, may_restart: bool) -> int:
        """The minimum, then the maximum, then the bankroll. Returns PLAYING, ASK_AGAIN or why the session ends."""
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

    def _go_all_in(self, slip: Slip, cash: int) -> None:
        if self.chip is not None:
            cash -= cash % self.chip.cents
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
