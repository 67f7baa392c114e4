"""Read a grid line by line, where each line is winners alone, apart from captions, titles and closing totals."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Literal

from ..errors import quote
from .grid import Grid, Row, is_filled
from .hands import Hands, hands_in, listed
from .labels import Labels, UnknownLabel, folded
from .limits import check_hands
from .names import TOTALS_WORDS
from .options import Options

MOST_CLOSING_ROWS = 30
_WINNERS_IN_A_RUN = 0.7  # the least share of a line's words that are winners
_LIKE_A_LABEL = 0.8
_SAMPLE = 500  # cells of a line, and characters of a cell
DATE = r"\d{1,4}[-./]\d\d?[-./]\d{1,4}(?:[ T]\d\d?:[\d:]+)?"
_NUMBER_OR_DATE = re.compile(rf"\s*(?:{DATE}|#?\d+(?:\.0\b)?):?")
_RULE = re.compile(r"\s*(?:-{3,}|={3,}|\*{3,})\s*")
# As `Shoe 3:`, `== Shoe number 3 ==` and `New shoe` are. It is a pattern for both Python and polars.
SHOE_CAPTION = (
    r"[=*-]*\s*(?:(?:shoe|sko|sabot|zapato|sapato|靴)[\s#_-]*(?:(?:number|n[or]\.?)[\s#]*)?\d+|new shoe|shuffle\b)"
    r"\s*(?:[:：.),;]|[=*-]{2,})?"
)
_CAPTION = re.compile(rf"\s*+(?:{SHOE_CAPTION}|\d+\s*[:：)]|\d+\.(?=\s))", re.IGNORECASE)

Read = Callable[[list[str]], bytes]  # gives a line's winners, or raises `UnknownLabel`
Break = Literal["blank", "caption"]  # what may divide lines of winners


def body_of(cells: list[str]) -> list[str]:
    """Return a line's cells without a leading caption such as `Shoe 3:`."""
    first = next((at for at, cell in enumerate(cells) if cell.strip()), 0)
    caption = _CAPTION.match(cells[first])
    return [cells[first][caption.end() :], *cells[first + 1 :]] if caption else cells


def _unnumbered(cells: list[str], labels: Labels, fewest: int) -> list[str]:
    """Return a line's cells without the shoe's number or date, if at least `fewest` other words follow it."""
    first = next((at for at, cell in enumerate(cells) if cell.strip()), 0)
    number = None if labels.has_digits else _NUMBER_OR_DATE.match(cells[first])
    if number is None:
        return cells
    rest = [cells[first][number.end() :], *cells[first + 1 :]]
    starts = (word for cell in rest for word in labels.split(cell[:20]))
    following = list(islice(starts, 3))
    return rest if len(following) >= fewest and not any(word.isdigit() for word in following) else cells


def words_of(cells: list[str], labels: Labels) -> list[str]:
    """Return the first labels of a line."""
    start = _unnumbered(body_of([cell[:_SAMPLE] for cell in cells[:_SAMPLE]]), labels, fewest=3)
    return [word for cell in start for word in labels.split(cell)]


def is_run(cells: list[str], labels: Labels) -> bool:
    """Return whether a line is winners and little else. Single digits count, so that their codes can be asked for."""
    words = words_of(cells, labels)
    known = sum(bool(labels.winner(word)) for word in words)
    are_digits = not labels.has_codes and all(re.fullmatch("[0-3]+", word) for word in words)
    return bool(words) and (known >= _WINNERS_IN_A_RUN * len(words) or are_digits)


def is_blank(cells: list[str]) -> bool:
    """Return whether a line is empty, or is a rule such as `-----`."""
    return not is_filled(cells) or (len(cells) == 1 and bool(_RULE.fullmatch(cells[0])))


def is_caption(cells: list[str]) -> bool:
    return bool(_CAPTION.fullmatch(" ".join(cells).strip()))


def is_comment_or_caption(cells: list[str]) -> bool:
    return " ".join(cells).lstrip().startswith(("#", "//")) or is_caption(cells)


def title_note(grid: Grid, number: int, cells: list[str]) -> str:
    return f"{grid.place(number)} is taken as a title, not as hands: {quote(' '.join(cells).strip())}"


def totals_note(grid: Grid, numbers: list[int]) -> str:
    return f"{grid.source}: left out {len(numbers):,} {grid.unit}(s) of totals: {listed(numbers)}"


class Lines:
    """`Lines` yields the winners of each line of a grid, or of some `rows`, and the breaks between them."""

    def __init__(
        self, grid: Grid, options: Options, rows: Iterator[Row] | None = None, read: Read | None = None
    ) -> None:
        self.grid = grid
        self.labels = options.labels
        self._order = options.order
        self.long_lines: list[int] = []  # the first two that hold more than one hand
        self.notes: list[str] = []
        self._rows = rows or grid.rows()
        self._winners_in = read or self._run

    def __iter__(self) -> Iterator[bytes | Break]:
        hands = 0
        singles: dict[str, bytes] = {}  # the quick way through a hand a line
        for number, cells in self._rows:
            winners = singles.get(cells[0]) if len(cells) == 1 else None
            if winners is None and is_blank(cells):
                yield "blank"
                continue
            if winners is None and is_comment_or_caption([cell[:_SAMPLE] for cell in cells[:_SAMPLE]]):
                if _CAPTION.match(" ".join(cells)):
                    yield "caption"
                continue
            if winners is None:
                check_hands(self.grid.source, len(cells))
                winners = self._read(number, cells, is_first=not hands)
                if len(cells) == len(winners) == 1 and self.labels.winner(cells[0]):
                    singles[cells[0]] = winners
            if winners:
                hands += len(winners)
                if len(winners) > 1 and len(self.long_lines) < 2:
                    self.long_lines.append(number)
                check_hands(self.grid.source, hands)
                yield winners

    def hands(self, shoes: Iterable[bytes | bytearray], how: str) -> Hands:
        hands = hands_in(self.grid.source, shoes, [how], self.notes)
        if self._order == "newest_first":
            hands.reverse(within_shoes=len(self.long_lines) < 2 or len(hands.lengths) == 1)
        return hands

    def _run(self, cells: list[str]) -> bytes:
        return self.labels.run(_unnumbered(body_of(cells), self.labels, fewest=2))

    def _read(self, number: int, cells: list[str], is_first: bool) -> bytes:
        try:
            return self._winners_in(cells)
        except UnknownLabel as unknown:
            if is_first and self._is_title(words_of(cells, self.labels)):
                self.notes.append(title_note(self.grid, number, cells))
            elif is_first or not self._closes_with_totals((number, cells)):
                raise self.labels.unknown(unknown.text, self.grid.place(number)) from None
            return b""

    def _is_title(self, words: list[str]) -> bool:
        """Return whether a first line is a title. One that is mostly winners, or nearly a winner, is mistyped."""
        if 2 * sum(bool(self.labels.winner(word)) or word.isdigit() for word in words) > len(words) or not words:
            return False
        is_near = difflib.get_close_matches(folded(words[0]), self.labels.known, cutoff=_LIKE_A_LABEL)
        return len(words) > 1 or not (len(words[0]) < 3 or is_near)

    def _closes_with_totals(self, first: Row) -> bool:
        rest = list(islice((row for row in chain([first], self._rows) if is_filled(row[1])), MOST_CLOSING_ROWS + 1))
        if not are_totals([cells for _, cells in rest], self.labels):
            return False
        self.notes.append(totals_note(self.grid, [number for number, _ in rest]))
        return True


def are_totals(rows: list[list[str]], labels: Labels) -> bool:
    """Return whether lines are like `Total: 148` or `B 62, P 76`: with a count, and no shoe, even mistyped."""
    lines = [words_of(cells, labels) for cells in rows[:MOST_CLOSING_ROWS]]
    if len(lines) < len(rows) or any(2 * sum(map(bool, map(labels.winner, words))) > len(words) for words in lines):
        return False
    texts = [" ".join(words) for words in lines]
    return any(re.search(TOTALS_WORDS, text) or re.search(r"[^\W\d].*\d|\d\W+[^\W\d]", text) for text in texts)


def shoes_between(lines: Iterable[bytes | Break], *dividers: Break) -> Iterator[bytearray]:
    shoe = bytearray()
    for line in lines:
        if isinstance(line, bytes):
            shoe += line
        elif line in dividers:
            yield shoe
            shoe = bytearray()
    yield shoe
