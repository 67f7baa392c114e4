"""Convert dates and times of day, as people write them, to seconds."""

from __future__ import annotations

from itertools import product

import polars as pl

DAY = 24 * 3600
CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?"
NO_DATE = "1899-12-31"  # the date that a spreadsheet gives to a time of day
_STRAYS = 0.1  # the share of a column's cells that may be unreadable; one always may
_SAMPLE = 40
_DATES = ("%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%d-%b-%Y", "%d %b %Y", "%b %d %Y", "%d-%m-%y", "%m-%d-%y", "%d-%b-%y")
_CLOCKS = (" %H:%M:%S%.f%#z", " %H:%M:%S%.f", " %H:%M", " %I:%M:%S %p", " %I:%M %p", "")
_ISO = r"^\d{4}-\d\d-\d\d(?:[ T]\d\d:[\d:.+Z-]+)?$"
# Each pattern with what replaces it, in this order.
_USUAL = ((r"(\d)T(\d)", "${1} ${2}"), (f"^{NO_DATE} | 00:00:00$", ""))
_UNUSUAL = (
    (r"(?i)\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?|,|\bat\b", " "),
    (r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?", "${1}"),
    (r"(\d)(?:st|nd|rd|th)\b", "${1}"),
    (r"(\d+) ?[年년] ?(\d+) ?[月월] ?(\d+) ?[日일]", "${1}-${2}-${3} "),
    (r"\s+", " "),
    (r"^ | $", ""),
    (r"(:\d\d(?:\.\d+)?(?: ?[AP]M)?) [A-Z]{3,4}( \d{4})?$", "${1}${2}"),  # a zone's name
    (rf"^(.*?)\b({CLOCK}) ([\dA-Za-z].*\d)$", "${1}${3} ${2}"),  # the clock goes last
    (r"^(\d{1,4})[./](\d\d?)[./](\d{1,4})", "${1}-${2}-${3}"),
    (r" (\d\d?)\.(\d\d)\.(\d\d)$", " ${1}:${2}:${3}"),
    (r" (\d\d?)[.h](\d\d)$", " ${1}:${2}"),
)


def tidy(texts: pl.Series) -> pl.Series:
    """Respell dates and times to suit this module's formats. A blank takes the text of the row above."""
    texts = texts.fill_null(strategy="forward").fill_null(strategy="backward").fill_null("")
    for pattern, spelling in _USUAL if texts.str.contains(_ISO).all() else _UNUSUAL + _USUAL:
        texts = texts.str.replace_all(pattern, spelling)
    return texts


def are_few(strays: float, cells: int) -> bool:
    return strays <= max(1, _STRAYS * cells) and 2 * strays < cells


def mostly(texts: pl.Series, pattern: str) -> bool:
    """Return whether more than half of a sample of the texts match a pattern."""
    sample = _sample(texts)
    return 2 * sample.str.contains(pattern).sum() > len(sample)


def readings_of(texts: pl.Series) -> list[pl.Series]:
    """Return the seconds under each format that reads the most rows, if that is nearly all. A stray cell is null."""
    dates = [date for date in _DATES if ("%Y" in date) == mostly(texts, r"^[^:]*\d{4}")]
    dates = [date for date in dates if date.startswith("%Y") == mostly(texts, r"^\d{4}")]
    if texts.str.contains(CLOCK).any():  # midnight has lost its clock
        text = pl.col("text")
        clocked = pl.when(text.str.contains(":")).then(text).otherwise(text + " 00:00:00")
        texts = texts.to_frame("text").select(clocked).to_series()
    sample = _sample(texts)
    formats = [date + clock for date, clock in product(dates, _CLOCKS)]
    readings = [_seconds(texts, one) for one in formats if 2 * _seconds(sample, one).null_count() < len(sample)]
    fewest = min((reading.null_count() for reading in readings), default=0)
    return [reading for reading in readings if reading.null_count() == fewest and are_few(fewest, len(texts))]


def _sample(texts: pl.Series) -> pl.Series:
    return texts.gather_every(max(1, len(texts) // _SAMPLE))


def _seconds(texts: pl.Series, written: str) -> pl.Series:
    return texts.str.to_datetime(written, time_unit="us", strict=False).dt.epoch("us") / 1e6
