"""Find which files a path names, and open each in its format."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from natsort import natsorted

from ...errors import DataError
from ...system.textfiles import UTF_8, read_bytes, unfenced
from .. import limits
from ..grid import Grid
from ..options import Options
from . import database, delimited, json_text, parquet, workbook
from .book import Book
from .text import text_of

_JSON = (".json", ".jsonl", ".ndjson")
_WORKBOOKS = (".xlsx", ".xlsm")
_DATABASES = (".db", ".sqlite", ".sqlite3", ".db3")
_PARQUET = (".parquet", ".pq")
SUFFIXES = (".txt", ".csv", ".tsv", ".tab", ".dat", ".log", *_WORKBOOKS, *_JSON, *_DATABASES, *_PARQUET, "")
_FORMATS = "text, CSV, xlsx, JSON, SQLite or Parquet"


def files_in(path: Path, notes: list[str]) -> list[Path]:
    """Return the path itself if it is a file, or else the folder's files in natural order."""
    if not os.path.isdir(path):
        return [path]
    found = []
    for file in natsorted(path.rglob("*"), key=lambda file: (str(file.with_suffix("")).casefold(), file.name)):
        hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(path).parts)
        if hidden or not file.is_file() or file.name.lower() in ("thumbs.db", "desktop.ini"):
            continue
        if file.suffix.lower() in SUFFIXES:
            found.append(file)
        else:
            notes.append(f"{file} is not a {_FORMATS} file, and is left out.")
    return found


@contextmanager
def opened(file: Path, options: Options) -> Iterator[Grid | Book]:
    data = read_bytes(file, limits.MOST_BYTES, DataError)
    source = str(file)
    suffix = file.suffix.lower()
    if data.startswith(database.MAGIC):
        del data
        with database.opened(file) as book:
            yield book
    elif data.startswith(workbook.MAGIC) or suffix in _WORKBOOKS:
        yield workbook.book_of(source, data)
    elif (data.startswith(parquet.MAGIC) and data.endswith(parquet.MAGIC)) or suffix in _PARQUET:
        yield replace(parquet.grid_of(source, data), column=options.column)
    else:
        grid = _grid_of_text(source, data, suffix in _JSON, options)
        del data
        yield grid


def _grid_of_text(source: str, data: bytes, is_json: bool, options: Options) -> Grid:
    decoded = text_of(data, options.labels)
    if decoded is None:
        raise DataError(f"{source} is not a text file.", f"Save the shoes as {_FORMATS}.", about=source)
    text = unfenced(decoded.text)
    if (is_json and text and not text.isspace()) or json_text.OPENING.match(text):
        grid = json_text.grid_of(source, text, options)
    else:
        grid = replace(delimited.grid_of(source, text, options.labels), column=options.column)
    if decoded.encoding != UTF_8:
        grid.how.append(f"text in {decoded.encoding.replace('_', '-')}")
    return grid
