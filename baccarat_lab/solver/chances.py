"""Carries the chance of every (state, bankroll) through a session, one hand at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ..engine.terms import COMPLETED, Terms
from ..game.drawing import HANDS_PER_FRESH_SHOE
from .graph import Graph
from .moves import Moves
from .probes import Refused

MOST_STATES = 3_000_000
STOP_UNDER = 1e-12  # the chance still in play
DROP_UNDER = 1e-40  # the chance of a single state
_AT_ONCE = 200_000


@dataclass
class Solution:
    ends: dict[tuple[int, int], float] = field(default_factory=lambda: defaultdict(float))  # by reason and bankroll
    hands: float = 0.0
    bets: float = 0.0
    wagered: float = 0.0
    left_out: float = 0.0
    most_states: int = 1

    def add_ends(self, reasons: np.ndarray, cash: np.ndarray, chances: np.ndarray) -> None:
        for *end, chance in zip(*(column[chances > 0].tolist() for column in (reasons, cash, chances)), strict=True):
            self.ends[end[0], end[1]] += chance


def carry(moves: Moves, terms: Terms, hands: int, limit: int | None, progress: Callable[[int, int], None]) -> Solution:
    """`progress` is given the hand and the number of live states. An explicit `limit` turns off early refusal."""
    graph, solution, growth = Graph(moves, terms), Solution(), list[tuple[int, int]]()
    graph.nodes(np.array([moves.first()]), np.array([terms.bankroll]))
    mass, most = graph.fit(np.ones(1)), limit or MOST_STATES
    for hand in range(hands):
        if hand % HANDS_PER_FRESH_SHOE == 0:
            mass = graph.moved(mass, moves.new_shoe, graph)
        live = int(np.count_nonzero(mass))
        solution.most_states = max(solution.most_states, live)
        growth = [*growth[-4:], (live, sum(freezer.longest for freezer in moves.freezers))]
        if live > most or (limit is None and _will_outgrow(growth, hands - hand)):
            how = "has more than" if live > most else "is on course to pass"
            raise Refused(f"at hand {hand + 1} it {how} the limit of {most:,} live states (see --max-states)")
        if len(graph.state) > max(most, 3 * live):  # most nodes belong to hands long past
            solution.add_ends(graph.state, graph.cash, graph.ended)
            old, states, graph = graph, moves.forget(), Graph(moves, terms)
            mass = old.moved(mass, lambda number, states=states: moves.number(states[number]), graph)  # type: ignore[misc]
        fresh = np.flatnonzero((mass > 0) & ~graph.expanded)
        progress(hand, live)
        for first in range(0, len(fresh), _AT_ONCE):
            graph.expand(fresh[first : first + _AT_ONCE])
            if len(graph.state) > 4 * most:
                raise Refused(f"at hand {hand + 1} it passes the limit of {most:,} live states (see --max-states)")
        mass = graph.fit(mass)
        solution.hands += float(mass[graph.stake >= 0].sum())
        solution.bets += float(mass[graph.stake > 0].sum())
        solution.wagered += float((mass * np.maximum(graph.stake, 0)).sum())
        mass = graph.deal(mass)
        dropped = mass < (np.inf if mass.sum() < STOP_UNDER and hand + 1 < hands else DROP_UNDER)
        solution.left_out += float(mass[dropped].sum())
        mass[dropped] = 0
        if dropped.all():
            break
    solution.add_ends(graph.state, graph.cash, graph.ended)
    solution.add_ends(np.full(len(mass), COMPLETED), graph.cash, mass)
    return solution


def _will_outgrow(growth: list[tuple[int, int]], hands_left: int) -> bool:
    """Whether the states multiply with every hand while a list in them keeps getting longer, as Labouchere's does."""
    (earlier, shorter), (states, longer) = growth[0], growth[-1]
    factor = (states / earlier) ** (1 / 4)
    return bool(
        states > 40_000
        and longer > shorter
        and factor > 1.3
        and states * factor ** min(hands_left, 20) > 5 * MOST_STATES
    )
