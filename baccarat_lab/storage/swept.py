"""Name the columns of swept settings."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from .layout import CLASH_PREFIX

_ADDED_BY_COMPARE = "run"


def column_of(setting: str, results: Collection[str]) -> str:
    """Return a setting's column, in a file that can have these columns of `results`."""
    return CLASH_PREFIX + setting if setting in results or setting == _ADDED_BY_COMPARE else setting


def swept_columns(
    results: Collection[str], settings: Sequence[str], cells: Sequence[Mapping[str, str]]
) -> dict[str, list[str | None]]:
    """Return each setting's values, by its column."""
    return {column_of(setting, results): [cell.get(setting) for cell in cells] for setting in settings}


def swept_in(header: Sequence[str], settings: Collection[str]) -> list[str]:
    """Return the columns of a stored file that hold these settings."""
    names = {CLASH_PREFIX + setting if CLASH_PREFIX + setting in header else setting for setting in settings}
    return [name for name in header if name in names]
