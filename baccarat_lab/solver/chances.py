"""Carries the chance of every (state, bankroll) through a session, one hand at a time."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ..engine.money import MAX_BANKROLL
from ..engine.terms import COMPLETED, PLAYING, Terms
from ..game.drawing import HANDS_PER_FRESH_SHOE
from .moves import FIRST_STATE, Moves
from .probes import Refused

MOST_STATES = 3_000_000
STOP_UNDER = 1e-12  # the chance still in play
DROP_UNDER = 1e-40  # the chance of a single state
_REPORT_EVERY = 50_000


@dataclass
class Solution:
    ends: dict[tuple[int, int], float] = field(default_factory=lambda: defaultdict(float))  # by reason and bankroll
    hands: float = 0.0
    bets: float = 0.0
    wagered: float = 0.0
    left_out: float = 0.0
    most_states: int = 1


class Graph:
    """A node is a state and a bankroll. Each is expanded once in Python, and then carried forward with numpy."""

    def __init__(self, moves: Moves, terms: Terms) -> None:
        self.moves, self.terms = moves, terms
        self.index: dict[int, int] = {}
        self.state, self.cash = array("q"), array("q")
        self.source, self.target, self.chance = array("q"), array("q"), array("d")
        self.stake = np.zeros(0)  # below zero where the session ends before the hand
        self.expanded = np.zeros(0, bool)
        self.ended = np.zeros(0)

    def node(self, state: int, cash: int) -> int:
        node = self.index.setdefault(cash << 32 | state, len(self.state))
        if node == len(self.state):
            if cash >= MAX_BANKROLL:
                raise Refused(
                    f"its bankroll can pass {MAX_BANKROLL / 100:.0e}, which a max_bet or a stop_win would prevent"
                )
            self.state.append(state)
            self.cash.append(cash)
        return node

    def expand(self, nodes: np.ndarray) -> None:
        move_of, node_of, stop_reason, stakes = self.moves.move, self.node, self.terms.stop_reason, []
        for node in nodes.tolist():
            cash = self.cash[node]
            end, stake, branches, _ = move_of(self.state[node], cash)
            stakes.append(stake if end == PLAYING else -1)
            for chance, profit, state in branches or ((1.0, 0, end),):
                self.source.append(node)
                self.chance.append(chance)
                self.target.append(node_of(end or stop_reason(cash + profit) or state, cash + profit))
        self.stake[nodes] = stakes
        self.expanded[nodes] = True

    def fit(self, mass: np.ndarray) -> np.ndarray:
        """Lengthen the arrays for the nodes found since."""
        more = len(self.state) - len(self.stake)
        if more:
            self.stake, self.expanded, self.ended = (
                np.pad(part, (0, more)) for part in (self.stake, self.expanded, self.ended)
            )
        return np.pad(mass, (0, len(self.state) - len(mass))) if len(mass) < len(self.state) else mass

    def deal(self, mass: np.ndarray) -> np.ndarray:
        """The chances one hand later. Those of ended sessions go to `ended`."""
        carried = mass[np.frombuffer(self.source, np.int64)] * np.frombuffer(self.chance)
        mass = self.fit(np.bincount(np.frombuffer(self.target, np.int64), carried, len(self.state)))
        over = np.flatnonzero(np.frombuffer(self.state, np.int64) < FIRST_STATE)
        self.ended[over] += mass[over]
        mass[over] = 0
        return mass

    def moved(self, mass: np.ndarray, state_for: Callable[[int], int], onto: Graph) -> np.ndarray:
        """The live nodes, with other states."""
        live = np.flatnonzero(mass)
        states = {state: state_for(state) for state in np.unique(np.array(self.state)[live]).tolist()}
        if onto is self and all(old == new for old, new in states.items()):
            return mass
        targets = [onto.node(states[self.state[node]], self.cash[node]) for node in live.tolist()]
        return onto.fit(np.bincount(targets, mass[live]))

    def collect(self, solution: Solution) -> None:
        for node in np.flatnonzero(self.ended).tolist():
            solution.ends[self.state[node], self.cash[node]] += self.ended[node]


def carry(moves: Moves, terms: Terms, hands: int, limit: int | None, progress: Callable[[int, int], None]) -> Solution:
    """`progress` is given the hand and the number of live states. An explicit `limit` turns off early refusal."""
    graph, solution, growth = Graph(moves, terms), Solution(), list[tuple[int, int]]()
    graph.node(moves.first(), terms.bankroll)
    mass, most = graph.fit(np.ones(1)), limit or MOST_STATES
    for hand in range(hands):
        if hand % HANDS_PER_FRESH_SHOE == 0:
            mass = graph.moved(mass, moves.new_shoe, graph)
        live = int(np.count_nonzero(mass))
        solution.most_states = max(solution.most_states, live)
        growth = [*growth[-4:], (len(moves.states), sum(freezer.longest for freezer in moves.freezers))]
        if live > most or (limit is None and _will_outgrow(growth, hands - hand)):
            how = "has more than" if live > most else "is on course to pass"
            raise Refused(f"at hand {hand + 1} it {how} the limit of {most:,} live states (see --max-states)")
        if len(graph.state) > max(most, 3 * live):  # most nodes belong to hands long past
            graph.collect(solution)
            old, states, graph = graph, moves.forget(), Graph(moves, terms)
            mass = old.moved(mass, lambda number, states=states: moves.number(states[number]), graph)  # type: ignore[misc]
        fresh = np.flatnonzero((mass > 0) & ~graph.expanded)
        for first in range(0, max(len(fresh), 1), _REPORT_EVERY):
            progress(hand, live)
            graph.expand(fresh[first : first + _REPORT_EVERY])
            if len(graph.state) > 4 * most:
                raise Refused(f"at hand {hand + 1} it passes the limit of {most:,} live states (see --max-states)")
        solution.hands += float(mass[graph.stake >= 0].sum())
        solution.bets += float(mass[graph.stake > 0].sum())
        solution.wagered += float((mass * np.maximum(graph.stake, 0)).sum())
        mass = graph.deal(mass)
        dropped = mass < (np.inf if mass.sum() < STOP_UNDER and hand + 1 < hands else DROP_UNDER)
        solution.left_out += float(mass[dropped].sum())
        mass[dropped] = 0
        if dropped.all():
            break
    graph.collect(solution)
    for node in np.flatnonzero(mass).tolist():
        solution.ends[COMPLETED, graph.cash[node]] += mass[node]
    return solution


def _will_outgrow(growth: list[tuple[int, int]], hands_left: int) -> bool:
    """Whether the states multiply with every hand while a list in them keeps getting longer, as Labouchere's does."""
    (earlier, shorter), (states, longer) = growth[0], growth[-1]
    factor = (states / earlier) ** (1 / 4)
    return bool(
        states > 40_000
        and longer > shorter
        and factor > 1.3
        and states * factor ** min(hands_left, 20) > 10 * MOST_STATES
    )
