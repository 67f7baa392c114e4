"""Number the lines of a pay table. A line is one way for a bet to end.

The winning lines of all the bets follow the five here. BY_PAIRS and BY_RULE mean that the cards must be looked at, and
UNKNOWN that too little of the hand was recorded.
"""

from __future__ import annotations

from ..codegen.dialect import unchecked
from .bets import LOSE, PUSH

UNKNOWN, BY_PAIRS, BY_RULE, LOST, PUSHED = range(5)
MOST_LINES = 256  # each is kept in a byte


@unchecked
def line_of(tier: int, first_pay: int) -> int:
    """Return the line for a tier of a bet whose first winning line is `first_pay`."""
    if tier == LOSE:
        return LOST
    return PUSHED if tier == PUSH else first_pay + tier - 1


def line_for_profit(profit: int) -> int:
    """Return a line that tells only whether several bets together won, lost or broke even."""
    return PUSHED + (profit > 0) - (profit < 0)
