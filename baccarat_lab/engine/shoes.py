"""Lay shoes out as the engine reads them.

A shoe is a run of `words`: a header (its number of hands, and above that the burn card shown), then one coup a hand.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from ..game.drawing import HANDS_PER_FRESH_SHOE

BURN_AT = 40
NO_SHOE = -1


def hands_in(header: int) -> int:
    return header & ((1 << BURN_AT) - 1)


def burn_card_of(header: int) -> int:
    """Return the burn card in a shoe's header, or 0 if none was shown."""
    return header >> BURN_AT


class Shoes(Protocol):
    words: memoryview

    def find(self, session: int, shoe: int) -> int:
        """Return where a shoe starts in `words`, or NO_SHOE. A session's shoes are asked for in order."""

    def stream(self, session: int) -> int:
        """Return the key of the session's `table.random()`."""


class WholeShoes(NamedTuple):
    """`WholeShoes` has some shoes end to end in `words`, and where each ends."""

    words: np.ndarray
    ends: np.ndarray


FindWhole = Callable[[np.ndarray, np.ndarray], WholeShoes]  # given each shoe's session, and its number in that session


class Dealing(NamedTuple):
    """`Dealing` holds the settings that, together with the seed, decide the cards."""

    decks: int
    reshuffled: bool
    cut_card: int

    @property
    def most_hands(self) -> int:
        """Return an upper bound on the hands in a shoe."""
        return HANDS_PER_FRESH_SHOE if self.reshuffled else (52 * self.decks - self.cut_card) // 4 + 2

    @property
    def usual_hands(self) -> float:
        return HANDS_PER_FRESH_SHOE if self.reshuffled else max(1, (52 * self.decks - self.cut_card - 8) / 4.94 + 1.5)


class Recording(NamedTuple):
    """A `Recording` holds shoes laid out as `words`, and where each starts."""

    words: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, coups: np.ndarray, lengths: np.ndarray) -> Recording:
        before = np.cumsum(lengths) - lengths
        return cls(np.insert(coups.astype(np.int64), before, lengths), before + np.arange(len(lengths)))

    @property
    def lengths(self) -> np.ndarray:
        return np.asarray(self.words[self.starts])
