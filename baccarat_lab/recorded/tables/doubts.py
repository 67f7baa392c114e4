"""Warn of a column that is read as one winner in each row, but may hold bets or streaks."""

from __future__ import annotations

import re

import numpy as np
import polars as pl

from ..limits import SHORTEST_SHOE
from ..names import bare, hints_at_bets
from ..options import advice
from .sheet import Sheet

_MONEY = re.compile("(?:bet)?(?:stake|amount|size)|bet|wager|units|profit|payout|pn?l|net")
_VERDICT = re.compile("(?:is|was|did|i)?(?:correct|right|wrong|hit|miss|success|won|win|lost|ok|match(?:ed)?)(?:yn)?")
_STREAK = re.compile("streak|length|run|count|repeat|times|inarow")
_MOST_REPEATS = 0.1  # the share of streaks with the side of the one before, as where a shoe ends; of hands, about 0.4
_SEARCHED = 20  # columns


def note_possible_bets(sheet: Sheet, winner: int) -> None:
    """Add a note if a column that is not named as the winner looks as if it holds bets."""
    beside = [at for at, name in enumerate(sheet.names) if at != winner and _VERDICT.fullmatch(bare(name))]
    if bare(sheet.names[winner]) == "side":
        beside += [at for at, name in enumerate(sheet.names) if _MONEY.fullmatch(bare(name))]
    if beside or hints_at_bets(sheet.names[winner]):
        reason = f"beside {sheet.title(beside[0])}" if beside else "by its name"
        problem = f"{sheet.title(winner)} is read as the winners, but {reason} it may hold bets."
        fix = f"If it holds the winners, say so with {advice('column', sheet.option_for(winner))}."
        sheet.notes.append(f"{sheet.source}: {problem} {fix}")


def note_possible_streaks(sheet: Sheet, winners: np.ndarray, taken: list[int]) -> None:
    """Add a note if the side changes on nearly every row, and some column could hold the lengths of streaks."""
    if len(winners) <= 2 or np.mean(np.diff(winners) == 0) > _MOST_REPEATS:
        return
    for at, name in enumerate(sheet.names[:_SEARCHED]):
        lengths = sheet.column(at).cast(pl.Float64, strict=False)
        if at in taken or lengths.has_nulls() or not (lengths >= 1).all() or not (lengths > 1).any():
            continue
        is_likely = not sheet.roles[at] and len(winners) >= SHORTEST_SHOE and lengths.mode().to_list() == [1]
        if is_likely or _STREAK.search(bare(name)):
            problem = f"each row is read as one hand, but may be a streak whose length is in {sheet.title(at)}."
            sheet.notes.append(f"{sheet.source}: {problem} If so, write each shoe as a line, such as B3 P1 B2.")
            return
