"""Find how many hands a shoe has, and a session of such shoes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ..codegen import native
from ..engine.shoes import Dealing, hands_in
from ..game.drawing import HANDS_PER_FRESH_SHOE
from .dealer import dealer
from .workspace import new_workspace

_SHOES = 100_000  # which give the mean length to about 0.005 hands
_INTERPRETED_SHOES = 200
_SEED = 0x1E46  # never the config's, so that no figure depends on that
_NEGLIGIBLE = 1e-12
_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True, eq=False)
class Lengths:
    """`Lengths` has the chance of each number of hands, from `shortest` up."""

    shortest: int
    chances: np.ndarray

    @classmethod
    def always(cls, hands: int) -> Lengths:
        return cls(hands, np.ones(1))

    @property
    def longest(self) -> int:
        return self.shortest + len(self.chances) - 1

    @property
    def mean(self) -> float:
        return self.shortest + float(self.chances @ np.arange(len(self.chances)))

    def ends_after(self, hands: int) -> float:
        """Return the chance that there are no more hands, once so many have been dealt."""
        if hands >= self.longest:
            return 1.0
        return float(self._endings[hands - self.shortest]) if hands >= self.shortest else 0.0

    @cached_property
    def _endings(self) -> np.ndarray:
        return np.asarray(self.chances / np.cumsum(self.chances[::-1])[::-1])

    def in_turn(self, turn: int) -> int:
        """Return one length of an endless series, in which each comes as often as it should and evenly spread."""
        return self.shortest + int(np.searchsorted(np.cumsum(self.chances)[:-1], (0.5 + turn * _GOLDEN) % 1))

    def of_session(self, shoes: int, hands: int) -> Lengths:
        """Return the lengths of a session that ends after so many of these shoes, or so many hands if that is first."""
        if shoes * self.shortest >= hands or len(self.chances) == 1:
            return Lengths.always(min(hands, shoes * self.shortest))
        total = self
        for bit in f"{shoes:b}"[1:]:
            total = total._followed_by(total)
            total = total._followed_by(self) if bit == "1" else total
        kept = max(hands - total.shortest, 0)
        if kept >= len(total.chances):
            return total
        return Lengths(min(total.shortest, hands), np.append(total.chances[:kept], total.chances[kept:].sum()))

    def _followed_by(self, other: Lengths) -> Lengths:
        size = len(self.chances) + len(other.chances) - 1
        chances = np.fft.irfft(np.fft.rfft(self.chances, size) * np.fft.rfft(other.chances, size), size)
        return _trimmed(self.shortest + other.shortest, chances)


@cache
def shoe_lengths(dealing: Dealing) -> Lengths:
    """Return a shoe's lengths. With a cut card they are counted on shoes from the real dealer, burn and all."""
    if dealing.reshuffled:
        return Lengths.always(HANDS_PER_FRESH_SHOE)
    workspace = new_workspace(_SEED, dealing, dealing.most_hands)
    shoe = np.empty(dealing.most_hands + 2, np.int64)
    deal, space, address = dealer().deal, workspace.ctypes.data, shoe.ctypes.data
    shoes = _SHOES if native.is_allowed() else _INTERPRETED_SHOES
    return _trimmed(0, np.bincount([hands_in(deal(space, 1, number, address)) for number in range(1, shoes + 1)]))


def _trimmed(shortest: int, weights: np.ndarray) -> Lengths:
    first, last = np.flatnonzero(weights > _NEGLIGIBLE)[[0, -1]].tolist()
    kept = np.maximum(weights[first : last + 1], 0)
    return Lengths(shortest + first, kept / kept.sum())
