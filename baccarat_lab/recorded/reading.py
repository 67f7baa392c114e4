"""Read a file of recorded shoes, or a folder of them. Each file becomes grids, and a layout reads each grid."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import DataError, quote, suggest
from ..game.names import plain_name
from ..system.collector import no_collection
from ..system.frames import FRAME, is_frame
from .books import read_book
from .data import RecordedData
from .doubt import Parts, read_or_ask
from .formats import frames
from .formats.files import SUFFIXES, files_in, opened
from .grid import Book
from .hands import WAGER, NoHands
from .labels import Labels
from .layouts.choice import LAYOUTS, read_grid
from .limits import LONGEST_SHOE, check_hands
from .options import ORDERS, Options
from .repeats import without_repeats
from .tables.times import in_order_of_time

_ABOUT = re.compile(r"read.?me|licen[cs]e|notes?\b", re.IGNORECASE)


def read_recorded(
    path: str | Any,
    column: str | None = None,
    codes: Mapping[object, object] | Mapping[str, str] | None = None,
    layout: str | None = None,
    shoe_column: str | None = None,
    table: str | None = None,
    order: str | None = None,
    encoding: str | None = None,
) -> RecordedData:
    """Read a file of recorded shoes, or a folder of them in natural order.

    The format and the layout are worked out from the contents, so most files need only `path`.

    Args:
        path: A text, CSV, xlsx, JSON, SQLite or Parquet file, a folder of them, or a polars or pandas frame.
        column: The name or number of the column that holds the winners, or their key in JSON.
        codes: What the file's own labels mean, such as `{0: "player", 1: "banker", 2: "tie"}`.
        layout: How the hands are set out: "hand_rows", "shoe_rows", "shoe_columns", "shoe_blocks", "bead_plate",
            "big_road" or "run_lengths".
        shoe_column: The name or number of the column that says which shoe a hand belongs to, or "none".
        table: The sheet of a workbook, or the table of a SQLite database, to read alone.
        order: Which way the file runs: "oldest_first" or "newest_first". "by_time" sorts it by its times.
        encoding: How its text is encoded, such as "cp1252" or "gb18030".

    Returns:
        The shoes. Their `table` has a row for each hand, `checks` has the audit, and `notes` what was left out.

    Raises:
        DataError: If a file cannot be read, holds no hands, or could be meant in several ways. In the last
            case its `readings` have the `key` and the `value` of the argument that chooses each.

    Example:
        >>> from pathlib import Path
        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     file = Path(folder, "shoes.txt")
        ...     _ = file.write_text("BPBBTPPB")
        ...     data = read_recorded(file)
        >>> data.shoes, data.hands
        (1, 8)
    """
    given = {str(code): str(meaning) for code, meaning in (codes or {}).items()}
    typed = {"column": column, "shoe_column": shoe_column, "table": table, "encoding": encoding}
    said = {key: str(value) if value else None for key, value in typed.items()}
    said |= {"layout": _one_of(LAYOUTS, "layout", layout), "order": _one_of(ORDERS, "order", order)}
    options = Options(Labels(given), **said)
    notes: list[str] = []
    if is_frame(path):
        parts, path = read_or_ask(partial(read_grid, frames.grid_of(FRAME, path)), options), FRAME
    else:
        parts = _read_files(Path(path), options, notes)
    found = [*parts.values()] if options.order == "oldest_first" else in_order_of_time([*parts.values()])
    notes += [note for part in found for note in part.notes]
    coups = np.concatenate([part.coups for part in found])
    lengths = np.concatenate([part.lengths for part in found])
    kept, lengths = without_repeats(coups, lengths, found)
    wagers = None
    if any(part.wagers is not None for part in found):
        each = [np.zeros(len(part.coups), WAGER) if part.wagers is None else part.wagers for part in found]
        wagers = np.concatenate(each)[kept]
    if not kept.all():
        coups = coups[kept]
        notes.append(f"{path}: {np.sum(~kept):,} hands repeat others beyond chance, and are counted once.")
    if lengths.max() > LONGEST_SHOE:
        notes.append(f"{path}: nothing divides {lengths.max():,} hands into shoes, so they are played as one shoe.")
    return RecordedData(
        Path(path),
        coups.astype(np.int64, copy=False),
        lengths,
        labels=options.labels.met,
        how={source: part.how for source, part in parts.items()},
        notes=notes,
        faults=[fault for part in found for fault in part.faults],
        options={"codes": given, **said},
        wagers=wagers,
        is_marked=all(part.is_marked for part in found),
    )


def _one_of(names: Collection[str], key: str, typed: str | None) -> str | None:
    name = next((name for name in names if plain_name(name) == plain_name(str(typed))), None)
    if typed and name is None:
        raise DataError(f"There is no {key} {quote(typed)}.", suggest(typed, names))
    return name


def _read_files(path: Path, options: Options, notes: list[str]) -> Parts:
    parts: Parts = {}
    hands = 0
    for file in files_in(path, notes):
        try:
            with no_collection():
                own = read_or_ask(partial(_read_file, file, file == path), options)
        except NoHands:
            if file == path or not _ABOUT.match(file.name):
                raise
            notes.append(f"{file} holds no hands, and is left out.")
            continue
        parts |= own
        hands += sum(len(part.coups) for part in own.values())
        check_hands(path, hands)
    if not parts:
        fix = f"Expected {', '.join(filter(None, SUFFIXES))}."
        raise DataError(f"{path} holds no files of shoes.", fix, about=path)
    return parts


def _read_file(file: Path, is_alone: bool, options: Options) -> Parts:
    with opened(file, options) as content:
        if isinstance(content, Book):
            return read_book(content, options)
        if options.table and is_alone:
            raise DataError(f"{file} has no sheets or tables to choose from.", "Leave out --table.", about=file)
        return read_grid(content, options)
