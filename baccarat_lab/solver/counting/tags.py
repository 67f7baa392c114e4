"""Work out a bet's effects of removal, and the whole tags that follow them best."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...game.cards import Card
from ...game.enumeration import Shoe, full_shoe
from ...game.paytable import Paytable
from ...game.usual_bets import needs_of

RANKS_OF_POINTS = np.array([4, 1, 1, 1, 1, 1, 1, 1, 1, 1])
MOST_LEVEL = 10


def effects_of_removal(decks: int, paytable: Paytable, bet: int) -> list[float]:
    """Return the change in a unit's mean result when one card of each point value leaves a full shoe. Raise Inexact."""
    whole = full_shoe(decks).odds(bet, paytable).house_edge
    sees_ranks = paytable.is_by_rule(bet) or needs_of(paytable.rule_of(bet)) in ("ranks", "suits")
    tens = range(10, 14) if sees_ranks else [10]
    effects = []
    for ranks in (tens, *([points] for points in range(1, 10))):
        edges = [_without(decks, rank).odds(bet, paytable).house_edge for rank in ranks]
        effects.append(float(whole - sum(edges) / len(edges)))
    return effects


@lru_cache(maxsize=13)
def _without(decks: int, rank: int) -> Shoe:
    return Shoe(decks, [Card(rank)])


def correlation(tags: Sequence[float], effects: Sequence[float]) -> float:
    """Return the correlation of tags with effects over the 13 ranks, or 0 if either is constant."""
    first, second = (np.repeat(np.array(one, float), RANKS_OF_POINTS) for one in (tags, effects))
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(first) and np.ptp(second) else 0.0


def best_tags(effects: Sequence[float], level: int) -> list[int]:
    """Return the balanced tags, from -level to level, that correlate best with the effects.

    Tags are added a point value at a time, keeping the greatest product with the effects for each sum and sum of
    squares. The correlation of balanced tags follows from those alone, so none that could be the best is lost.
    """
    middle = 13 * level
    best = np.full((2 * middle + 1, 13 * level**2 + 1), -np.inf)
    best[middle, 0] = 0
    chosen = []
    for ranks, effect in zip(RANKS_OF_POINTS.tolist(), effects, strict=True):
        before, best, tags = best, np.full(best.shape, -np.inf), np.zeros(best.shape, np.int8)
        for tag in range(-level, level + 1):
            reached = np.roll(before, (ranks * tag, ranks * tag**2), (0, 1)) + ranks * tag * effect
            np.putmask(tags, reached > best, tag)
            np.maximum(best, reached, out=best)
        chosen.append(tags)
    scores = best[middle, 1:] / np.sqrt(np.arange(1, best.shape[1]))
    total, squares = middle, 1 + int(np.argmax(scores >= scores.max() * (1 - 1e-12)))  # of multiples, the smallest
    found = []
    for ranks, tags in zip(reversed(RANKS_OF_POINTS.tolist()), reversed(chosen), strict=True):
        found.append(tag := int(tags[total, squares]))
        total, squares = total - ranks * tag, squares - ranks * tag**2
    return found[::-1]
