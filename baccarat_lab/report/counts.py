"""Put a bet's best count into words."""

from __future__ import annotations

from ..config.table import TableSettings
from ..solver.counting.true_counts import EdgesByCount
from .wording import counted, percent


def heading_of(bet: str, table: TableSettings) -> str:
    return f"A count for {bet}: {counted(table.decks, 'deck')}, cut card {table.cut_card}"


def how_good(correlation: float) -> str:
    return f"The tags correlate with the effects by {correlation:.4f}."


def how_measured(edges: EdgesByCount) -> str:
    return f"Each hand of {edges.shoes:,} seeded shoes, at its exact value. A true count is rounded down."


def when_to_bet(bet: str, edges: EdgesByCount) -> str:
    if edges.trigger is None:
        return f"No true count makes {bet} worth betting here."
    share, units = edges.from_trigger()
    gain = f"that is {percent(share, 2)} of hands, and wins {units:.3g} units a shoe"
    return f"Bet from a true count of {edges.trigger}: {gain}. Under `strategies:`, write"
