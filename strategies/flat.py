from baccarat_lab import Amount, Bet, Strategy, Table, hookimpl


class Flat(Strategy):
    """Bet one unit on every hand.

    Its kind is flat betting. It is also called level stakes.
    """

    name = "flat"

    unit: Amount = 10
    side: Bet = Bet.BANKER

    def bet(self, table: Table) -> None:
        table.place(self.side, self.unit)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Flat]
