"""The terms of a session, as the numbers the loop reads."""

from __future__ import annotations

from dataclasses import dataclass

from ..game.paytable import Paytable

END_REASONS = ("goal", "ruin", "stop_loss", "completed", "short_bankroll", "table_limit", "left")
PLAYING, GOAL, RUIN, STOP_LOSS, COMPLETED, SHORT_BANKROLL, TABLE_LIMIT, LEFT = range(8)

TRIM, RESTART, STOP = range(3)
POLICIES = {"cap": TRIM, "all_in": TRIM, "restart": RESTART, "stop": STOP}

LIMITS = ("raised_to_min", "over_max", "short", "restarted")
RAISED, OVER_MAX, SHORT, RESTARTED = (1 << bit for bit in range(4))

UNLIMITED = 1 << 62


@dataclass(frozen=True)
class Terms:
    """Amounts are cents. `minimum` and `maximum` are indexed by Bet."""

    paytable: Paytable
    decks: int
    reshuffled: bool
    minimum: tuple[int, ...]
    maximum: tuple[int, ...]
    bankroll: int
    goal: int  # the bankroll that meets stop_win; without one, MAX_BANKROLL, which is a fault
    give_up: int  # the bankroll that meets stop_loss
    shoes: int
    hands: int
    when_over_max: int
    when_short: int
    rebate_share: int  # of every `rebate_per` cents lost
    rebate_per: int

    def stop_reason(self, cash: int) -> int:
        """Why a session ends after a hand that leaves `cash`, or PLAYING."""
        if cash >= self.goal:
            return GOAL
        if cash < self.minimum[1]:
            return RUIN
        return STOP_LOSS if cash <= self.give_up else PLAYING

    def rebate(self, cash: int) -> int:
        """What is paid back to a session that ends with `cash`."""
        return max(self.bankroll - cash, 0) * self.rebate_share // self.rebate_per
