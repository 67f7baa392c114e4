"""Read text, CSV and TSV files as rows of cells."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import repeat

from ...errors import DataError
from ..grid import HEAD_ROWS, Grid, Row
from ..lines import is_caption
from ..names import role_of
from ..options import Options

_DELIMITERS = "\t;,|"
_SAMPLE = 100_000  # characters that decide the delimiter
_AT_ONCE = 2**20  # characters
_TITLE_ROWS = 30
_HEADER_NAMES = 20
_LONGEST_JUDGED = 1000  # characters of a line
_NUMBERED = re.compile(  # as in `12. Banker`
    r"\s*(?:(?:hand|round|game|coup) ?)?[#\[]?"
    r"(?P<lead>(?:\d{1,4}[-./]\d\d?[-./]\d{1,4})(?:[ T]\d\d?:[\d:.]+\d)?|\d\d?:\d\d(?::\d\d)?|\d+)"
    r"[.:)\]]? +(?:- )?(?P<rest>[^\W\d].*)",
    re.IGNORECASE,
)


def grid_of(source: str, text: str, options: Options) -> Grid:
    if _are_numbered(text[:_SAMPLE], options):
        return Grid(source, lambda: enumerate(map(_number_and_rest, _lines(text)), 1))
    if re.match(r"\s*\d+\s*\[", text):  # numbered lists, as copied from a browser
        text = re.sub(r"\] *(?=\d+ *\[)", "]\n", text)
    declared = re.match(r'"?sep=([^"\n])"?[^\w\n]*\n', text, re.IGNORECASE)  # Excel's own hint
    text = "\n" + text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else _delimiter(text[:_SAMPLE], options.column)
    lines = text.count("\n")
    if '"' in text:
        return Grid(source, lambda: _quoted_rows(source, text, delimiter or " "), lines=lines)
    return Grid(source, lambda: enumerate(map(str.split, _lines(text), repeat(delimiter)), 1), lines=lines)


def _are_numbered(sample: str, options: Options) -> bool:
    """Return whether each line is a number and a winner, but for captions, a title, and the last, which may be cut."""
    rows = [_number_and_rest(line[:_LONGEST_JUDGED]) for line in sample.split("\n")[:HEAD_ROWS] if line.strip()][:-1]
    has_title = len(rows) > 1 and not rows[0][0] and not any(map(role_of, rows[0][1].split()))
    judged = [row for row in rows[has_title:] if not is_caption(row)]
    return bool(judged) and all(lead and options.labels.winner(rest) for lead, rest in judged)


def _number_and_rest(line: str) -> list[str]:
    """Split a numbered line in two. Any other goes where the winner belongs, to be read or refused, never lost."""
    found = _NUMBERED.fullmatch(line)
    return [found["lead"], found["rest"]] if found else ["", line]


def _lines(text: str) -> Iterator[str]:
    """Yield the lines without making a second copy of the whole text."""
    start = 0
    while (end := text.find("\n", start + _AT_ONCE)) >= 0:
        yield from text[start:end].split("\n")
        start = end + 1
    yield from text[start:].split("\n")


def _quoted_rows(source: str, text: str, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    reader = csv.reader((line + "\n" for line in _lines(text)), delimiter=delimiter, skipinitialspace=True)
    began = 1  # the line on which the row starts
    try:
        for number, cells in enumerate(reader, 1):
            if reader.line_num > began and any(_swallowed_rows(cell, delimiter, len(cells)) for cell in cells):
                raise csv.Error
            yield number, cells
            began = reader.line_num + 1
    except csv.Error:
        problem = 'a quote (") opens here and takes in the rows below.'
        raise DataError(problem, "Close or remove it.", place=f"{source}, line {began}") from None


def _swallowed_rows(cell: str, delimiter: str, width: int) -> bool:
    """Return whether a quoted cell has taken in rows. It may hold line breaks, but not lines as wide as the table."""
    below = cell.rstrip("\n").split("\n")[1:]
    is_as_wide = any(line.strip() and line.count(delimiter) >= width - 1 for line in below)
    return is_as_wide and (width > 1 or len(below) > 1 or cell.endswith("\n"))


def _delimiter(sample: str, column: str | None) -> str | None:
    """Return the delimiter that splits most lines alike, or None for columns parted by spaces."""
    unquoted = re.sub(r'"[^"]*(?:"|$)', "x", sample) if len(sample) == _SAMPLE else re.sub(r'"[^"]*"', "x", sample)
    lines = [line for line in unquoted.split("\n")[:HEAD_ROWS] if line.strip()]

    def evenness(delimiter: str) -> tuple[int, int]:
        counts = Counter(line.count(delimiter) for line in lines if delimiter in line)
        return sum(counts.values()), max(counts.values(), default=0)

    best = max(_DELIMITERS, key=evenness)
    lines_split, _ = evenness(best)
    if 2 * lines_split >= len(lines):
        return best
    ((width, _),) = Counter(len(line.split()) for line in reversed(lines)).most_common(1)
    if column and column.isdecimal() and 1 < int(column[:6]) <= width:
        return None
    headers = (line.split() for line in lines[:_TITLE_ROWS] if len(line.split()) == width > 1)
    winners = ([name for name in names[:_HEADER_NAMES] if role_of(name) == "winner"] for names in headers)
    return None if any(0 < len(names) == len({*names}) for names in winners) else "\t"  # not `B wins P wins`
