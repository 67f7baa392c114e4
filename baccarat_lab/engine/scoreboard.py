"""Track the results of the shoe so far."""

from __future__ import annotations

from collections.abc import Sequence

from ..codegen.dialect import KeptIfRead, part
from ..game.bets import Bet
from ..game.roads import DerivedRoad, Mark, Road


@part
class Scoreboard:
    """A `Scoreboard` holds the shoe's results.

    `Seat.settle` adds each winner. The roads catch up when they are read.
    """

    history: KeptIfRead[Bet]
    decisions: KeptIfRead[Bet]

    def __init__(self) -> None:
        self.history = []
        self.decisions = []
        self.big_eye_boy = DerivedRoad(Road.BIG_EYE_BOY)
        self.small_road = DerivedRoad(Road.SMALL_ROAD)
        self.cockroach_pig = DerivedRoad(Road.COCKROACH_PIG)

    def clear(self) -> None:
        self.history.clear()
        self.decisions.clear()
        self.big_eye_boy.clear()
        self.small_road.clear()
        self.cockroach_pig.clear()

    def hands_dealt(self) -> int:
        return len(self.history)

    def marks(self, road: Road) -> Sequence[Mark]:
        if road is Road.BIG_EYE_BOY:
            return self.big_eye_boy.read(self.decisions)
        if road is Road.SMALL_ROAD:
            return self.small_road.read(self.decisions)
        return self.cockroach_pig.read(self.decisions)

    def next_mark(self, road: Road, repeats: bool) -> Mark | None:
        """Return the mark for a decision that repeats the last one, or does not."""
        self.marks(road)
        if road is Road.BIG_EYE_BOY:
            return self.big_eye_boy.mark(repeats)
        if road is Road.SMALL_ROAD:
            return self.small_road.mark(repeats)
        return self.cockroach_pig.mark(repeats)
