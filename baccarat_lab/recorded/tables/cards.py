"""Read the cards in a sheet's rows, and check them against the drawing rules."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from ...errors import DataError, quote
from ...game import coup as coups
from ...game.bets import Bet
from ...game.cards import TEN_VALUED, parse_cards
from ...game.drawing import banker_draws, broken_rule, player_draws
from ..names import card_place
from .sheet import Sheet, distinct

_NO_CARD = ("na", "n/a", "#n/a", "null", "none", "nan", "?", "-1")


@dataclass
class _Side:
    """A `_Side` holds Player's or Banker's cards, for every row."""

    cards: np.ndarray  # three to a row, with 0 for none
    sizes: np.ndarray  # how many the row named, which may be more


def card_columns(sheet: Sheet) -> tuple[list[int], list[int]]:
    """Return the columns of Player's cards and of Banker's, or two empty lists unless both have some."""
    player, banker = _columns_of(sheet, "player"), _columns_of(sheet, "banker")
    return (player, banker) if player and banker else ([], [])


def _columns_of(sheet: Sheet, side: str) -> list[int]:
    """Return the one column with a side's whole hand, or else a column for each of its cards."""

    def holds(at: int, least: int) -> bool:
        sample = [text for text in sheet.sample(at) if any(map(str.isalnum, text))]
        parsed = 0
        for text in sample:
            with contextlib.suppress(ValueError):
                parsed += len(parse_cards(text.removesuffix(".0"), as_points=True)) >= least
        return 2 * parsed > len(sample)

    columns = sheet.with_role(side)
    whole = [at for at in columns if not card_place(sheet.names[at]) and holds(at, 2)]
    if len(whole) > 1:
        raise DataError(f"{sheet.titles(whole)} both hold {side}'s cards.", "Remove one.", place=sheet.source)
    single = {card_place(sheet.names[at]): at for at in columns}
    if whole or not ({1, 2} <= single.keys() and holds(single[1], 1)):
        return whole
    return [single[place] for place in (1, 2, 3) if place in single]


def with_cards(sheet: Sheet, recorded: np.ndarray, *columns: list[int]) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Return the coups, a mask of the half-typed rows, and what is wrong with each hand that breaks the rules."""
    player, banker = (_side(sheet, own) for own in columns)
    if not any((side.cards[:, :2] == TEN_VALUED).any() for side in (player, banker)):
        for side in (player, banker):  # a 0 that is only ever a third card stands for no card
            is_none = side.cards[:, 2] == TEN_VALUED
            is_padded = not (side.sizes == 2).any()
            side.cards[is_none & is_padded, 2] = 0
            side.sizes -= is_none & is_padded
    whole = np.isin(player.sizes, (2, 3)) & np.isin(banker.sizes, (2, 3))
    partial = ~whole & ((player.sizes > 0) | (banker.sizes > 0))
    lead = coups.totals_of(banker.cards) - coups.totals_of(player.cards)
    by_cards = np.select([lead > 0, lead < 0], [Bet.BANKER, Bet.PLAYER], Bet.TIE)
    winners = np.where((recorded == 0) & whole, by_cards, recorded)
    broken = whole & ((winners != by_cards) | _drew_wrongly(player, banker))
    packed = coups.pack_all(winners, player.cards, banker.cards, broken)
    words = np.where(whole, packed, coups.all_without_cards(winners))
    faults = []
    for row in np.flatnonzero(broken | (partial & (recorded != 0))).tolist():
        reasons = _reasons(int(words[row]), player.sizes[row], banker.sizes[row])
        faults.append(f"{sheet.place(row)}: {'; '.join(reasons)}")
    return words, partial & (recorded == 0), faults


def _side(sheet: Sheet, columns: list[int]) -> _Side:
    texts = [pl.col(str(at)).str.replace(r"^(\d+)\.0$", "${1}") for at in columns]
    parts = [pl.when(~text.str.to_lowercase().is_in(_NO_CARD)).then(text) for text in texts]
    found, places = distinct(sheet.cells.select(pl.concat_str(parts, separator=" ", ignore_nulls=True)).to_series())
    parsed, counts = [], []
    for text, row in found:
        try:
            cards = parse_cards(text, as_points=True)
        except ValueError as fault:
            raise DataError(f"in {quote(text)}, {fault}.", place=sheet.place(row)) from None
        parsed.append([*cards, 0, 0, 0][:3])
        counts.append(min(len(cards), 100))
    return _Side(np.take(np.array(parsed, np.int8), places, axis=0), np.take(np.array(counts, np.int8), places))


def _drew_wrongly(player: _Side, banker: _Side) -> np.ndarray:
    player_total, banker_total = (coups.totals_of(side.cards[:, :2]) for side in (player, banker))
    player_should, banker_should = _draws()[player_total, banker_total, coups.points_of(player.cards[:, 2])].T
    return np.asarray(((player.sizes == 3) != player_should) | ((banker.sizes == 3) != banker_should))


@cache
def _draws() -> np.ndarray:
    """Return whether Player and Banker should draw, indexed by both two-card totals and Player's third card."""
    draws = [(player_draws(*case[:2]), banker_draws(*case)) for case in np.ndindex(10, 10, 10)]
    return np.reshape(draws, (10, 10, 10, 2))


def _reasons(coup: int, player_count: int, banker_count: int) -> Iterator[str]:
    if not coups.has_cards(coup):
        yield f"Player has {player_count} card(s) and Banker {banker_count}, but each side takes two or three"
        return
    player, banker = ([card.points for card in cards] for cards in (coups.player_cards(coup), coups.banker_cards(coup)))
    if rule := broken_rule(player, banker):
        yield rule
    player_total, banker_total = coups.player_total(coup), coups.banker_total(coup)
    if coups.winner_of(player_total, banker_total) is not coups.winner(coup):
        totals = f"Player {player_total} and Banker {banker_total}"
        yield f"the winner is recorded as {coups.winner(coup)}, but the cards give {totals}"
