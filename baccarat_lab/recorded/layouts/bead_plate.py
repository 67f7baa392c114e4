"""Read a bead plate, which is a grid that runs down each column in turn."""

from __future__ import annotations

from ...game.roads import ROWS
from ..board import Block, board_of
from ..hands import Hands, hands_in
from ..limits import LONGEST_SHOE
from .view import Fit, GridView


def fit(view: GridView) -> Fit:
    plates = view.board.parts
    if view.columns or not view.board.is_all_winners or not plates:
        return Fit.NO
    whole = plates[:-1] if len(view.board.blocks) > ROWS else plates  # the sample may cut the last
    are_shoes = all(one.height == ROWS and len(one.columns) > 1 and sum(one.depths) <= LONGEST_SHOE for one in whole)
    return Fit.WELL if are_shoes and all(map(_is_full, whole)) else Fit.NO


def _is_full(plate: Block) -> bool:
    """Return whether a plate has no gaps. Only its last column may stop short."""
    return plate.hangs_from_the_top and all(depth == plate.height for depth in plate.depths[:-1])


def read(view: GridView) -> Hands:
    board = board_of(view.grid, view.labels, view.grid.rows())
    shoes = (b"".join(board.winners(plate, column) for column in plate.columns) for plate in board.parts)
    for plate in board.parts:
        place = view.grid.place(plate.numbers[0])
        if not _is_full(plate):
            board.notes.append(f"{place}: this bead plate has gaps, which are passed over.")
        if plate.height > ROWS:
            problem = f"this bead plate has {plate.height:,} rows, not {ROWS}, and is read as one shoe."
            board.notes.append(f"{place}: {problem} If it is several, put an empty row between them.")
    return hands_in(view.grid.source, shoes, ["a bead plate, down each column"], board.notes)
