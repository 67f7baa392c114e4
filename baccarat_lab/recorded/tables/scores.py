"""Find the winners where no column names them: from a mark under a side, as on a scorecard, or from both totals."""

from __future__ import annotations

import re
from contextlib import suppress

import numpy as np
import polars as pl

from ...errors import DataError, quote
from ...game.bets import Bet
from ..labels import Labels, folded
from .sheet import Sheet

_NO_MARK = ["0", "0.0", "false", "no", "n", "-", "–", ".", "nan", "null", "none"]
_TOTAL = r"^(\d)(?:[.,]0+)?$"
_LONGEST_MARK = 6


def mark_columns(sheet: Sheet, labels: Labels) -> dict[Bet, int]:
    """Return the columns named for the sides, if most rows mark one. An amount of money is a bet, not a mark."""
    named = [(side, at) for at, name in enumerate(sheet.names) if (side := labels.winner(re.sub("^is_?", "", name)))]
    columns = dict(named)
    if len(columns) < len(named) or not {Bet.BANKER, Bet.PLAYER} <= columns.keys():
        return {}
    marks = {folded(text) for at in columns.values() for text in sheet.sample(at)} - {*_NO_MARK, "1"}
    if any(len(mark) > _LONGEST_MARK or re.search(r"\d", mark) or mark in ("l", "lose", "loss") for mark in marks):
        return {}
    counts = _marked(sheet, columns).sum(axis=1)
    return columns if np.sum(counts == 1) > np.sum(counts > 1) else {}


def _marked(sheet: Sheet, columns: dict[Bet, int]) -> np.ndarray:
    is_mark = (~pl.col(*map(str, columns.values())).str.to_lowercase().is_in(_NO_MARK)).fill_null(False)
    return sheet.cells.select(is_mark).to_numpy()


def winners_by_marks(sheet: Sheet, columns: dict[Bet, int], labels: Labels) -> np.ndarray:
    """Return each row's winner, or 0 if it has no mark. With no column for ties, a T under either side is one."""
    marked = _marked(sheet, columns)
    texts = {text for at in columns.values() for text in sheet.column(at).drop_nulls().unique()}
    ties = [text for text in texts if labels.winner(text) is Bet.TIE and Bet.TIE not in columns]
    says_tie = sheet.cells.select(pl.col(*map(str, columns.values())).is_in(ties).fill_null(False)).to_numpy()
    if np.array_equal(says_tie, marked):  # then T is the only mark, as for `true`
        says_tie = np.zeros_like(marked)
    marked = marked & ~says_tie
    is_tie = says_tie.any(axis=1)
    doubled = np.flatnonzero(marked.sum(axis=1) + is_tie > 1)
    if len(doubled):
        raise DataError("more than one side is marked.", "Mark only the winner.", place=sheet.place(doubled[0]))
    return np.where(is_tie, int(Bet.TIE), marked @ np.array(list(columns), np.int64))


def total_columns(sheet: Sheet, labels: Labels) -> list[int]:
    """Return the columns of Player's and Banker's totals, or none. Beside one for Tie, they count hands instead."""

    def holds_totals(at: int) -> bool:
        sample = sheet.sample(at)
        return 2 * sum(bool(re.match(_TOTAL, text)) for text in sample) > len(sample)

    has_tie = any(labels.winner(name) is Bet.TIE for name in sheet.names)
    found = []
    for side in ("player", "banker"):
        named = sheet.with_role(f"{side}_total")
        plain = [] if has_tie else [at for at in sheet.with_role(side) if labels.winner(sheet.names[at])]
        found.append(list(filter(holds_totals, named or plain)))
    return [at for columns in found for at in columns] if all(len(columns) == 1 for columns in found) else []


def against_the_totals(sheet: Sheet, winners: np.ndarray) -> list[str]:
    """Return a fault for each row whose winner is not the side with the higher total."""
    with suppress(DataError):  # then they are not totals
        if columns := total_columns(sheet, sheet.options.labels):
            by_totals = winners_by_totals(sheet, columns)
            rows = np.flatnonzero((by_totals != winners) & (by_totals * winners != 0)).tolist()
            return [f"{sheet.place(row)}: the winner is {Bet(winners[row])}, but not by the totals" for row in rows]
    return []


def winners_by_totals(sheet: Sheet, columns: list[int]) -> np.ndarray:
    """Return each row's winner, or 0 if it lacks a total."""
    totals = []
    for at in columns:
        texts = sheet.column(at)
        total = texts.str.extract(_TOTAL).cast(pl.Int8, strict=False)
        wrong = (total.is_null() & texts.is_not_null()).arg_true()
        if len(wrong):
            problem = f"{quote(texts[wrong[0]])} in {sheet.title(at)} is not a total."
            raise DataError(problem, "A total is 0 to 9.", place=sheet.place(wrong[0]))
        totals.append(total.fill_null(-1).to_numpy())
    player, banker = totals
    lacks_one = (player < 0) | (banker < 0)
    return np.select([lacks_one, player > banker, player < banker], [0, Bet.PLAYER, Bet.BANKER], Bet.TIE)
