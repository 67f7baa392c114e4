from typing import Annotated

from baccarat_lab import Amount, Bet, Hand, Range, Strategy, Table, hookimpl


class WaitForLosses(Strategy):
    """Bet one unit only while `side` has lost at least `losses` in a row in this shoe, on paper or not.

    Only the hands on which it was asked to bet count.

    Its kind is bet timing, with flat stakes.
    """

    name = "wait_for_losses"

    unit: Amount = 10
    side: Bet = Bet.BANKER
    losses: Annotated[int, Range(min=0)] = 3
    _lost: int = 0
    _asked: bool = False

    def new_shoe(self) -> None:
        self._lost = 0

    def bet(self, table: Table) -> None:
        self._asked = True
        if self._lost >= self.losses:
            table.place(self.side, self.unit)

    def observe(self, hand: Hand) -> None:
        result = hand.result(self.side) if self._asked else 0.0
        self._asked = False
        if result < 0:
            self._lost = min(self._lost + 1, self.losses)
        elif result > 0:
            self._lost = 0

    def show_state(self, state: dict[str, object]) -> None:
        del state["_asked"]


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [WaitForLosses]
