"""Define the rule that says which hands of a shoe are played, and when the shoe is left."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..purse import Purse
from ..rule import BadSettings, Rule, Setting, Support, Takes


class EachShoe(Rule):
    group = "each_shoe"
    group_title = "In each shoe"
    settings = {
        "from_hand": Setting(Takes.COUNT, "bet from hand {}", "Bet from hand", default=1),
        "to_hand": Setting(Takes.COUNT, "leave after hand {}", "Leave after hand"),
        "stop_win": Setting(Takes.MONEY_OR_SHARE, "leave at a win of {}", "Stop at a win of"),
        "stop_loss": Setting(Takes.MONEY_OR_SHARE, "leave at a loss of {}", "Stop at a loss of"),
        "restart": Setting(Takes.FLAG, "start afresh", "Start afresh in each shoe", default=False),
    }
    optimum = Support.IGNORES
    valuer = Support.FOLLOWS
    from_hand: int
    to_hand: int
    stop_win: int
    stop_loss: int
    restart: int

    @classmethod
    def describe(cls, values: Mapping[str, str]) -> str:
        return f"in each shoe: {super().describe(values)}"

    @classmethod
    def check(cls, values: Mapping[str, Any]) -> None:
        first, last = values.get("from_hand", 1), values.get("to_hand")
        if last and last < first:
            raise BadSettings("to_hand", f"{last} is before from_hand ({first}), so no hand would be bet.", "Raise it.")

    def restarts_each_shoe(self) -> bool:
        return self.restart != 0

    def hands_to_deal(self, in_shoe: int) -> int:
        return min(in_shoe, self.to_hand) if self.to_hand else in_shoe

    def sits_out(self, hand_number: int) -> bool:
        return hand_number < self.from_hand

    def leaves_shoe(self, purse: Purse) -> bool:
        profit = purse.shoe_profit()
        return (self.stop_win > 0 and profit >= self.stop_win) or (self.stop_loss > 0 and -profit >= self.stop_loss)
