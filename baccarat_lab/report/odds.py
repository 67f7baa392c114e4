"""Put into words what goes with a table of odds."""

from __future__ import annotations

from .wording import counted


def heading_of(decks: int, removed: int) -> str:
    less = f", less {counted(removed, 'card')}" if removed else ""
    return f"Exact odds for {counted(decks, 'deck')}{less}"


def what_ways_are(draws: int) -> str:
    return f"Ways are ordered draws of six cards, of {draws:,}."


def what_tie_pays(pays: float, edge_at_nine: float, edge_at_eight: float) -> str:
    edges = f'{edge_at_nine:.2%} at 9 to 1, and {edge_at_eight:.2%} at 8 to 1 ("9 for 1")'
    return f"Tie pays {pays:g} to 1 here. The house edge is {edges}, which most casinos pay."
