"""Read a file of recorded shoes, or a folder of them. Each file becomes grids, and a layout reads each grid."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ..errors import DataError
from ..system.collector import no_collection
from .books import read_book
from .data import RecordedData
from .formats.book import Book
from .formats.files import SUFFIXES, files_in, opened
from .hands import Hands, NoHands
from .labels import Labels
from .layouts.choice import layout_named, read_grid
from .limits import check_hands
from .options import Options
from .repeats import repeated_shoes

_ABOUT = re.compile(r"read.?me|licen[cs]e|notes?\b", re.IGNORECASE)


def read_recorded(
    path: str | os.PathLike[str],
    column: str | None = None,
    codes: Mapping[object, object] | Mapping[str, str] | None = None,
    layout: str | None = None,
    shoe_column: str | None = None,
    table: str | None = None,
) -> RecordedData:
    """Read a file of recorded shoes, or a folder of them in natural order.

    The format and the layout are worked out from the contents, so most files need only `path`.

    Args:
        path: A text, CSV, xlsx, JSON, SQLite or Parquet file, or a folder of them.
        column: The name or number of the column that holds the winners, or their key in JSON.
        codes: What the file's own labels mean, such as `{0: "player", 1: "banker", 2: "tie"}`.
        layout: How the hands are set out: "hand_rows", "shoe_rows", "shoe_columns", "shoe_blocks", "bead_plate",
            "big_road" or "run_lengths".
        shoe_column: The name or number of the column that says which shoe a hand belongs to.
        table: The sheet of a workbook, or the table of a SQLite database, to read alone.

    Returns:
        The shoes. Their `table` has a row for each hand, and their `notes` say what was left out or is in doubt.

    Raises:
        DataError: If a file cannot be read, holds no hands, or could be read in several ways with none the usual one.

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
    path = Path(path)
    given = {str(code): str(meaning) for code, meaning in (codes or {}).items()}
    column, layout, shoe_column, table = (str(one) if one else None for one in (column, layout, shoe_column, table))
    options = Options(Labels(given), column, layout and layout_named(layout), shoe_column, table)
    notes: list[str] = []
    parts = _read_files(path, options, notes)
    found = parts.values()
    data = RecordedData(
        path,
        column,
        given,
        coups=np.concatenate([part.coups for part in found], dtype=np.int64),
        lengths=np.concatenate([part.lengths for part in found]),
        labels=options.labels.met,
        how={source: part.how for source, part in parts.items()},
        notes=notes + [note for part in found for note in part.notes],
        faults=[fault for part in found for fault in part.faults],
        layout=options.layout,
        shoe_column=shoe_column,
        table_name=table,
    )
    data.notes += repeated_shoes(data, {source: len(part.lengths) for source, part in parts.items()})
    return data


def _read_files(path: Path, options: Options, notes: list[str]) -> dict[str, Hands]:
    parts: dict[str, Hands] = {}
    hands = 0
    for file in files_in(path, notes):
        try:
            with no_collection():
                own = _read_file(file, options, notes, is_alone=file == path)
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


def _read_file(file: Path, options: Options, notes: list[str], is_alone: bool) -> dict[str, Hands]:
    with opened(file, options) as content:
        if isinstance(content, Book):
            return read_book(content, options, notes)
        if options.table and is_alone:
            raise DataError(f"{file} has no sheets or tables to choose from.", "Leave out --table.", about=file)
        return {content.source: read_grid(content, options)}
