from typing import Annotated

from baccarat_lab import Amount, Bet, Range, Strategy, Table, hookimpl


class Perfect(Strategy):
    """Bet one unit on `side` whenever its exact value, given the unseen cards, is above `min_edge`.

    `main_bet` goes on Banker beside it. No count can do better.

    Its kind is card counting. It is also called computer-perfect play.
    """

    name = "perfect"

    unit: Amount = 10
    side: Bet = Bet.DRAGON_7
    min_edge: float = 0
    main_bet: Annotated[float, Range(min=0)] = 0

    def bet(self, table: Table) -> None:
        if table.expected(self.side) > self.min_edge:
            table.place(self.side, self.unit)
            table.place(Bet.BANKER, self.main_bet)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Perfect]
