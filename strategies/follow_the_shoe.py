from baccarat_lab import Amount, Strategy, Table, hookimpl


class FollowTheShoe(Strategy):
    """Bet one unit on the last decision. Sit out until the shoe has one.

    Its kind is side selection, with flat stakes. It is also called Follow the Last.
    """

    name = "follow_the_shoe"

    unit: Amount = 10

    def bet(self, table: Table) -> None:
        if table.decisions:
            table.place(table.decisions[-1], self.unit)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [FollowTheShoe]
