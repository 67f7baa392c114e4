"""Load and start a second copy of each strategy that might depend on the clock or on an unseeded generator.

The run plays both copies, and refuses the strategy if their bets differ.
"""

from __future__ import annotations

import contextlib
import io
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..engine.snapshot import Snapshot
from ..game.paytable import Paytable
from ..plugins.isolation.clocks import OtherClock
from ..plugins.isolation.generators import seeded_generators
from ..plugins.isolation.reachable import PLAY_HOOKS, START_HOOKS, ReachableState
from ..plugins.isolation.suspects import Suspects, suspects_in
from ..plugins.libraries import Authorship, is_bundled
from ..plugins.loading import imported_afresh, local_modules
from ..plugins.registry import BUNDLED, FILE, PYTHON
from .cells import Cell


class Twin(NamedTuple):
    """The second copy of a cell's strategies. It has its own side bets, and so its own pay table."""

    starts: list[Snapshot]
    paytable: Paytable
    suspects: Suspects


def twins_of(cells: Sequence[Cell], make_cells_again: Callable[[], list[Cell]]) -> dict[str, Twin]:
    """Return a twin for each cell that needs one, by label."""
    plugins = {entry.plugin for cell in cells for entry in cell.entry.chain}
    installed = {plugin.cls.__module__ for plugin in plugins if plugin.origin not in (BUNDLED, FILE, PYTHON)}
    chains = {cell.label: tuple(entry.plugin.cls for entry in cell.entry.chain) for cell in cells}
    own = {chain for chain in chains.values() if not all(map(is_bundled, chain))}
    suspects = {chain: suspects_in(chain, installed | local_modules) for chain in own}
    suspects = {chain: found for chain, found in suspects.items() if found.names}
    if not suspects:
        return {}
    classes = [cls for chain in suspects for cls in chain]
    names = {name for found in suspects.values() for name in found.names}
    functions = ReachableState(classes, hooks=START_HOOKS + PLAY_HOOKS, quick=True).functions
    clock = OtherClock(names, Authorship(classes), functions)
    with seeded_generators(), imported_afresh(installed), clock.shown(0), contextlib.redirect_stderr(io.StringIO()):
        again = make_cells_again()
    return {
        cell.label: Twin([entry.start for entry in twin.entry.chain], twin.terms.paytable, suspects[chains[cell.label]])
        for cell, twin in zip(cells, again, strict=True)
        if chains[cell.label] in suspects
    }
