"""Work out what it takes to live on a real edge."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

_HALVINGS = 45


class Risk(NamedTuple):
    n0_hands: float
    kelly_bankroll: float | None  # None where no session lost
    lifetime_ruin: float


def risk_of(profits: np.ndarray, mean: float, hands_a_session: float, bankroll: float) -> Risk:
    """Return the risk of sessions that spread as these `profits` do, around a `mean` that is known far better."""
    shifted = profits - profits.mean() + mean
    n0_hands = float(shifted.var() / mean**2 * hands_a_session)
    worst = -float(shifted.min())
    if worst <= 0:
        return Risk(n0_hands, None, 0.0)
    share = _root(lambda share: float(np.mean(shifted / (1 + share * shifted))), 1 / worst)
    # The usual diffusion formula is too high for a skewed bet, so the exponent is solved for.
    most = math.log(len(profits)) / worst
    exponent = _root(lambda exponent: -float(np.mean(np.expm1(-exponent * shifted))), most)
    return Risk(n0_hands, 1 / share, math.exp(-exponent * bankroll))


def _root(function: Callable[[float], float], high: float) -> float:
    """Return the root of a function that is positive just above 0, and negative near `high`."""
    low = 0.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if function(middle) > 0 else (low, middle)
    return high
