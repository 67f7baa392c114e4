"""Draw the scoreboard: the Big Road, and the three roads derived from it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..codegen.dialect import KeptIfRead, part
from .bets import Bet
from .names import NamedEnum

ROWS = 6


class Road(NamedEnum):
    """A `Road` names one of the three roads derived from the Big Road, for `table.road`.

    Its value is how many columns of the Big Road it looks back. It prints as its lower-case name, and can be looked up
    by it.

    Example:
        >>> Road("small road")
        Road.SMALL_ROAD
        >>> Road.COCKROACH_PIG.value
        3
    """

    BIG_EYE_BOY = 1
    SMALL_ROAD = 2
    COCKROACH_PIG = 3


class Mark(NamedEnum):
    """A `Mark` is one entry on a derived road, such as an item of `table.big_eye_boy`.

    `RED` marks a repeat in the Big Road's shape, and `BLUE` a break. Neither stands for Banker or Player.

    Example:
        >>> print(Mark.RED)
        red
    """

    RED = 1
    BLUE = 2


@part
class DerivedRoad:
    """A `DerivedRoad` holds the marks of one road. It catches up with the shoe only when it is read."""

    marks: KeptIfRead[Mark]
    runs: KeptIfRead[int]  # the lengths of the finished runs

    def __init__(self, road: Road) -> None:
        self.gap = int(road)
        self.marks = []
        self.runs = []
        self.depth = 0  # the length of the current run
        self.seen = 0

    def clear(self) -> None:
        if self.seen:
            self.marks.clear()
            self.runs.clear()
            self.depth = self.seen = 0

    def read(self, decisions: Sequence[Bet]) -> list[Mark]:
        """Return the marks for the shoe's decisions so far, which are its winners without the ties."""
        while self.seen < len(decisions):
            repeats = self.seen == 0 or decisions[self.seen] == decisions[self.seen - 1]
            mark = self.mark(repeats)
            if mark is not None:
                self.marks.append(mark)
            if not repeats:
                self.runs.append(self.depth)
                self.depth = 0
            self.depth += 1
            self.seen += 1
        return self.marks

    def mark(self, repeats: bool) -> Mark | None:
        """Return the mark for a next decision that repeats the last one or does not, or None before the road starts."""
        column = len(self.runs) - self.gap
        if column < 0:
            return None
        # Level with the column looked back to, a repeat breaks the shape and a change keeps it.
        is_level = self.runs[column] == self.depth
        return Mark.BLUE if is_level == repeats else Mark.RED


@dataclass
class RoadEntry:
    """Hold one decision on the Big Road, with the number of ties that followed it."""

    side: Bet
    ties: int = 0


def big_road(winners: Iterable[Bet]) -> tuple[dict[tuple[int, int], RoadEntry], int]:
    """Return the Big Road's entry at each (column, row), and the number of ties before the first decision.

    A run that reaches the bottom row or an earlier run's tail turns right, as on a casino's display.
    """
    cells: dict[tuple[int, int], RoadEntry] = {}
    column = row = opening_ties = 0
    start = -1  # the column in which the run began
    turned = False
    for winner in winners:
        if winner is Bet.TIE:
            if cells:
                cells[column, row].ties += 1
            else:
                opening_ties += 1
            continue
        if not cells or cells[column, row].side is not winner:
            start += 1
            while (start, 0) in cells:
                start += 1
            column, row, turned = start, 0, False
        elif turned or row == ROWS - 1 or (column, row + 1) in cells:
            column, turned = column + 1, True
        else:
            row += 1
        cells[column, row] = RoadEntry(winner)
    return cells, opening_ties
