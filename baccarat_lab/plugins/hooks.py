"""Define the hooks that a plugin implements."""

from __future__ import annotations

import pluggy

from ..engine.strategy import Strategy
from ..game.side_bets import SideBet

PROJECT = "baccarat_lab"
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Decorate a plugin's `lab_strategies()` or `lab_bets()`, which returns the list of classes that it offers."""
hookspec = pluggy.HookspecMarker(PROJECT)


@hookspec
def lab_strategies() -> list[type[Strategy]]:
    """Return the strategy classes that this plugin offers."""
    raise NotImplementedError


@hookspec
def lab_bets() -> list[type[SideBet]]:
    """Return the side bet classes that this plugin offers."""
    raise NotImplementedError
