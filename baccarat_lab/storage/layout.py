"""Declare the columns of one CSV file, in order. Writing, reading and checking the file all follow from them."""

from __future__ import annotations

import codecs
import dataclasses
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import polars as pl

from .columns import Column, Kind, Value
from .ownership import OutputFile

T = TypeVar("T")
Content = Path | bytes  # a file, on disk or in memory
_ROWS_AT_ONCE = 1000  # since each value is an object while it waits to be written
_ROWS_IN_CACHE = 25  # whose records stay in the processor's cache from one column to the next
_NONE_SWEPT: Mapping[str, Sequence[Value]] = {}
CLASH_PREFIX = "strategy."  # before the column of a swept parameter, where a result has its name
FORMAT_1_PREFIX = "result."  # format 1 put this before some results' columns instead


@dataclass(frozen=True)
class Layout:
    """A `Layout` lists every column that a file can have.

    Attributes:
        optional: The columns that a stored file may lack, since only some runs or formats have them.
        never_empty: The columns in which every row has a value.
        has_swept_columns: Whether a column for each swept setting follows the first.
    """

    file: str
    columns: Sequence[Column]
    optional: Collection[str] = ()
    never_empty: Collection[str] = ()
    has_swept_columns: bool = False

    def __post_init__(self) -> None:
        if len(set(self.names)) < len(self.names):
            raise ValueError(f"{self.file} declares a column twice")

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def required(self) -> list[str]:
        return [name for name in self.names if name not in self.optional]

    def header(self, texts: Iterable[str] = ()) -> bytes:
        """Return the header of a file that is written a batch at a time. `texts` is the users' text in it."""
        return _header(self.names, texts)

    def to_csv(self, records: Sequence[object], swept: Mapping[str, Sequence[Value]] = _NONE_SWEPT) -> bytes:
        """Write a row for each record. A column that is not `Derived` is the record's field of that name.

        `swept` has the values of more columns, which follow the first.
        """
        settings = {name: [Column(name, Kind.SETTING).text_of(one) for one in values] for name, values in swept.items()}
        leading, *others = self.names
        schema = dict.fromkeys([leading, *settings, *others], pl.String)
        parts = []
        for first in range(0, len(records), _ROWS_AT_ONCE):
            some = slice(first, first + _ROWS_AT_ONCE)
            texts = self._texts_of(records[some]) | {name: values[some] for name, values in settings.items()}
            parts.append(pl.DataFrame(texts, schema=schema).write_csv(include_header=False).encode())
        return b"".join([_header(list(schema), parts), *parts])

    def _texts_of(self, records: Sequence[object]) -> dict[str, list[str | None]]:
        texts: dict[str, list[str | None]] = {name: [] for name in self.names}
        for first in range(0, len(records), _ROWS_IN_CACHE):
            few = records[first : first + _ROWS_IN_CACHE]
            for column in self.columns:
                texts[column.name] += column.texts_of(few)
        return texts

    def scan(self, content: Content, swept: Collection[str] = ()) -> pl.LazyFrame:
        """Scan a file, with labels as given and money as floats. Swept and undeclared columns stay text."""
        frame = scan_text(content)
        return frame.select(self._column(name, swept).parsed() for name in frame.collect_schema().names())

    def read(self, content: Content, swept: Collection[str] = ()) -> pl.DataFrame:
        """Read a file at once. A swept or undeclared column becomes numbers where all its values are."""
        frame = self.scan(content, swept).collect()
        settings = [name for name in frame.columns if self._column(name, swept).kind is Kind.SETTING]
        return frame.with_columns(_as_numbers(frame[name]) for name in settings)

    @property
    def output(self) -> OutputFile:
        return OutputFile(self.file, self._is_header)

    def _is_header(self, text: str) -> bool:
        """Return whether a CSV's columns are those of some run. One that the user has added makes the file theirs."""
        names = re.split("[,;]", text.partition("\n")[0].strip().replace('"', ""))  # a spreadsheet may have saved it
        leading, second, *_ = self.names
        if names[0] != leading or not set(self.required) <= set(names):
            return False
        starts = (at for at, name in enumerate(names) if at and (name == second or name in self.required))
        first_result = next(starts) if self.has_swept_columns else 1
        results = [name.removeprefix(FORMAT_1_PREFIX) for name in names[first_result:]]
        known = set(self.names)
        if self.has_swept_columns:
            counters = [name.removesuffix("_mean") for name in results if f"p_{name.removesuffix('_mean')}" in results]
            known |= {form.format(name) for name in counters for form in ("{}_mean", "p_{}", "p_{}_low", "p_{}_high")}
        swept = [name.rpartition(".")[2] for name in names[1:first_result]]
        is_in_labels = all(f"{name}=" in text or name in ("strategy", "label") for name in swept)
        return is_in_labels and known.issuperset(results)

    def _column(self, name: str, swept: Collection[str]) -> Column:
        kinds = {column.name: column.kind for column in self.columns}
        return Column(name, Kind.SETTING if name in swept else kinds.get(name, Kind.SETTING))


def scan_text(content: Content) -> pl.LazyFrame:
    return pl.scan_csv(content, infer_schema=False, glob=False)


def names_in(content: Content) -> list[str]:
    return scan_text(content).collect_schema().names()


def record_of(cls: type[T], row: Mapping[str, object], **others: object) -> T:
    """Make a dataclass from those of a row's columns that it has fields for."""
    assert dataclasses.is_dataclass(cls)
    given = {name: row[name] for name in cls.__dataclass_fields__ if name in row}
    return cls(**given | others)


def _header(names: Sequence[str], texts: Iterable[str | bytes]) -> bytes:
    """Return a header, with a BOM if any of the file's text needs one. Excel reads UTF-8 only after a BOM."""
    mark = b"" if all(text.isascii() for text in (*texts, *names)) else codecs.BOM_UTF8
    return mark + pl.DataFrame(schema=dict.fromkeys(names, pl.String)).write_csv().encode()


def _as_numbers(texts: pl.Series) -> pl.Series:
    for kind in (pl.Int64, pl.Float64):
        numbers = texts.cast(kind, strict=False)
        if numbers.null_count() == texts.null_count():
            return numbers
    return texts
