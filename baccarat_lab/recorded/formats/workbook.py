"""Read the worksheets of an xlsx file as rows of cells."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ...errors import DataError
from ..grid import Book, Grid, cells_of

MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MOST_UNPACKED = 500 * 2**20
MOST_SPANNED = 50_000_000  # cells, from A1 to a sheet's last filled row and column
_COLUMN_OF_FILLED = re.compile(rb'c r="([A-Z]{1,3})\d+"[^>/]*>')
_ROW_OF_FILLED = re.compile(rb'(?s:.*)c r="[A-Z]{1,3}(\d{1,9})"[^>/]*>')


def book_of(source: str, data: bytes) -> Book:
    import fastexcel  # only workbooks need it

    with _refusing_damage(source):
        _check_unpacked(source, data)
        book = fastexcel.read_excel(data)
        names = book.sheet_names
        shown = {name: book.load_sheet(name, header_row=None, n_rows=0).visible for name in names}

    def load(name: str) -> Grid:
        with _refusing_damage(source):
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            left = min((column.absolute_index for column in sheet.available_columns()), default=0)
            frame = sheet.to_polars()
        place = f"{source}, sheet {name}" if len(names) > 1 else source
        return Grid(place, lambda: enumerate(cells_of(frame), 1), left=left)

    hidden = {name: "hidden" for name in names if shown[name] != "visible"}
    return Book(source, "sheet", names, load, hidden)


@contextmanager
def _refusing_damage(source: str) -> Iterator[None]:
    from fastexcel import FastExcelError

    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, FastExcelError):
        problem = f"{source} is not an xlsx workbook, or is damaged or locked by a password."
        raise DataError(problem, "Save it again as .xlsx or .csv.", about=source) from None


def _check_unpacked(source: str, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            problem = f"{source} unpacks to more than the limit of {MOST_UNPACKED // 2**20} MB."
            raise DataError(problem, "Save it as CSV, or split it.", about=source)
        for part in archive.infolist():
            if "worksheets/" in part.filename and part.filename.endswith(".xml"):
                _check_span(source, archive.read(part))


def _check_span(source: str, xml: bytes) -> None:
    """Refuse a stray cell far away, which would take all memory, since the library holds a sheet as a rectangle."""
    last_row = _ROW_OF_FILLED.match(xml)
    if last_row is None:
        return
    column = max({found[1] for found in _COLUMN_OF_FILLED.finditer(xml)}, key=lambda name: (len(name), name))
    columns = sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(column)))
    if int(last_row[1]) * columns > MOST_SPANNED:
        reach = f"reaches row {int(last_row[1]):,} and column {column.decode()}"
        problem = f"{source} has a sheet that {reach}, over the limit of {MOST_SPANNED:,} cells."
        raise DataError(problem, "Clear any stray cell there, or save the hands as CSV.", about=source)
