"""Turn a sheet's rows into hands."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np
import polars as pl

from ...game import coup
from ..hands import Hands, NoHands, hands_in, listed
from ..labels import Labels, UnknownLabel
from ..limits import LONGEST_SHOE
from ..lines import MOST_CLOSING_ROWS, totals_note
from .cards import with_cards
from .columns import Columns, described
from .doubts import note_possible_streaks
from .order import note_kept, order_of
from .scores import winners_by_marks, winners_by_totals
from .sheet import Sheet, distinct
from .shoes import (
    OWN_NAMES,
    note_joined_shoes,
    note_lone_hand,
    note_other_shoes,
    shoe_names,
    unnamed_shoe,
    with_reused_names_split,
)
from .times import note_unread_times, times_of
from .totals import counts_of_sides


def hand_a_row(sheet: Sheet, columns: Columns, labels: Labels, blocks: bool = False) -> Hands:
    """Read a table that has a hand in each row. With `blocks`, empty rows divide the shoes."""
    block = blocks_of(sheet)
    is_hand = _hand_rows(sheet, columns, labels)
    if blocks:
        is_hand &= ~sheet.blank_rows()
    sheet = sheet.only(is_hand)
    if not sheet.cells.height:
        raise NoHands(f"{sheet.source} holds no hands.", "Add a row for each hand.", about=sheet.source)
    if not (columns.shoe or blocks):
        columns = replace(columns, shoe=unnamed_shoe(sheet))
    names = shoe_names(sheet, columns.shoe)
    if blocks:
        own = pl.Series(block[is_hand]).cast(pl.String)
        names = own if names is None else own + "\x00" + names
    coups, is_half_typed, faults = _coups(sheet, columns, labels)
    kept = coup.winners_of(coups) != 0
    if not kept.any():
        problem = f"{sheet.source} has no row with a winner or cards."
        raise NoHands(problem, "Add a row for each hand.", about=sheet.source)
    _note_skipped(sheet, ~kept & ~is_half_typed, "with neither a winner nor cards")
    _note_skipped(sheet, is_half_typed, "with no winner, and cards that do not make a hand")
    sheet = sheet.only(kept)
    taken = [*columns.result_columns, *columns.banker, *columns.shoe]
    names = None if names is None else with_reused_names_split(sheet, names.filter(kept))
    times = times_of(sheet)
    order = order_of(sheet, names, taken, times)
    note_possible_streaks(sheet, coup.winners_of(coups[kept]), taken)
    if columns.shoe:
        note_joined_shoes(sheet, order, times)
        note_lone_hand(sheet, order)
    elif not blocks:
        note_other_shoes(sheet, order)
    how = [f"a hand a {'record' if sheet.grid.unit != 'row' else 'row'}", *sheet.how, *described(sheet, columns)]
    how += ["no shoe column, so one shoe"] if names is None and not order.shoes[-1] else []
    return Hands(coups[kept][order.rows], np.bincount(order.shoes), how, sheet.notes, faults)


def blocks_of(sheet: Sheet) -> np.ndarray:
    """Return a number for each row, which rises after every empty row."""
    return np.cumsum((np.diff(sheet.numbers, prepend=0) > 1) | sheet.blank_rows())


def shoe_a_row(sheet: Sheet, columns: Columns, labels: Labels) -> Hands:
    """Read a table whose winner's column holds runs, such as `BPBBT`. Rows with one shoe's name are joined."""
    assert columns.winner is not None
    sheet = sheet.only(_hand_rows(sheet, columns, labels))
    names = shoe_names(sheet, columns.shoe)
    shoes: dict[object, bytearray] = {}
    texts = sheet.column(columns.winner)
    rows: dict[object, list[int]] = {}
    for row, (name, text) in enumerate(zip(range(len(texts)) if names is None else names, texts, strict=True)):
        try:
            shoes.setdefault(name, bytearray()).extend(labels.run([text or ""]))
        except UnknownLabel as unknown:
            raise labels.unknown(unknown.text, sheet.place(row)) from None
        rows.setdefault(name, []).append(row)
    _note_joined_rows(sheet, shoes, rows)
    is_reversed = _is_newest_first(sheet, [own[0] for own in rows.values()], [columns.winner, *columns.shoe])
    _note_skipped(sheet, texts.is_null().to_numpy(), "without winners")
    hands = hands_in(sheet.source, reversed(shoes.values()) if is_reversed else shoes.values())
    hands.how = [f"a shoe a {sheet.grid.unit}", *sheet.how, *described(sheet, columns)]
    hands.notes = sheet.notes
    return hands


def _note_joined_rows(sheet: Sheet, shoes: dict[object, bytearray], rows: dict[object, list[int]]) -> None:
    for name, own in rows.items():
        if len(own) > 1 and (len(shoes[name]) > LONGEST_SHOE or own[-1] - own[0] >= len(own)):
            problem = f"a shoe's name comes again, and its rows are joined into {len(shoes[name]):,} hands."
            sheet.notes.append(f"{sheet.place(own[1])}: {problem} {OWN_NAMES}")
            return


def _is_newest_first(sheet: Sheet, firsts: list[int], taken: list[int]) -> bool:
    """Return whether the newest shoe is first, by the time on each shoe's first row, and add notes on the order."""
    times = times_of(sheet)
    steps = [np.diff(seconds[firsts]) for seconds in times.readings] if times else []
    falls = bool(steps) and all((one < 0).any() for one in steps)
    is_reversed = bool(times and times.has_dates and falls) and any((one <= 0).all() for one in steps)
    if times and is_reversed:
        problem = f"the newest shoe is first, so the shoes are put in the order of {sheet.titles(times.columns)}."
        sheet.notes.append(f"{sheet.source}: {problem}")
    elif times and falls:
        note_kept(sheet, f"the shoes are not in the order of {sheet.titles(times.columns)}")
    note_unread_times(sheet, times, taken, is_reversed)
    return is_reversed


def _note_skipped(sheet: Sheet, rows: np.ndarray, reason: str) -> None:
    if rows.any():
        skipped = f"skipped {rows.sum():,} {sheet.grid.unit}(s) {reason}"
        sheet.notes.append(f"{sheet.source}: {skipped}: {listed(sheet.numbers[rows])}")


def _hand_rows(sheet: Sheet, columns: Columns, labels: Labels) -> np.ndarray:
    """Return a mask of the hands, without repeated headers of files pasted together, or closing counts of winners."""
    used = [*columns.shoe, *columns.result_columns]
    repeats = np.logical_and.reduce([sheet.column(at).eq_missing(sheet.names[at]).to_numpy() for at in used])
    kept = np.ones(sheet.cells.height, bool)
    if repeats.any() and not repeats.all() and not sheet.grid.records:
        kept = ~repeats
        sheet.how.append("repeated header rows left out")
    if columns.winner is not None and (closing := closing_rows(sheet, columns.winner, labels)):
        kept[-closing:] = False
        sheet.notes.append(totals_note(sheet.grid, sheet.numbers[-closing:].tolist()))
    elif columns.winner is not None and (doubted := counts_of_sides(sheet, columns.winner, labels)[0]):
        problem = f"the last {doubted} rows are read as hands, but may be totals."
        sheet.notes.append(f"{sheet.place(-doubted)}: {problem} If so, remove them.")
    return kept


def closing_rows(sheet: Sheet, winner: int, labels: Labels) -> int:
    """Return how many of the last rows are like `Banker, 45`, whichever of the two is in the winner's column."""
    size, is_sure = counts_of_sides(sheet, winner, labels)
    if is_sure:
        return size
    last = sheet.cells.tail(min(MOST_CLOSING_ROWS, sheet.cells.height // 2)).rows()[::-1]
    counted = 0
    for closing, cells in enumerate(last, 1):
        text = cells[winner] or ""
        others = [cell for at, cell in enumerate(cells) if cell and at != winner]
        if any(map(labels.winner, labels.split(text[:100])[:1])) and not re.search(r"[:=]\s*\d", text):
            break
        is_named = any(labels.winner(cell.rstrip(":")) for cell in others[:1]) or re.search(r"[:=]\s*\d", text)
        if is_named and re.search(r"\d", text):
            counted = closing
        elif text and not re.search(r"\d", text) and not counted:
            break
    return counted


def _coups(sheet: Sheet, columns: Columns, labels: Labels) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Return the coups, a mask of the half-typed rows, and the faults. A row that settles nothing has no winner."""
    if columns.winner is not None:
        winners = _winners(sheet, columns.winner, labels)
    elif columns.marks:
        winners = winners_by_marks(sheet, columns.marks, labels)
    elif columns.totals:
        winners = winners_by_totals(sheet, columns.totals)
    else:
        winners = np.zeros(sheet.cells.height, np.int64)
    if columns.player:
        return with_cards(sheet, winners, columns.player, columns.banker)
    return coup.all_without_cards(winners.astype(np.int16)), np.zeros(len(winners), bool), []


def _winners(sheet: Sheet, at: int, labels: Labels) -> np.ndarray:
    found, places = distinct(sheet.column(at))
    winners = []
    for text, row in found:
        try:
            winners.append(labels.meet(text) if text else 0)
        except UnknownLabel:
            raise labels.unknown(text, sheet.place(row)) from None
    return np.take(np.array(winners, np.int64), places)
