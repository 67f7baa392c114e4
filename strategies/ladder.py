from typing import Annotated, Literal

from baccarat_lab import Amount, Bet, Hand, Range, Strategy, Table, hookimpl


class Ladder(Strategy):
    """Bet the `steps`, in units, going one step up on each `climb_on` (win or loss).

    Go back to the first step on the other result, or after the last step.

    Its kind is positive progression, or negative if it climbs on a loss. It is also called 1-3-2-6, with those steps.
    """

    name = "ladder"

    unit: Amount = 10
    side: Bet = Bet.BANKER
    steps: Annotated[list[Amount], Range(min=1)] = [1, 3, 2, 6]
    climb_on: Literal["win", "loss"] = "win"
    _step: int = 0

    def bet(self, table: Table) -> None:
        table.place(self.side, self.unit * self.steps[self._step])

    def observe(self, hand: Hand) -> None:
        if hand.won or hand.lost:
            climbs = hand.won == (self.climb_on == "win")
            self._step = self._step + 1 if climbs and self._step + 1 < len(self.steps) else 0


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Ladder]
