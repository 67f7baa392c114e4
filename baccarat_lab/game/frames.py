"""The engine's arrays as polars columns: cents as money, codes as words, and coups as cards."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import polars as pl

from . import coup
from .bets import WINNERS
from .cards import DECK, TEN_VALUED, Card

_REAL_CARDS = {*DECK, TEN_VALUED, *(card.rank for card in DECK)}
_CARD_NAMES = [repr(Card(code)) if code in _REAL_CARDS else None for code in range(128)]
_THIRD_CARD_NAMES = [f" {name}" if name else "" for name in _CARD_NAMES]


def money(cents: pl.Expr) -> pl.Expr:
    """Return cents as amounts with two decimals, which are exact at any size."""
    return cents.cast(pl.Int128).reinterpret(dtype=pl.Decimal(38, 2))


def texts_at(texts: Sequence[str | None], indices: np.ndarray) -> pl.Series:
    return pl.Series(texts, dtype=pl.String).gather(indices)


def coup_columns(coups: np.ndarray) -> dict[str, pl.Series]:
    """`player_cards`, `banker_cards` and `winner`."""
    player, banker = coup.sides_of(coups)
    return {
        "player_cards": _cards(*player),
        "banker_cards": _cards(*banker),
        "winner": texts_at([str(winner) for winner in WINNERS], coup.winners_of(coups) - 1),
    }


def _cards(first: np.ndarray, second: np.ndarray, third: np.ndarray) -> pl.Series:
    return texts_at(_CARD_NAMES, first) + " " + texts_at(_CARD_NAMES, second) + texts_at(_THIRD_CARD_NAMES, third)
