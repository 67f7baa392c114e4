"""Read JSON and JSON Lines as records, or as a row for each list of winners."""

from __future__ import annotations

import contextlib
import json
import re
from collections import Counter

import numpy as np
import polars as pl

from ...errors import DataError, quote
from ..grid import Grid, Records
from ..hands import NoHands
from ..limits import check_table
from ..options import Options
from .json_tables import as_records
from .json_values import Record, TooDeep, as_text
from .json_walk import Found, Run, find_hands

MOST_BYTES = 128 * 2**20
OPENING = re.compile(r"""\s*(?:\[\s*(?:[\[{"']|\d+\s*,)|\{\s*["'])""")
# Single quotes, comments and trailing commas. A string is matched first, so that it is kept whole.
_HAND_EDITS = re.compile(r"""("(?:[^"\\\n]|\\.)*+"?)|'([^'"\\\n]*+)'|(?://|#).*|,(?=\s*+[\]}])""")


def grid_of(source: str, text: str, options: Options) -> Grid:
    if len(text) > MOST_BYTES:
        problem = f"{source} is larger than the limit of {MOST_BYTES // 2**20} MB for JSON."
        raise DataError(problem, "Split it into a folder, or save it as CSV.", about=source)
    try:
        try:
            document, lines = _parse(source, text)
        except DataError:
            document, lines = _parse(source, _HAND_EDITS.sub(_unedited, text))
        found = find_hands(source, as_records(document), options)
        if not found.items:
            fix = 'Expected records such as {"shoe": 1, "winner": "B"}, or shoes as "BPB".'
            raise NoHands(f"{source} holds no hands.", fix, about=source)
        grid = _as_rows(source, found) or _as_records(source, found, lines, options)
    except (RecursionError, TooDeep):
        raise TooDeep.error(source) from None
    grid.notes += found.notes
    grid.column = found.column
    return grid


def _unedited(found: re.Match[str]) -> str:
    return found[1] or ("" if found[2] is None else f'"{found[2]}"')


def _parse(source: str, text: str) -> tuple[object, list[int]]:
    """Return the document and, for JSON Lines, the number of each line."""

    def unique(pairs: list[tuple[str, object]]) -> Record:
        record = dict(pairs)
        if len(record) < len(pairs):
            ((repeated, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise DataError(f"the key {quote(repeated)} is given twice.", "Keep one.", place=source)
        return record

    decoder = json.JSONDecoder(object_pairs_hook=unique, parse_int=str, parse_float=str, strict=False)
    line = 1
    try:
        try:
            return decoder.decode(text), []
        except json.JSONDecodeError as fault:
            if fault.msg != "Extra data":
                raise
        lines = [content.rstrip().removesuffix(",") for content in text.split("\n")]
        numbers = [number for number, content in enumerate(lines, 1) if content]
        with contextlib.suppress(json.JSONDecodeError):  # at once, which is several times faster
            return decoder.decode(f"[{','.join(filter(None, lines))}]"), numbers
        document = []
        for line in numbers:
            document.append(decoder.decode(lines[line - 1]))
        return document, numbers
    except json.JSONDecodeError as fault:
        fix = "Check for a missing bracket, comma or double quote."
        place = f"{source}, line {line + fault.lineno - 1}"
        raise DataError(f"this is not valid JSON ({fault.msg}).", fix, place=place) from None


def _as_rows(source: str, found: Found) -> Grid | None:
    """Return a grid of rows if there are only lists and strings of winners, and otherwise None."""
    rows = [item.cells for item in found.items if isinstance(item, Run)]
    return Grid(source, lambda: enumerate(rows, 1), unit="list") if len(rows) == len(found.items) else None


def _as_records(source: str, found: Found, lines: list[int], options: Options) -> Grid:
    flat: list[Record] = []
    for item in found.items:
        flat += item.records(options.labels) if isinstance(item, Run) else [item]
        check_table(source, len(flat), 1)
    names = list(dict.fromkeys(key for keys in dict.fromkeys(map(tuple, flat)) for key in keys))
    check_table(source, len(flat), len(names))
    if not names:
        raise NoHands(f"{source} holds no hands.", "Give each record a winner.", about=source)
    by_line = len(lines) == len(flat)
    columns = [_column([record.get(name) for record in flat]) for name in names]
    records = Records.of([as_text(name) for name in names], columns, np.array(lines) if by_line else None)
    return Grid(source, records.rows, records, "line" if by_line else "record")


def _column(values: list[object]) -> pl.Series:
    if set(map(type, values)) <= {str, type(None)}:
        with contextlib.suppress(TypeError, UnicodeError):  # half of a surrogate pair
            return pl.Series(values, dtype=pl.String)
    return pl.Series([as_text(value) for value in values], dtype=pl.String)
