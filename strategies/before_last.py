from baccarat_lab import Amount, Strategy, Table, hookimpl


class BeforeLast(Strategy):
    """Bet one unit on the decision before last. Sit out until the shoe has two.

    Its kind is side selection, with flat stakes. It is also called Avant Dernier, or Decision Before Last.
    """

    name = "before_last"

    unit: Amount = 10

    def bet(self, table: Table) -> None:
        if len(table.decisions) >= 2:
            table.place(table.decisions[-2], self.unit)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [BeforeLast]
