"""Read a Parquet file as records."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import polars as pl

from ...errors import DataError
from ..grid import Grid, Records
from ..limits import check_table

MAGIC = b"PAR1"
_STDERR = 2


def grid_of(source: str, data: bytes) -> Grid:
    try:
        with _without_backtraces():
            table = pl.scan_parquet(io.BytesIO(data))
            check_table(source, table.select(pl.len()).collect().item(), len(table.collect_schema()))
            columns = [text for column in table.collect() for text in _as_text(column)]
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        problem = f"{source} is not a Parquet file, or is damaged."
        raise DataError(problem, "Save it again, as Parquet or CSV.", about=source) from None
    records = Records.of([column.name for column in columns], columns)
    return Grid(source, records.rows, records)


@contextmanager
def _without_backtraces() -> Iterator[None]:
    """Silence standard error, to which polars writes its own backtrace before it raises on some damage."""
    with ExitStack() as undo:
        with suppress(OSError):  # standard error may be closed
            saved = os.dup(_STDERR)
            undo.callback(os.close, saved)
            undo.callback(os.dup2, saved, _STDERR)
            os.dup2(undo.enter_context(open(os.devnull, "wb")).fileno(), _STDERR)
        yield


def _as_text(column: pl.Series) -> Iterator[pl.Series]:
    """Yield a column as text. A struct gives a column for each field, and a list is joined."""
    if isinstance(column.dtype, pl.Struct):
        for inner in column.struct.unnest():
            yield from _as_text(inner.alias(f"{column.name}.{inner.name}"))
    elif isinstance(column.dtype, pl.List | pl.Array):
        if not column.dtype.inner.is_nested():
            items = column.cast(pl.List(column.dtype.inner))
            if column.dtype.inner not in (pl.Binary, pl.Duration) or (
                column.dtype.inner == pl.Binary and _is_text(items.explode())
            ):
                yield items.cast(pl.List(pl.String)).list.join(" ")
    elif column.dtype == pl.Binary and not _is_text(column):
        yield column.bin.encode("hex")  # it may be a shoe's id
    elif isinstance(column.dtype, pl.Duration):
        yield column.dt.to_string()
    else:
        yield column.cast(pl.String, strict=False)


def _is_text(binary: pl.Series) -> bool:
    try:
        binary.cast(pl.String)
    except pl.exceptions.PolarsError:
        return False
    return True
