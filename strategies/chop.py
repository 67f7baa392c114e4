from baccarat_lab import Amount, Strategy, Table, hookimpl


class Chop(Strategy):
    """Bet one unit against the last decision. Sit out until the shoe has one.

    Its kind is side selection, with flat stakes. It is also called Opposite the Last.
    """

    name = "chop"

    unit: Amount = 10

    def bet(self, table: Table) -> None:
        if table.decisions:
            table.place(table.decisions[-1].opposite, self.unit)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Chop]
