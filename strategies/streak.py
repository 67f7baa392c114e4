from typing import Annotated

from baccarat_lab import Amount, Range, Strategy, Table, hookimpl


class Streak(Strategy):
    """While the current run is at least `length` long, bet one unit with it, or `against` it.

    Its kind is side selection, with flat stakes.
    """

    name = "streak"

    unit: Amount = 10
    length: Annotated[int, Range(min=1)] = 3
    against: bool = False

    def bet(self, table: Table) -> None:
        decisions = table.decisions
        if len(decisions) >= self.length:
            last = decisions[-1]
            if all(decisions[-back] == last for back in range(2, self.length + 1)):
                table.place(last.opposite if self.against else last, self.unit)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Streak]
