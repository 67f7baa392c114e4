"""Find which sheets of a workbook, or which table of a database, hold the hands."""

from __future__ import annotations

import numpy as np

from ..errors import DataError, quote, suggest
from ..game import coup
from ..game.bets import WINNERS
from .formats.book import Book
from .grid import Grid
from .hands import Hands, NoHands
from .layouts.choice import read_grid
from .names import hints_at_bets
from .options import Options, advice

_MOST_OFFERED = 8
_MOST_ROWS_OF_COUNTS = 12


def read_book(book: Book, options: Options, notes: list[str]) -> dict[str, Hands]:
    """Read every visible sheet of a workbook, or the one table of a database, and return the hands by source."""
    if options.table:
        grid = _load(book, _asked_for(book, options.table), options)
        return {grid.source: read_grid(grid, options)}
    found: dict[str, tuple[str, Hands]] = {}
    left_out: dict[str, DataError] = {}
    faults: list[DataError] = []
    for name in book.names:
        if name in book.hidden or not (grid := _load(book, name, options)).head:
            continue
        try:
            found[name] = grid.source, read_grid(grid, options)
        except DataError as fault:
            if isinstance(fault, NoHands) or _is_small_with_each_side_once(grid, options):
                left_out[grid.source] = fault
            else:
                faults.append(fault)
    counts = [name for name, (_, hands) in found.items() if _is_counts(hands)]
    counts = counts if len(counts) < len(found) else []
    kept = [name for name in found if name not in counts]
    if faults or not kept:
        raise _refusal(book, [*faults, *left_out.values()], kept)
    if len(kept) > 1 and not book.is_one_record:
        fix = f"Choose one with {advice('table', *kept[:_MOST_OFFERED])}."
        raise DataError(f"{len(kept):,} tables hold hands.", fix, place=book.source)
    notes += [f"{source} holds no hands, and is left out." for source in left_out]
    reasons = book.hidden | dict.fromkeys(counts, "a list or a count of the sides")
    for name, reason in reasons.items():
        fix = f"To read it alone, use {advice('table', name)}."
        notes.append(f"{book.source}, {book.kind} {name} is {reason}, and is left out. {fix}")
    for name in filter(hints_at_bets, [] if options.column else kept):
        problem = f"{book.kind} {name} is read as winners, but by its name it may hold bets or predictions."
        others = [other for other in kept if not hints_at_bets(other)][:_MOST_OFFERED]
        fix = f"If so, choose another with {advice('table', *others)}, or hide it."
        sure = f"If it holds winners, say so with {advice('table', name)}."
        notes.append(f"{book.source}: {problem} {fix if others else sure}")
    return dict(found[name] for name in kept)


def _load(book: Book, name: str, options: Options) -> Grid:
    grid = book.load(name)
    grid.column = options.column
    return grid


def _asked_for(book: Book, asked: str) -> str:
    alike = [name for name in book.names if name.strip().casefold() == asked.strip().casefold()]
    if asked in book.names or len(alike) == 1:
        return asked if asked in book.names else alike[0]
    raise DataError(f"{book.source} has no {book.kind} {quote(asked)}.", suggest(asked, book.names), about=book.source)


def _is_counts(hands: Hands) -> bool:
    """Return whether no side comes twice in a shoe, as in a drop-down list or a table of counts."""
    if not 2 <= hands.lengths.max() <= len(WINNERS) or coup.have_cards(hands.coups).any():
        return False
    shoes = np.repeat(np.arange(len(hands.lengths)), hands.lengths)
    return len(np.unique(shoes * (len(WINNERS) + 1) + coup.winners_of(hands.coups))) == len(shoes)


def _is_small_with_each_side_once(grid: Grid, options: Options) -> bool:
    sides = [side for _, cells in grid.head for cell in cells if (side := options.labels.winner(cell.rstrip(": ")))]
    return len(grid.head) <= _MOST_ROWS_OF_COUNTS and len(sides) == len(set(sides)) > 1


def _refusal(book: Book, faults: list[DataError], readable: list[str]) -> DataError:
    fault = faults[0] if faults else NoHands(f"{book.source} is empty.", "Add a row for each hand.", about=book.source)
    others = readable or list(book.hidden)
    if not others:
        return fault
    which = "one that can be read" if readable else f"one that is {book.hidden[others[0]]}"
    fix = f"{fault.fix} Or choose {which}, with {advice('table', *others[:_MOST_OFFERED])}."
    return type(fault)(fault.statement, fix.strip(), about=fault.place)
