"""Define the rule that every stake is a whole number of chips."""

from __future__ import annotations

from ..bet_slip import BetSlip
from ..money import MAX_BANKROLL
from ..rule import Rule, Setting, Support, Takes


class Chips(Rule):
    section = "table"
    settings = {"chip": Setting(Takes.MONEY, "chips of {}", "Smallest chip", default=0.01)}
    solver = optimum = valuer = Support.FOLLOWS
    chip: int

    def round_bets(self, slip: BetSlip) -> None:
        """Round each stake to the nearest chip, halves up, and to at least one. One beyond every bankroll stays."""
        for at in range(slip.count):
            stake = slip.stakes[at]
            if stake < MAX_BANKROLL:
                slip.stakes[at] = max((2 * stake + self.chip) // (2 * self.chip), 1) * self.chip

    def coverable(self, cash: int) -> int:
        return cash - cash % self.chip
