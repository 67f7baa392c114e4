"""Read a Big Road: a column for each streak, with tails that turn right. A tie is in or under the cell before it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise
from operator import itemgetter

from ...errors import DataError
from ...game.bets import Bet
from ...game.roads import ROWS
from ..board import Block, Board, board_of
from ..doubt import Doubt, Reading
from ..hands import Hands, hands_in
from .view import Fit, GridView

_FEWEST_STREAKS = 4
_MOST_TRIES = 20  # for each column, at telling a tail from the streak that it touches
_TIE = bytes([Bet.TIE])

Cell = tuple[int, int]  # column, row


def fit(view: GridView) -> Fit:
    if view.columns or not view.board.blocks:
        return Fit.NO
    try:
        roads = [_Road(view.board, part) for part in view.board.parts]
    except DataError:
        return Fit.NO
    if not any(road.depth > 1 for road in roads):
        return Fit.NO  # one row is the same hands however it is read
    whole = roads[:-1] if len(roads) > ROWS else roads  # the sample may cut the last
    return Fit.WELL if all(road.alternates and next(road.readings(), None) for road in whole) else Fit.NO


def read(view: GridView) -> Hands:
    board = board_of(view.grid, view.labels, view.grid.rows())
    shoes = []
    for part in board.parts:
        place = view.grid.place(part.numbers[0])
        readings = list(islice(_Road(board, part).readings(), 2))
        if not readings:
            problem = "this is not a Big Road, whose streaks run down from the top row and turn only when blocked."
            raise DataError(problem, "Check its cells, or choose another layout.", place=place)
        if len(readings) > 1:
            problem = "a tail touches a later streak of the same side, so the road does not show where it ends."
            if not view.options.layout:
                longest = Reading("layout", "big_road", "a Big Road, with each tail as long as it can be")
                raise Doubt(f"{problem} Is it the longer?", [longest], "If not, write the shoe as a line.", place=place)
            board.notes.append(f"{place}: {problem} The tail is taken to be as long as it can be.")
        shoes.append(readings[0])
    return hands_in(view.grid.source, shoes, ["a Big Road, a column for each streak"], board.notes)


class _Road:
    def __init__(self, board: Board, block: Block) -> None:
        self.cells: dict[Cell, bytes] = {}  # a decision and the ties after it, or only ties
        for column, texts in enumerate(block.columns):
            for row, text in filter(itemgetter(1), enumerate(texts)):
                place = board.grid.place(block.numbers[row])
                self.cells[column, row] = board.labels.run_at(text, place)
                if len(self._side((column, row))) > 1:
                    raise DataError("a cell holds several decisions.", "Give each its own.", place=place)
        if self._is_on_its_side(block):
            self.cells = {(row, column): marks for (column, row), marks in self.cells.items()}
        self.depth = 1 + max(row for _, row in self.cells)
        self.tops = sorted(cell for cell in self.cells if cell[1] == 0)

    def _is_on_its_side(self, block: Block) -> bool:
        """Return whether the block has a streak in each row, as a list of the road's columns does."""
        sides: list[set[bytes]] = [set() for _ in block.numbers]
        for cell in self.cells:
            sides[cell[1]] |= {self._side(cell)} - {b""}
        is_streaks = all(len(one) == 1 and one != other for one, other in pairwise(sides)) and len(sides[-1]) == 1
        return is_streaks and block.height >= _FEWEST_STREAKS and len(block.columns) > 1 and not block.has_holes

    def _side(self, cell: Cell) -> bytes:
        return self.cells[cell].replace(_TIE, b"")

    @property
    def alternates(self) -> bool:
        """Return whether enough columns change side, and none repeats it unless a column of ties lies between."""
        sides = list(map(self._side, self.tops))
        is_repeated = any(one and one == other for one, other in pairwise(sides))
        return sum(map(bool, sides)) >= _FEWEST_STREAKS and not is_repeated

    def readings(self) -> Iterator[bytes]:
        """Yield the winners for each order of the cells that draws this road, with the longest tails first."""
        begun: list[tuple[int, list[Cell]]] = [(0, [])]  # how many streaks are drawn, and their cells in order
        for _ in range(_MOST_TRIES * (len(self.tops) + ROWS)):
            if not begun:
                return
            drawn, cells = begun.pop()
            if drawn < len(self.tops):
                begun += [(drawn + 1, cells + streak) for streak in self._streaks(self.tops[drawn], set(cells))]
            elif len(cells) == len(self.cells):
                yield b"".join(self.cells[cell] for cell in cells)

    def _streaks(self, top: Cell, used: set[Cell]) -> list[list[Cell]]:
        """Return each list of cells that the streak from this top cell may have, shortest first."""
        if top in used:
            return [[]]
        side = self._side(top)

        def continues(cell: Cell) -> bool:
            return cell in self.cells and cell not in used and (not side or self._side(cell) in (side, b""))

        column, row = top
        streak = [top]
        while continues((column, row + 1)):
            row += 1
            streak.append((column, row))
        shorter = []
        is_blocked = row + 1 >= max(ROWS, self.depth) or (column, row + 1) in used
        while is_blocked and continues((column + 1, row)):
            column += 1
            if all(continues((column, above)) for above in range(row)):  # the streak in that column may own this cell
                shorter.append(streak.copy())
            streak.append((column, row))
        return [*shorter, streak]
