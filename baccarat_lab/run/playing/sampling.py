"""Decide how many of a cell's hands are valued exactly. It depends on the cell alone, not on the rest of its run."""

from __future__ import annotations

import math

from ...engine.stake_sample import Sampling
from ...engine.terms import Terms
from ...game.drawing import HANDS_PER_FRESH_SHOE

VALUED_SESSIONS = 10_000
_FEWEST_PLAYERS = 30
_ONE_IN = 1000  # sessions of a very large run
_SESSIONS_FOR_EACH_STEP = 60  # of the stride, so that a small run has all its hands valued
# The most sessions, and the longest stride. Longer sessions cost more, but may end after a few hands.
_OF_ONE_SHOE = VALUED_SESSIONS, 16
_OF_SEVERAL_SHOES = 2_000, 4


def of_some_hands(terms: Terms, units: int) -> Sampling:
    """Return a sample that costs little beside play, for a run of this many sessions or players."""
    is_one_shoe = terms.shoes == 1 or terms.hands <= HANDS_PER_FRESH_SHOE
    most_sessions, longest_stride = _OF_ONE_SHOE if is_one_shoe else _OF_SEVERAL_SHOES
    sessions = _sessions(terms, units, most_sessions)
    steps = max(sessions // _SESSIONS_FOR_EACH_STEP, 1)
    return Sampling(sessions, min(1 << (steps.bit_length() - 1), longest_stride), every_shoe=is_one_shoe)


def of_every_hand(terms: Terms, units: int) -> Sampling:
    """Return the first sessions, whole."""
    return Sampling(_sessions(terms, units, VALUED_SESSIONS))


def _sessions(terms: Terms, units: int, most: int) -> int:
    visits = terms.career.visits if terms.career else 1
    return min(units, max(math.ceil(most / visits), _FEWEST_PLAYERS, units // _ONE_IN)) * visits
