"""Tell from a grid's first rows whether it is lines of winners or a table, and where a table's header is."""

from __future__ import annotations

import re
from typing import NamedTuple

from .board import is_ruler
from .grid import Grid
from .labels import Labels
from .lines import is_comment_or_caption, is_run
from .names import bare, role_of
from .options import NO_COLUMN, Options

_TITLE_ROWS = 30  # the most rows that may come above the header
_SAMPLE = 100  # cells of a row
_STREAK = re.compile(r"\s*(?:[BPTbpt]\d+)?\s*")  # `P1` and `B2` may also be the names of card columns
_SHORTEST_RUN = 4  # characters of a cell that is taken for several hands


class Outline(NamedTuple):
    """An `Outline` says where the header and the hands begin, as positions in the grid's `head`."""

    start: int | None  # the first row of hands, where any was seen
    header: int | None = None
    is_table: bool = True

    @property
    def is_lines(self) -> bool:
        return self.start is not None and not self.is_table


def outline_of(grid: Grid, options: Options) -> Outline:
    if grid.records:
        return Outline(1, 0)
    labels = options.labels
    rows = [cells for _, cells in grid.head]
    asked = [name for name in (options.column, options.shoe_column) if name and name != NO_COLUMN]
    header = None if grid.unit == "list" else _named_header(rows, labels, asked)
    if header is not None:
        return Outline(header + 1, header)
    first = next((at for at, cells in enumerate(rows) if holds_hands(cells, labels)), None)
    if first is None:
        return Outline(None, is_table=False)
    above = rows[first - 1] if first else []
    widest = max(map(len, rows[first:]))
    is_as_wide = len(above) == widest or (len(above) > widest and _ends_in_a_count(above))
    has_header = is_as_wide and widest > 1 and not above[0].lstrip().startswith("#")
    is_plain = _are_mostly_runs(rows[first:], labels)
    if grid.unit == "list" or (is_plain and not has_header and not asked):
        return Outline(first, is_table=False)
    return Outline(first, first - 1 if has_header or len(above) > widest else None)


def _ends_in_a_count(names: list[str]) -> bool:
    """Return whether a header ends like `hand 79, hand 80`, as on a scorecard with room for longer shoes."""
    numbers = [re.sub(r"\D", "", name)[:9] for name in names[-2:]]
    return len(numbers) == 2 and all(numbers) and int(numbers[1]) == int(numbers[0]) + 1


def _are_mostly_runs(rows: list[list[str]], labels: Labels) -> bool:
    """Return whether most rows are runs of winners. Closing totals do not count against long runs."""
    runs = [is_run(cells, labels) or is_comment_or_caption(cells) for cells in rows]
    if 2 * sum(runs) > len(runs):
        return True
    body = rows[: runs.index(False)]
    is_long = bool(body) and all(len(labels.split(" ".join(cells[:_SAMPLE])[:500])) > 10 for cells in body)
    return is_long and sum(runs) == len(body)


def holds_hands(cells: list[str], labels: Labels) -> bool:
    if is_comment_or_caption(cells):
        return False
    return is_run(cells, labels) or any(
        labels.winner(cell) or (len(cell) >= _SHORTEST_RUN and is_run([cell], labels) and not cell.isdigit())
        for cell in cells[:_SAMPLE]
    )


def _named_header(rows: list[list[str]], labels: Labels, asked: list[str]) -> int | None:
    """Return the early row with the most known column names, other than `Player` or `B`, if it is a header."""
    wanted = {bare(name) for name in asked if not name.isdecimal()}

    def score(cells: list[str]) -> tuple[bool, int, int]:
        names = [cell for cell in cells[:_SAMPLE] if cell.strip() and not labels.winner(bare(cell))]
        is_asked = bool(wanted) and any(bare(cell) in wanted for cell in cells if cell.strip())
        return is_asked, sum(map(_is_a_heading, names)), len(cells)

    early = rows[:_TITLE_ROWS]
    best = max(range(len(early)), key=lambda at: score(rows[at]))
    is_asked, known, width = score(rows[best])
    below = rows[best + 1 :]
    if is_asked:
        return best
    if below and all(_STREAK.fullmatch(cell) for cells in rows[best : best + 2] for cell in cells[:_SAMPLE]):
        return None
    sides = next((at for at in range(len(early)) if _heads_the_sides(rows, at, labels)), None)
    if sides is not None and (not known or sides <= best or width == 1):
        return sides
    runs = sum(len(labels.split(" ".join(cells[:500])[:500])) > 1 for cells in below)
    if width == 1 and 2 * runs > len(below):
        return None  # a title such as "Results", over shoes
    is_data = known == 1 and sum(bool(labels.winner(cell)) for cell in rows[best][:_SAMPLE]) == 1  # as in `3, B, won`
    is_closing = not any(holds_hands(cells, labels) for cells in below) and any(is_run(c, labels) for c in rows[:best])
    return best if known and not is_data and not is_closing else None


def _is_a_heading(name: str) -> bool:
    """Return whether a name marks a header. Words such as `last` and `bet` are as common in a title or a remark."""
    role = role_of(name)
    return bool(role) and role not in ("time", "other_hand") and (role != "wager" or len(name.split()) < 3)


def _heads_the_sides(rows: list[list[str]], at: int, labels: Labels) -> bool:
    """Return whether a row is like `Player, Banker` or `#, Player, Banker, Tie`, over cards, totals or marks."""
    cells = rows[at][:_SAMPLE]
    sides = [side for cell in cells if not cell.strip().isdigit() and (side := labels.winner(cell))]
    roles = {role_of(cell) for cell in cells} | {side.name.lower() for side in sides}
    below = rows[at + 1 :]
    if not (below and {"player", "banker"} <= roles and len(sides) == len(set(sides)) > 1):
        return False
    if any(is_run(above, labels) for above in rows[:at]):
        return False
    columns = [place for place, cell in enumerate(cells) if labels.winner(cell)]
    marks = [[place for place in columns if row[place : place + 1] not in ([], [""])] for row in below]
    is_one_each = all(len(places) <= 1 for places in marks[:-1]) and len({*map(tuple, marks)}) > 1
    has_winners = any(holds_hands(row, labels) and not "".join(row).replace(" ", "").isdigit() for row in below[:3])
    return is_one_each or not has_winners or is_ruler(cells)  # as where totals follow the hands' numbers
