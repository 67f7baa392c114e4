"""Find which sheets of a workbook, or which table of a database, hold the hands."""

from __future__ import annotations

from functools import partial

from ..errors import DataError, quote, suggest
from .doubt import Doubt, Reading, read_or_ask
from .grid import Book, Grid
from .hands import Hands, NoHands
from .labels import WINNERS_ALONE
from .layouts.choice import read_grid
from .names import hints_at_bets, role_of
from .options import Options, advice
from .outline import holds_hands
from .tables.times import are_falling

_MOST_ROWS_OF_COUNTS = 12


def read_book(book: Book, options: Options) -> dict[str, Hands]:
    """Read every visible sheet of a workbook, or the one table of a database, and return the hands by source."""
    if options.table:
        return read_grid(book.load(_asked_for(book, options.table)), options)
    found: dict[str, tuple[str, Hands]] = {}
    left_out: dict[str, DataError] = {}
    faults: list[DataError] = []
    shows_winners = False
    for name in book.names:
        if name in book.hidden or not (grid := book.load(name)).head:
            continue
        if len(book.names) > 1 and _is_a_list_of_the_sides(grid, options):
            left_out[grid.source] = NoHands(f"{grid.source} only lists or counts the sides.", about=grid.source)
            continue
        shows_winners |= any(holds_hands(cells, options.labels) for _, cells in grid.head)
        try:
            found[name] = grid.source, read_or_ask(partial(read_grid, grid), options)[grid.source]
        except NoHands as fault:
            left_out[grid.source] = fault
        except DataError as fault:
            faults.append(fault)
    kept = [*found]
    if faults or not kept:
        raise _refusal(book, [*faults, *left_out.values()], kept or ([] if shows_winners else list(book.hidden)))
    if len(kept) > 1 and book.kind == "table":
        raise Doubt(f"{len(kept):,} tables hold hands. Which is the record?", _each(book, kept), place=book.source)
    if not options.column and (picks := next(filter(hints_at_bets, kept), None)):
        question = f"by its name, {book.kind} {picks} may hold bets or predictions. Which holds the winners?"
        otherwise = f"To read all the others, hide {picks}." if len(kept) > 1 else f"If none does: {WINNERS_ALONE}"
        raise Doubt(question, _each(book, sorted(kept, key=hints_at_bets)), otherwise, place=book.source)
    notes = found[kept[0]][1].notes
    notes += [f"{source} holds no hands, and is left out." for source in left_out]
    for name, reason in book.hidden.items():
        fix = f"To read it alone, use {advice('table', name)}."
        notes.append(f"{book.source}, {book.kind} {name} is {reason}, and is left out. {fix}")
    if are_falling(kept) and not kept[0].startswith("Sheet") and options.order != "oldest_first":
        kept.reverse()  # a spreadsheet's own names, such as Sheet2, say nothing of the order
    return dict(found[name] for name in kept)


def _each(book: Book, names: list[str]) -> list[Reading]:
    return [Reading("table", name, f"only the {book.kind} {name}") for name in names]


def _asked_for(book: Book, asked: str) -> str:
    alike = [name for name in book.names if name.strip().casefold() == asked.strip().casefold()]
    if asked in book.names or len(alike) == 1:
        return asked if asked in book.names else alike[0]
    raise DataError(f"{book.source} has no {book.kind} {quote(asked)}.", suggest(asked, book.names), about=book.source)


def _is_a_list_of_the_sides(grid: Grid, options: Options) -> bool:
    """Return whether a small grid has each side once, as a drop-down list or a table of counts does."""
    words = (word for _, cells in grid.head for cell in cells for word in options.labels.split(cell[:100].rstrip(": ")))
    sides = [*filter(None, map(options.labels.winner, words))] if len(grid.head) <= _MOST_ROWS_OF_COUNTS else []
    return len(sides) == len(set(sides)) > 1 and not any(role_of(name) in ("hand", "shoe") for name in grid.head[0][1])


def _refusal(book: Book, faults: list[DataError], others: list[str]) -> DataError:
    fault = faults[0] if faults else NoHands(f"{book.source} is empty.", "Add a row for each hand.", about=book.source)
    if not others or isinstance(fault, Doubt):
        return fault
    question = f"{fault.statement} Are the hands in another {book.kind}?"
    return Doubt(question, _each(book, others), f"If not: {fault.fix}")
