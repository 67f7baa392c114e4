"""Define a file of several named grids."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..grid import Grid


@dataclass
class Book:
    """A `Book` is a workbook or a database, whose grids are loaded by name."""

    source: str
    kind: str  # what one of its grids is called
    names: list[str]
    load: Callable[[str], Grid]
    hidden: dict[str, str]  # those that are read only on request, and what each is
    is_one_record: bool  # whether its grids follow one another, as sheets do and tables do not
