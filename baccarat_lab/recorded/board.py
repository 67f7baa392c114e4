"""View a grid as a board of winners, where a cell's position matters, as in a road or in shoes side by side."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, groupby, zip_longest

from ..game.bets import WINNERS
from .grid import Grid, Row, is_filled
from .labels import Labels
from .limits import check_table
from .lines import are_totals, is_comment_or_caption, is_run, title_note, totals_note

_EMPTY = ".-_·–"  # as people draw an empty cell


@dataclass
class Block:
    """A `Block` holds consecutive rows of winners, by column. An empty cell is the empty string."""

    numbers: list[int]
    columns: list[tuple[str, ...]]
    heading: list[str]  # the row above, where that holds no winners
    has_cells: bool  # false if its letters were run together
    beside: tuple[str, ...] = ()  # the column to its left that numbers the rows

    @property
    def height(self) -> int:
        return len(self.numbers)

    @property
    def depths(self) -> list[int]:
        return [sum(map(bool, column)) for column in self.columns]

    @property
    def hangs_from_the_top(self) -> bool:
        """Return whether every column is filled from its top, with no gap."""
        return all(all(column[:depth]) for column, depth in zip(self.columns, self.depths, strict=True))

    @property
    def has_holes(self) -> bool:
        """Return whether a row has a gap before a winner. An empty column, as the dashes of `B-P-B` leave, is none."""
        return any(not all(row[: sum(map(bool, row))]) for row in zip(*filter(any, self.columns), strict=True))


@dataclass
class Board:
    """A `Board` holds the blocks of winners in a grid, and notes on the rows that were left out."""

    grid: Grid
    labels: Labels
    blocks: list[Block] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @cached_property
    def parts(self) -> list[Block]:
        """Return the parts of each block that lie between empty columns."""
        groups = ((block, [*columns]) for block in self.blocks for _, columns in groupby(block.columns, any))
        return [replace(block, columns=columns) for block, columns in groups if any(columns[0])]

    @property
    def is_all_winners(self) -> bool:
        texts = {text for block in self.blocks for column in block.columns for text in column}
        return bool(texts) and all(map(self.labels.winner, texts - {""}))

    @property
    def with_holes(self) -> Block | None:
        """Return the first block that has holes, ignoring any whose cells are only the letters of longer words."""
        texts = ((block, {*filter(None, chain(*block.columns))}) for block in self.blocks if block.has_holes)
        return next((block for block, own in texts if all(is_run([text], self.labels) for text in own)), None)

    def winners(self, block: Block, column: tuple[str, ...]) -> bytes:
        """Return the winners down one column, a byte each."""
        places = {text: self.grid.place(block.numbers[column.index(text)]) for text in dict.fromkeys(column) if text}
        meanings = {text: self.labels.meet(text, place) for text, place in places.items()}
        return bytes(map(meanings.__getitem__, filter(None, column)))


def board_of(grid: Grid, labels: Labels, rows: Iterable[Row]) -> Board:
    """Gather rows into blocks, which are divided by captions and by empty rows, unless every other row is empty."""
    board = Board(grid, labels)
    groups: list[list[Row]] = [[]]
    headings: list[list[str]] = [[]]
    others: list[Row] = []  # rows of other text since the last winners
    cells_so_far = 0
    for number, cells in rows:
        if _holds_winners(cells, labels):
            board.notes += [title_note(grid, *row) for row in others if groups[0] and not is_comment_or_caption(row[1])]
            others.clear()
            groups[-1].append((number, cells))
            cells_so_far += len(cells) if len(cells) > 1 else len(cells[0])
            check_table(grid.source, cells_so_far, 1)
            continue
        if groups[-1]:
            groups.append([])
            headings.append([])
        if not is_empty(cells):
            headings[-1] = cells
            others.append((number, cells))
    if groups[0] and are_totals([cells for _, cells in others], labels):
        board.notes.append(totals_note(grid, [number for number, _ in others]))
    elif groups[0]:
        board.notes += [title_note(grid, *row) for row in others if not is_comment_or_caption(row[1])]
    if all(len(group) <= 1 for group in groups) and not any(headings[1:]):
        groups, headings = [[row for group in groups for row in group]], headings[:1]
    board.blocks = [_block(group, heading, labels) for group, heading in zip(groups, headings, strict=True) if group]
    return board


def is_empty(cells: list[str]) -> bool:
    return not is_filled([cell.strip(_EMPTY + " ") for cell in cells])


def _holds_winners(cells: list[str], labels: Labels) -> bool:
    """Return whether a row holds winners, or digits that may be their codes. Counts such as `Banker, 12, 9` do not."""
    filled = [cell for cell in cells if cell.strip(_EMPTY + " ")]
    if not filled or is_comment_or_caption(filled):
        return False
    if len(cells) == 1:
        return is_run([re.sub(f"[{re.escape(_EMPTY)}]", " ", filled[0])], labels)
    if filled[0].strip().isdigit() and len(filled) > 1:
        filled = filled[1:]  # the row's number
    known = sum(map(bool, map(labels.winner, filled)))
    is_counts = known == 1 and len(filled) > 1 and all(re.match(r"\s*\d", cell) for cell in filled[1:])
    return (2 * known >= len(filled) and not is_counts) or (is_run(filled, labels) and not is_ruler(cells))


def is_ruler(cells: list[str]) -> bool:
    """Return whether a row's numbers run 1, 2, 3 and so on, as above numbered columns."""
    numbers = [cell.strip() for cell in cells if cell.strip().isdigit()]
    return len(numbers) > 1 and numbers == [str(at) for at in range(1, len(numbers) + 1)]


def _block(rows: list[Row], heading: list[str], labels: Labels) -> Block:
    lines = [cells for _, cells in rows]
    has_cells = True
    if all(len(cells) == 1 for cells in lines):
        has_cells = any(" " in cells[0].strip() for cells in lines)
        lines = _by_spacing([cells[0] for cells in lines], labels)
    tidied = ([cell.strip() if cell.strip(_EMPTY + " ") else "" for cell in cells] for cells in lines)
    columns = list(zip_longest(*tidied, fillvalue=""))
    while columns and not any(columns[-1]):
        columns.pop()
    first = next((at for at, column in enumerate(columns) if not _is_margin(column, labels)), 0)
    beside = next(filter(is_numbering, columns[:first]), ())
    return Block([number for number, _ in rows], columns[first:], heading[first:], has_cells, beside)


def is_numbering(column: Sequence[str]) -> bool:
    """Return whether a column holds whole numbers, each once, that are too many to be codes for the winners."""
    texts = [text for text in column if text]
    return len(WINNERS) < len(texts) == len(set(texts)) and all(re.fullmatch(r"\d{1,18}", text) for text in texts)


def _is_margin(column: tuple[str, ...], labels: Labels) -> bool:
    """Return whether a column is empty, or holds the rows' own numbers or names."""
    texts = [text for text in column if text]
    is_numbering = len(set(texts)) == len(texts) and not all(map(labels.winner, texts))
    return not texts or (is_numbering and not any(labels.winner(text) and not text.isdigit() for text in texts))


def _by_spacing(lines: list[str], labels: Labels) -> list[list[str]]:
    """Split lines of plain text into cells: by word, or else by where their letters line up one above the other."""
    if any(len(word) > 1 and (labels.winner(word) or word.isdigit()) for line in lines for word in line.split()):
        return [line.split() for line in lines]
    used = sorted({at for line in lines for at, letter in enumerate(line) if not letter.isspace()})
    return [[line[at : at + 1] for at in used] for line in lines]
