"""Define the rules by which the house pays something back when a session ends."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from ...game.bets import Bet
from ...game.lines import LOST
from ...game.paytable import Paytable
from ..bet_slip import BetSlip
from ..rule import Rate, Rule, Setting, Support, Takes


class LossRebate(Rule):
    """Pay back a share of a session's net loss."""

    settings = {
        "loss_rebate": Setting(Takes.RATE, "{} of a loss", "Share of a loss paid back", default=0),
        "rebate_from": Setting(Takes.MONEY, "of {} or more", "…on a loss of at least"),
    }
    solver = optimum = valuer = Support.FOLLOWS
    loss_rebate: Rate
    rebate_from: int

    @classmethod
    def describe(cls, values: Mapping[str, str]) -> str:
        return " ".join([*(cls.settings[name].words.format(value) for name, value in values.items()), "paid back"])

    def pays_on_profit(self, profit: int) -> int:
        return self.loss_rebate.of(-profit) if profit < 0 and -profit >= self.rebate_from else 0


class RollingRebate(Rule):
    """Pay back a share of the stakes of Banker and Player bets that lost."""

    settings = {
        "rolling_rebate": Setting(
            Takes.RATE, "{} of lost stakes paid back", "Share of lost stakes paid back", default=0
        )
    }
    optimum = valuer = Support.FOLLOWS
    rolling_rebate: Rate
    rolled = 0

    def open(self, bankroll: int, min_bet: int) -> None:
        self.rolled = 0

    def after_hand(self, slip: BetSlip, paytable: Paytable, coup: int) -> None:
        for at in range(slip.count):
            bet = slip.bets[at]
            if bet in (Bet.BANKER, Bet.PLAYER) and paytable.loses(bet, coup):
                self.rolled += slip.stakes[at]

    def pays_for_hands(self) -> int:
        return self.rolling_rebate.of(self.rolled)

    def rounded_off(self) -> float:
        return self.rolling_rebate.rounded_off(self.rolled)

    def pays_per_cent(self, bet: int, line: int) -> Fraction:
        return self.rolling_rebate.exact() if bet in (Bet.BANKER, Bet.PLAYER) and line == LOST else Fraction(0)
