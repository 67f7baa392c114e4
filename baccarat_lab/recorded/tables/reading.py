"""Turn a sheet's rows into hands."""

from __future__ import annotations

from dataclasses import replace
from itertools import compress, pairwise

import numpy as np
import polars as pl

from ...game import coup
from ..doubt import Doubt
from ..hands import Hands, NoHands, Stamp, hands_in, listed
from ..labels import Labels
from ..limits import LONGEST_SHOE, SHORTEST_SHOE
from ..lines import totals_note
from ..repeats import SHORTEST_STRETCH
from .cards import with_cards
from .columns import Columns, described
from .lookalikes import EACH_A_HAND, check_rows_are_hands
from .numbering import numberings_of
from .order import Clues, order_of
from .repeated_rows import repeated_rows
from .scores import against_the_totals, winners_by_marks, winners_by_totals
from .sheet import Sheet, distinct
from .shoes import ask_about_tables, divided_further, named_shoes, same_shoe_doubt, with_reused_names_split
from .times import times_of
from .totals import closing_rows
from .wagers import wagers_of


def hand_a_row(sheet: Sheet, columns: Columns, blocks: bool = False) -> Hands:
    """Read a table that has a hand in each row. With `blocks`, empty rows divide the shoes."""
    is_hand = _hand_rows(sheet, columns)
    if blocks:
        is_hand &= ~sheet.blank_rows()
        columns = replace(columns, shoe=[sheet.cells.width, *columns.shoe])
        sheet = sheet.with_column("shoe (by empty rows)", pl.Series(blocks_of(sheet)))
    sheet = sheet.only(is_hand)
    coups, is_half_typed, faults = _coups(sheet, columns, sheet.options.labels)
    kept = coup.winners_of(coups) != 0
    if not kept.any():
        problem = f"{sheet.source} has no row with a winner or cards."
        raise NoHands(problem, "Add a row for each hand.", about=sheet.source)
    _note_skipped(sheet, ~kept & ~is_half_typed, "with neither a winner nor cards")
    _note_skipped(sheet, is_half_typed, "with no winner, and cards that do not make a hand")
    names, shoes = named_shoes(sheet, columns.shoe)
    taken = [*columns.result_columns, *columns.banker, *columns.shoe]
    clues, coups = _clues(sheet.only(kept), taken, names, shoes[kept]), coups[kept]
    if (again := repeated_rows(clues)).any():
        _note_skipped(clues.sheet, again, "that repeat earlier hands")
        clues, coups = _clues(clues.sheet.only(~again), taken, names, clues.shoes[~again]), coups[~again]
    sheet = clues.sheet
    check_rows_are_hands(sheet, coup.winners_of(coups), taken)
    clues.names, clues.shoes = with_reused_names_split(clues.names, clues.shoes)
    ask_about_tables(clues)
    order = divided_further(clues, order_of(clues), columns.shoe, columns.at_pauses)
    wagers = wagers_of(sheet, taken)
    is_marked = bool(columns.shoe or order.shoes[-1])
    how = [f"a hand a {'record' if sheet.grid.unit != 'row' else 'row'}", *sheet.how, *described(sheet, columns)]
    how += ["a new shoe wherever its count starts again"] if order.shoes[-1] > clues.shoes.max() else []
    how += [] if is_marked else ["no shoe column, so one shoe"]
    wagers = None if wagers is None else wagers[order.rows]
    ends = [_stamps(clues, coups, rows) for rows in (order.rows[:SHORTEST_STRETCH], order.rows[-SHORTEST_STRETCH:])]
    return Hands(coups[order.rows], np.bincount(order.shoes), how, sheet.notes, faults, wagers, is_marked, *ends)


def _stamps(clues: Clues, coups: np.ndarray, rows: np.ndarray) -> list[Stamp]:
    numbers = next((one.numbers[rows] for one in clues.numberings if one.is_named), 0 * rows)
    shoes = [clues.names[at] if clues.names else "" for at in clues.shoes[rows]]
    cells, named = clues.sheet.cells[rows].rows(), [] if numbers.any() else clues.sheet.with_role("hand", "serial")
    wanted = clues.times.columns if clues.times else [], named
    times, ids = ([" ".join(row[at] or "" for at in columns) for row in cells] for columns in wanted)
    return list(map(Stamp, coups[rows].tolist(), shoes, numbers.tolist(), times, ids))


def _clues(sheet: Sheet, taken: list[int], names: list[str], shoes: np.ndarray) -> Clues:
    """Gather the clues of some rows, leaving out the name of any shoe that has none of them."""
    is_used = np.bincount(shoes) > 0
    shoes = (np.cumsum(is_used, dtype=np.int32) - 1)[shoes]
    return Clues(sheet, taken, [*compress(names, is_used)], shoes, numberings_of(sheet, taken), times_of(sheet))


def blocks_of(sheet: Sheet) -> np.ndarray:
    """Return a number for each row, which rises after every empty row."""
    return np.cumsum((np.diff(sheet.numbers, prepend=0) > 1) | sheet.blank_rows())


def shoe_a_row(sheet: Sheet, columns: Columns) -> Hands:
    """Read a table whose winner's column holds runs, such as `BPBBT`. Rows with one shoe's name are joined."""
    assert columns.winner is not None
    sheet, labels = sheet.only(_hand_rows(sheet, columns)), sheet.options.labels
    runs = [labels.run_at(text or "", sheet.place(row)) for row, text in enumerate(sheet.column(columns.winner))]
    _note_skipped(sheet, sheet.column(columns.winner).is_null().to_numpy(), "without winners")
    names, named = named_shoes(sheet, columns.shoe)
    each = [names[at] for at in named] if names else []
    clues = Clues(sheet, [columns.winner, *columns.shoe], each, np.arange(len(runs)), [], times_of(sheet))
    begun = sum(len(run) for run, later in pairwise(runs) if later.startswith(run))
    are_snapshots = begun >= max(SHORTEST_SHOE, sum(map(len, runs)) / 4)
    shoes: list[bytes] = []
    latest: dict[int, int] = {}  # the last shoe of each name
    for row in order_of(clues).rows.tolist():
        at = latest.get(named[row]) if names else None
        if at is not None and runs[row].startswith(shoes[at]) and (are_snapshots or len(shoes[at]) >= SHORTEST_SHOE):
            shoes[at] = runs[row]
        elif at is not None and len(shoes[at]) + len(runs[row]) <= LONGEST_SHOE:
            if at < len(shoes) - 1 and not sheet.options.shoe_column:
                raise same_shoe_doubt(sheet, columns.shoe, row)
            shoes[at] += runs[row]
        else:
            latest[named[row]] = len(shoes)
            shoes.append(runs[row])
    how = [f"a shoe a {sheet.grid.unit}", *sheet.how, *described(sheet, columns)]
    return hands_in(sheet.source, shoes, how, sheet.notes)


def _note_skipped(sheet: Sheet, rows: np.ndarray, reason: str) -> None:
    if rows.any():
        skipped = f"skipped {rows.sum():,} {sheet.grid.unit}(s) {reason}"
        sheet.notes.append(f"{sheet.source}: {skipped}: {listed(sheet.numbers[rows])}")


def _hand_rows(sheet: Sheet, columns: Columns) -> np.ndarray:
    """Return a mask of the hands, without repeated headers of files pasted together, or closing counts of winners."""
    if columns.doubt:
        raise columns.doubt
    used = [*columns.shoe, *columns.result_columns]
    repeats = np.logical_and.reduce([sheet.column(at).eq_missing(sheet.names[at]).to_numpy() for at in used])
    kept = np.ones(sheet.cells.height, bool)
    if repeats.any() and not repeats.all() and not sheet.grid.records:
        kept = ~repeats
        sheet.how.append("repeated header rows left out")
    closing, is_sure = (0, True) if columns.winner is None else closing_rows(sheet, columns.winner)
    if closing and is_sure:
        kept[-closing:] = False
        sheet.notes.append(totals_note(sheet.grid, sheet.numbers[-closing:].tolist()))
    elif closing and not sheet.options.layout:
        question = f"the last {closing} rows may be totals. Are they hands?"
        raise Doubt(question, [EACH_A_HAND], "If not, remove them.", place=sheet.place(-closing))
    return kept


def _coups(sheet: Sheet, columns: Columns, labels: Labels) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Return the coups, a mask of the half-typed rows, and the faults. A row that settles nothing has no winner."""
    if columns.winner is not None:
        found, places = distinct(sheet.column(columns.winner))
        winners = np.take([labels.meet(text, sheet.place(row)) if text else 0 for text, row in found], places)
    elif columns.marks:
        winners = winners_by_marks(sheet, columns.marks, labels)
    elif columns.totals:
        winners = winners_by_totals(sheet, columns.totals)
    else:
        winners = np.zeros(sheet.cells.height, np.int64)
    if columns.player:
        return with_cards(sheet, winners, columns.player, columns.banker)
    faults = [] if columns.totals else against_the_totals(sheet, winners)
    return coup.all_without_cards(winners.astype(np.int16)), np.zeros(len(winners), bool), faults
