"""Define the rules that end a session after a hand."""

from __future__ import annotations

from ..hand import Hand
from ..purse import Purse
from ..rule import Setting, Stop, Support, Takes


class Goal(Stop):
    reason = "goal"
    ending = "reached the goal"
    settings = {"stop_win": Setting(Takes.MONEY_OR_SHARE, "stop at a win of {}", "Stop at a win of")}
    solver = optimum = valuer = Support.FOLLOWS
    stop_win: int

    def open(self, bankroll: int, min_bet: int) -> None:
        self.ceiling = bankroll + self.stop_win


class Ruin(Stop):
    """`Ruin` ends a session whose bankroll no longer covers the smallest bet.

    With no settings, this rule is always on.
    """

    reason = "ruin"
    ending = "ruined"
    solver = optimum = valuer = Support.FOLLOWS

    def open(self, bankroll: int, min_bet: int) -> None:
        self.floor = min_bet - 1


class StopLoss(Stop):
    reason = "stop_loss"
    ending = "hit the stop loss"
    settings = {"stop_loss": Setting(Takes.MONEY_OR_SHARE, "stop at a loss of {}", "Stop at a loss of")}
    solver = optimum = valuer = Support.FOLLOWS
    stop_loss: int

    def open(self, bankroll: int, min_bet: int) -> None:
        self.floor = bankroll - self.stop_loss


class TrailingStop(Stop):
    reason = "trailing_stop"
    ending = "hit the trailing stop"
    settings = {
        "trailing_stop": Setting(Takes.MONEY_OR_SHARE, "stop {} under the peak", "Stop this far under the peak"),
        "trail_after": Setting(Takes.MONEY_OR_SHARE, "once {} ahead", "…once this far ahead"),
    }
    solver = valuer = Support.FOLLOWS
    optimum = Support.IGNORES
    trailing_stop: int
    trail_after: int
    peak = 0

    def open(self, bankroll: int, min_bet: int) -> None:
        self.peak = bankroll

    def is_met(self, purse: Purse, hand: Hand) -> bool:
        self.peak = max(self.peak, purse.cash)
        return self.peak - purse.opening >= self.trail_after and self.peak - purse.cash >= self.trailing_stop


class LosingStreak(Stop):
    reason = "losing_streak"
    ending = "stopped after a losing streak"
    settings = {
        "stop_after_losses": Setting(Takes.COUNT, "stop after {} losses in a row", "Stop after losses in a row")
    }
    solver = valuer = Support.FOLLOWS
    optimum = Support.IGNORES
    stop_after_losses: int
    losses = 0

    def open(self, bankroll: int, min_bet: int) -> None:
        self.losses = 0

    def is_met(self, purse: Purse, hand: Hand) -> bool:
        self.losses = 0 if hand.won else self.losses + hand.lost
        return self.losses >= self.stop_after_losses
