"""The columns of one CSV file, in order. Writing, reading and checking the file all follow from them."""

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

from .columns import Column, Derived, Kind, Value
from .ownership import OutputFile

T = TypeVar("T")
Content = Path | bytes  # a file, on disk or in memory
_NONE_SWEPT: Mapping[str, Sequence[Value]] = {}
CLASH_PREFIX = "result."  # the prefix of a later column, where a swept parameter has its name


@dataclass(frozen=True)
class Layout:
    """`first` are the columns that every release has written. Older folders may lack any that follow them.

    Each of `groups` is written whole, and only where some row has a value in it.
    `occasional` are columns that only some runs add to `later`. They are here to be read back with their kind.
    """

    file: str
    first: Sequence[Column]
    groups: Sequence[Sequence[Column]] = ()
    later: Sequence[Column] = ()
    occasional: Sequence[Column] = ()
    never_empty: Collection[str] = ()
    has_swept_columns: bool = False

    def __post_init__(self) -> None:
        if len(set(self.names)) < len(self.names):
            raise ValueError(f"{self.file} declares a column twice")

    @cached_property
    def columns(self) -> list[Column]:
        return [*self.first, *(column for group in self.groups for column in group), *self.later]

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def released(self) -> list[str]:
        return self.names[: len(self.names) - len(self.later)]

    def header(self, texts: Iterable[str] = ()) -> bytes:
        """For a file that is written a batch at a time. `texts` is the users' text that it will hold."""
        return _header(self.names, texts)

    def to_csv(self, records: Sequence[object], swept: Mapping[str, Sequence[Value]] = _NONE_SWEPT) -> bytes:
        """A row for each record. A column that is not `Derived` is the record's field of that name.

        `swept` has the values of more columns, which follow the first.
        """
        texts = {column.name: [column.text_of(_value(column, one)) for one in records] for column in self.columns}
        for group in self.groups:
            if all(text is None for column in group for text in texts[column.name]):
                for column in group:
                    del texts[column.name]
        settings = {name: [Column(name, Kind.SETTING).text_of(one) for one in values] for name, values in swept.items()}
        texts = {CLASH_PREFIX + name if name in settings else name: column for name, column in texts.items()}
        leading = self.names[0]
        texts = {leading: texts[leading]} | settings | texts
        body = pl.DataFrame(texts, schema=dict.fromkeys(texts, pl.String)).write_csv(include_header=False)
        return _header(list(texts), [body]) + body.encode()

    def scan(self, content: Content, swept: Collection[str] = ()) -> pl.LazyFrame:
        """With labels as they were given, and money as floats. Swept and undeclared columns stay text."""
        frame = scan_text(content)
        return frame.select(self._column(name, swept).parsed() for name in frame.collect_schema().names())

    def read(self, content: Content, swept: Collection[str] = ()) -> pl.DataFrame:
        """The same, read at once, with those columns as numbers where they all are."""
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
        if names[0] != leading or second not in names:
            return False
        results = [
            name.removeprefix(CLASH_PREFIX) for name in names[names.index(second) if self.has_swept_columns else 1 :]
        ]
        known = {column.name for column in (*self.columns, *self.occasional)}
        if self.has_swept_columns:
            counters = [name.removesuffix("_mean") for name in results if f"p_{name.removesuffix('_mean')}" in results]
            known |= {form.format(name) for name in counters for form in ("{}_mean", "p_{}", "p_{}_low", "p_{}_high")}
        swept = [name.rpartition(".")[2] for name in names[1 : len(names) - len(results)]]
        if not all(f"{name}=" in text or name in ("strategy", "label") for name in swept):  # as labels show them
            return False
        has_all = {column.name for column in self.first} <= {leading, *results}
        return has_all and known.issuperset(results)

    def _column(self, name: str, swept: Collection[str]) -> Column:
        """A swept column comes first, since it may have a later column's name."""
        kinds = {column.name: column.kind for column in (*self.columns, *self.occasional)}
        return Column(name, Kind.SETTING if name in swept else kinds.get(name.removeprefix(CLASH_PREFIX), Kind.SETTING))


def scan_text(content: Content) -> pl.LazyFrame:
    return pl.scan_csv(content, infer_schema=False, glob=False)


def names_in(content: Content) -> list[str]:
    return scan_text(content).collect_schema().names()


def record_of(cls: type[T], row: Mapping[str, object], **others: object) -> T:
    """A dataclass, from those of a row's columns that it has fields for."""
    assert dataclasses.is_dataclass(cls)
    given = {field.name: row[field.name] for field in dataclasses.fields(cls) if field.name in row}
    return cls(**given | others)


def _value(column: Column, record: object) -> Value:
    value: Value = column.work_out(record) if isinstance(column, Derived) else getattr(record, column.name)
    return value


def _header(names: Sequence[str], texts: Iterable[str]) -> bytes:
    """Excel reads UTF-8 only after a BOM, so there is one where any of the file's text needs it."""
    mark = b"" if all(text.isascii() for text in (*texts, *names)) else codecs.BOM_UTF8
    return mark + pl.DataFrame(schema=dict.fromkeys(names, pl.String)).write_csv().encode()


def _as_numbers(texts: pl.Series) -> pl.Series:
    for kind in (pl.Int64, pl.Float64):
        numbers = texts.cast(kind, strict=False)
        if numbers.null_count() == texts.null_count():
            return numbers
    return texts
