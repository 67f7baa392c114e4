"""Choose a grid's layout, and decide what happens when none fits, or several do."""

from __future__ import annotations

from ...errors import DataError, quote, suggest
from ...game.names import plain_name
from ..grid import Grid
from ..hands import Hands, NoHands
from ..options import Options, advice
from . import bead_plate, big_road, hand_rows, run_lengths, shoe_blocks, shoe_columns, shoe_rows
from .layout import Fit, GridView, RecordLayout

_MODULES = (hand_rows, shoe_rows, shoe_columns, shoe_blocks, bead_plate, big_road, run_lengths)
LAYOUTS: dict[str, RecordLayout] = {module.LAYOUT.name: module.LAYOUT for module in _MODULES}


def layout_named(typed: str) -> str:
    name = next((name for name in LAYOUTS if plain_name(name) == plain_name(typed)), None)
    if name is None:
        raise DataError(f"There is no layout {quote(typed)}.", suggest(typed, LAYOUTS))
    return name


def read_grid(grid: Grid, options: Options) -> Hands:
    if not grid.head:
        fix = "It should hold a shoe a line, such as BPBBT, or a hand a row."
        raise NoHands(f"{grid.source} is empty.", fix, about=grid.source)
    view = GridView(grid, options)
    chosen, others = (_asked_for(view, LAYOUTS[options.layout]), []) if options.layout else _likeliest(view)
    try:
        hands = chosen.read(view)
    except DataError as fault:
        raise _with_other_readings(fault, view, others) from None
    hands.how += grid.how
    hands.notes += grid.notes
    if others:
        readings = " or ".join(other.said for other in others)
        fix = f"If so, use {advice('layout', *(other.name for other in others))}."
        sure = f"--layout {chosen.name} confirms the first."
        hands.notes.insert(0, f"{grid.source} is read as {chosen.said}, but could be {readings}. {fix} {sure}")
    return hands


def _with_other_readings(fault: DataError, view: GridView, others: list[RecordLayout]) -> DataError:
    """Add to an error any other layout that does read the file, since that is the likelier fix."""
    working = [other for other in others if _reads(other, view)]
    if not working:
        return fault
    readings = " or ".join(other.said for other in working)
    fix = f"If this is {readings}, use {advice('layout', *(other.name for other in working))}."
    rest = "Otherwise correct it." if run_lengths.LAYOUT in working else fault.fix
    return type(fault)(fault.statement, f"{fix} {rest}".strip(), about=fault.place)


def _reads(layout: RecordLayout, view: GridView) -> bool:
    try:
        layout.read(view)
    except DataError:
        return False
    return True


def _asked_for(view: GridView, layout: RecordLayout) -> RecordLayout:
    if view.names_a_column and not layout.has_columns:
        problem = f"the layout {layout.name} has no column of winners or of shoes to name."
        raise DataError(problem, "Leave out either the layout or the column.", place=view.grid.source)
    return layout


def _likeliest(view: GridView) -> tuple[RecordLayout, list[RecordLayout]]:
    """Return the layout to read, and the others that fit well."""
    fits = {one: one.fit(view) for one in LAYOUTS.values() if one.has_columns or not view.names_a_column}
    best = max(fits, key=fits.__getitem__)
    others = [one for one, fit in fits.items() if fit >= Fit.WELL and one is not best]
    if fits[best] is Fit.NO:
        raise _nothing_fits(view.grid)
    if others and fits[best] is not Fit.AS_USUAL:
        readings = " or ".join(one.said for one in (best, *others))
        fix = f"Choose with {advice('layout', *(one.name for one in (best, *others)))}."
        raise DataError(f"this could be {readings}.", fix, place=view.grid.source)
    return best, others


def _nothing_fits(grid: Grid) -> NoHands:
    number, cells = grid.head[min(1, len(grid.head) - 1)]
    found = f"{grid.unit} {number} is {quote(' '.join(cells[:20]).strip())}"
    fix = "Name the winner's column with --column, or say what its labels mean with --codes."
    return NoHands(f"no winners such as B, P and T were found ({found}).", fix, place=grid.source)
