"""Carry the chance of every (state, bankroll) through a session, one hand at a time."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...engine.endings import COMPLETED
from ...game.drawing import HANDS_PER_FRESH_SHOE
from .detail import Refused
from .graph import Graph
from .moves import Moves

MOST_STATES = 3_000_000
STOP_UNDER = 1e-12  # the chance still in play
DROP_UNDER = 1e-40  # the chance of a single state
_AT_ONCE = 200_000


class _Size(NamedTuple):
    states: int
    longest: int  # list in any of them


@dataclass
class Solution:
    """A `Solution` holds the chance of each end reason with each bankroll, and the means of one session."""

    ends: dict[tuple[int, int], float] = field(default_factory=lambda: defaultdict(float))
    hands: float = 0.0
    bets: float = 0.0
    wagered: float = 0.0
    left_out: float = 0.0
    most_states: int = 1

    def add_ends(self, reasons: np.ndarray, cash: np.ndarray, chances: np.ndarray) -> None:
        possible = (column[chances > 0].tolist() for column in (reasons, cash, chances))
        for reason, cents, chance in zip(*possible, strict=True):
            self.ends[reason, cents] += chance

    def add_graph(self, graph: Graph) -> None:
        """Add a graph's totals, once it has been carried as far as it will be."""
        self.add_ends(graph.state, graph.cash, graph.ended)
        self.hands += float(graph.visits[graph.stake >= 0].sum())
        self.bets += float(graph.visits[graph.stake > 0].sum())
        self.wagered += float((graph.visits * np.maximum(graph.stake, 0)).sum())


def carry(moves: Moves, bankroll: int, hands: int, limit: int | None, progress: Callable[[int, int], None]) -> Solution:
    """Carry the chances through a session.

    `progress` is given the hand and the number of live states. An explicit `limit` turns off early refusal.
    """
    most = limit or MOST_STATES
    solution = Solution()
    growth: deque[_Size] = deque(maxlen=5)
    graph = Graph(moves)
    graph.nodes(np.array([moves.first()]), np.array([bankroll]))
    mass = graph.fit(np.ones(1))
    for hand in range(hands):
        if hand % HANDS_PER_FRESH_SHOE == 0:
            mass = graph.moved(mass, moves.new_shoe, graph)
        live = int(np.count_nonzero(mass > 0))
        solution.most_states = max(solution.most_states, live)
        growth.append(_Size(live, sum(freezer.longest for freezer in moves.freezers)))
        if live > most or (limit is None and _will_outgrow(growth, hands - hand)):
            raise _too_many(hand, "has more than" if live > most else "is on course to pass", most)
        if len(graph.state) > max(most, 3 * live):  # most nodes belong to hands long past
            solution.add_graph(graph)
            graph, mass = _afresh(graph, mass)
        progress(hand, live)
        fresh = np.flatnonzero((mass > 0) & ~graph.expanded)
        for first in range(0, len(fresh), _AT_ONCE):
            graph.expand(fresh[first : first + _AT_ONCE])
            if len(graph.state) > 4 * most:
                raise _too_many(hand, "passes", most)
        mass = graph.deal(graph.fit(mass))
        is_done = mass.sum() < STOP_UNDER and hand + 1 < hands
        dropped = np.flatnonzero((mass < (np.inf if is_done else DROP_UNDER)) & (mass > 0))
        solution.left_out += float(mass[dropped].sum())
        mass[dropped] = 0
        if is_done:
            break
    solution.add_graph(graph)
    bankrolls, back = np.unique(graph.cash, return_inverse=True)
    solution.add_ends(np.full(len(bankrolls), COMPLETED), bankrolls, np.bincount(back, mass))
    return solution


def _afresh(old: Graph, mass: np.ndarray) -> tuple[Graph, np.ndarray]:
    """Return a new graph that has only the live nodes."""
    moves = old.moves
    states = moves.forget()
    graph = Graph(moves)
    return graph, old.moved(mass, lambda number: moves.number(states[number]), graph)


def _too_many(hand: int, how: str, most: int) -> Refused:
    return Refused(f"at hand {hand + 1} it {how} the limit of {most:,} live states (see --max-states)")


def _will_outgrow(growth: deque[_Size], hands_left: int) -> bool:
    """Return whether the states multiply on every hand while a list in them keeps growing, as in Labouchere."""
    earlier, now = growth[0], growth[-1]
    factor = (now.states / earlier.states) ** (1 / 4)
    return bool(
        now.states > 40_000
        and now.longest > earlier.longest
        and factor > 1.3
        and now.states * factor ** min(hands_left, 20) > 5 * MOST_STATES
    )
