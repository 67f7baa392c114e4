"""Find which files a path names, and open each in its format."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from natsort import natsorted

from ...errors import DataError
from ...system.textfiles import LEGACY_ENCODINGS, decode, read_bytes, unfenced
from .. import limits
from ..doubt import Doubt, Reading
from ..grid import Book, Grid
from ..names import role_of
from ..options import Options, advice
from ..outline import outline_of
from . import database, delimited, json_text, parquet, workbook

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
        yield parquet.grid_of(source, data)
    else:
        decoded = decode(data, options.encoding)
        del data
        if decoded is None:
            problem = f"{source} is not a text file, or not in {options.encoding or 'an encoding that can be told'}."
            raise DataError(problem, f"Save it as {_FORMATS}, or give its {advice('encoding')}.", about=source)
        text = unfenced(decoded.text)
        is_json = bool((suffix in _JSON and text and not text.isspace()) or json_text.OPENING.match(text))
        grid = (json_text if is_json else delimited).grid_of(source, text, options)
        if decoded.is_a_guess or options.encoding:
            grid.how.append(f"text in {decoded.encoding}")
        with _asking_the_encoding(grid, options, decoded.encoding) if decoded.is_a_guess else nullcontext():
            del decoded, text
            yield grid


@contextmanager
def _asking_the_encoding(grid: Grid, options: Options, guess: str) -> Iterator[None]:
    """Doubt the guess at a legacy encoding, if a column's name is not known under it, or reading fails."""
    names = sorted(LEGACY_ENCODINGS, key=lambda name: name != guess)
    readings = [Reading("encoding", name, f"it is {LEGACY_ENCODINGS[name]}") for name in names]
    header = outline_of(grid, options).header if grid.head else None
    if header is not None and any(not name.isascii() and not role_of(name) for name in grid.head[header][1]):
        raise Doubt("its encoding cannot be told. Which is it?", readings, place=grid.source)
    try:
        yield
    except Doubt:
        raise
    except DataError as fault:
        question = f"{fault.problem} That is if the text is {LEGACY_ENCODINGS[guess]}. Is it in another encoding?"
        otherwise = f"For any other, give its {advice('encoding')}. If not: {fault.fix}"
        raise Doubt(question, readings[1:], otherwise, place=fault.place) from None
