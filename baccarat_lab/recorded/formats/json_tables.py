"""Read JSON tables that are not lists of records, as data frames and key-value stores write them."""

from __future__ import annotations

from ..names import role_of
from .json_values import NESTED, Record

_FEWEST_KEYED = 3  # records under their own ids


def as_records(document: object, column: str | None) -> object:
    """Return such a table as a list of records, and any other document as it is. `column` is the one asked for."""
    if isinstance(document, list) and document:
        return (_names_a_table(document[0], column) and _under_header(document[0], document[1:])) or document
    if not isinstance(document, dict):
        return document
    by_columns = _by_columns(document) if _names_a_table([*document], column) else []
    return _under_header(document.get("columns"), document.get("data")) or by_columns or _by_ids(document) or document


def _names_a_table(names: object, column: str | None) -> bool:
    texts = [name for name in names if isinstance(name, str)] if isinstance(names, list) else []
    return len(texts) > 1 and any(name == column or role_of(name) in ("shoe", "hand", "time") for name in texts)


def _under_header(header: object, rows: object) -> list[Record]:
    """Return the records of a header such as `["shoe", "winner"]`, with a list for each hand."""
    if not (isinstance(header, list) and isinstance(rows, list) and len({*map(str, header)}) == len(header)):
        return []
    is_even = all(isinstance(row, list) and len(row) == len(header) for row in rows)
    return [dict(zip(map(str, header), row, strict=True)) for row in rows] if is_even else []


def _by_columns(document: Record) -> list[Record]:
    """Return the records of `{"shoe": [1, 1], "winner": ["B", "P"]}`, or of columns keyed by their rows' numbers."""
    first = next(iter(document.values()))
    columns = []
    for column in document.values():
        if isinstance(column, dict) and isinstance(first, dict) and column.keys() == first.keys():
            column = [column[row] for row in first if row.isdecimal()]
        if not isinstance(column, list) or not NESTED.isdisjoint(map(type, column)):
            return []
        columns.append(column)
    is_even = len(set(map(len, columns))) == 1
    return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)] if is_even else []


def _by_ids(document: Record) -> list[Record]:
    """Return the records of `{"a1": {"winner": "B"}, ...}` or `{"7": "B", ...}`, alone or under a single key."""
    inner = next(iter(document.values())) if len(document) == 1 else document
    records = []
    for key, value in inner.items() if isinstance(inner, dict) and len(inner) >= _FEWEST_KEYED else ():
        record = {"winner": value} if key.isdecimal() and value in (*"BPT", "Banker", "Player", "Tie") else value
        if not (isinstance(record, dict) and NESTED.isdisjoint(map(type, record.values()))):
            return []
        records.append(record | {"its key": key})
    return records if all({"winner", "hand"} & {*map(role_of, record)} for record in records) else []
