from typing import Annotated

from baccarat_lab import Bet, Range, Strategy, Table, hookimpl


class Percentage(Strategy):
    """Bet a fixed `share` of the current bankroll.

    Its kind is proportional betting. It is also called fixed-fraction betting.
    """

    name = "percentage"

    share: Annotated[float, Range(above=0, max=1)] = 0.02
    side: Bet = Bet.BANKER

    def bet(self, table: Table) -> None:
        table.place(self.side, max(self.share * table.bankroll, 0.01))  # less than a cent would be no bet


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Percentage]
