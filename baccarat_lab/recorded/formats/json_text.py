"""Read JSON and JSON Lines as records, or as a row for each list of winners."""

from __future__ import annotations

import contextlib
import json
import re
from collections import Counter
from dataclasses import replace
from typing import Any

import hjson
import polars as pl

from ...errors import DataError, quote
from ..doubt import order_doubt
from ..grid import HEAD_ROWS, Grid, grid_of_records
from ..hands import NoHands
from ..limits import check_table
from ..options import Options
from ..tables.times import are_falling
from .json_tables import as_records
from .json_values import MOST_DEPTH, Record, as_text
from .json_walk import Run, find_hands

MOST_BYTES = 128 * 2**20
OPENING = re.compile(r"""\s*(?:\[\s*(?:[\[{"']|\d+\s*,)|\{\s*["'])""")


def grid_of(source: str, text: str, options: Options) -> Grid:
    if len(text) > MOST_BYTES:
        problem = f"{source} is larger than the limit of {MOST_BYTES // 2**20} MB for JSON."
        raise DataError(problem, "Split it into a folder, or save it as CSV.", about=source)
    try:
        document, lines = _parse(source, text)
        found, column = find_hands(source, as_records(document, options.column), options)
        if not found:
            fix = 'Expected records such as {"shoe": 1, "winner": "B"}, or shoes as "BPB".'
            raise NoHands(f"{source} holds no hands.", fix, about=source)
        if len(runs := [item for item in found if isinstance(item, Run)]) == len(found):
            shoes = [item.context for item in runs[:HEAD_ROWS]]
            if not options.order and any(are_falling([str(shoe.get(key)) for shoe in shoes]) for key in shoes[0]):
                raise order_doubt("the shoes' numbers or dates fall.", source)
            return Grid(
                source, lambda: enumerate((run.cells for run in runs), 1), unit="list", overrides={"column": column}
            )
        return replace(_as_records(source, found, lines, options), overrides={"column": column})
    except RecursionError:
        problem = f"{source} is nested deeper than the limit of {MOST_DEPTH} levels."
        raise DataError(problem, "Save a flat list of hands.", about=source) from None


def _parse(source: str, text: str) -> tuple[object, list[int]]:
    """Return the document and, for JSON Lines, the number of each line."""

    def unique(pairs: list[tuple[str, object]]) -> Record:
        record = dict(pairs)
        if len(record) < len(pairs):
            ((repeated, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise DataError(f"the key {quote(repeated)} is given twice.", "Keep one.", place=source)
        return record

    hooks: dict[str, Any] = {"object_pairs_hook": unique, "parse_int": str, "parse_float": str, "strict": False}
    with contextlib.suppress(json.JSONDecodeError):
        return json.loads(text, **hooks), []
    lines = [content.rstrip().removesuffix(",") for content in text.split("\n")]
    numbers = [number for number, content in enumerate(lines, 1) if content]
    with contextlib.suppress(json.JSONDecodeError):
        return json.loads(f"[{','.join(filter(None, lines))}]", **hooks), numbers
    try:  # what was edited by hand, which this library reads, though far more slowly
        documents = hjson.loads(f"[{text}\n]", **hooks)
    except (ValueError, IndexError, OverflowError) as fault:
        place = f"{source}, line {min(getattr(fault, 'lineno', len(lines)), len(lines))}"
        raise DataError("this is not valid JSON.", "Look for a missing bracket or quote.", place=place) from None
    return documents[0] if len(documents) == 1 else documents, []


def _as_records(source: str, found: list[Record | Run], lines: list[int], options: Options) -> Grid:
    flat: list[Record] = []
    for item in found:
        flat += item.records(options.labels) if isinstance(item, Run) else [item]
        check_table(source, len(flat), 1)
    names = list(dict.fromkeys(key for keys in dict.fromkeys(map(tuple, flat)) for key in keys))
    check_table(source, len(flat), len(names))
    if not names:
        raise NoHands(f"{source} holds no hands.", "Give each record a winner.", about=source)
    by_line = len(lines) == len(flat)
    columns = [_column([record.get(name) for record in flat]) for name in names]
    grid = grid_of_records(source, [as_text(name) for name in names], columns, lines if by_line else None)
    return replace(grid, unit="line" if by_line else "record")


def _column(values: list[object]) -> pl.Series:
    if set(map(type, values)) <= {str, type(None)}:
        with contextlib.suppress(TypeError, UnicodeError):  # half of a surrogate pair
            return pl.Series(values, dtype=pl.String)
    return pl.Series([as_text(value) for value in values], dtype=pl.String)
