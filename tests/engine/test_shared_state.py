"""State that `start()` ties together is tied the same way in every session, and shared with none."""

import numpy as np
import pytest
from helpers import quietly, run

from baccarat_lab import Bet, Strategy, StrategyError, exact


class Plain(Strategy):
    """Stakes 1 more for each hand seen."""

    def start(self):
        self._seen = 0

    def bet(self, table):
        table.place(Bet.PLAYER, 1 + self.seen())

    def seen(self):
        return self._seen

    def observe(self, hand):
        self._seen += 1


class OverSelf(Plain):
    def start(self):
        self._seen = 0
        self._readers = {"seen": lambda: self._seen}

    def seen(self):
        return self._readers["seen"]()


class Tied(Plain):
    def seen(self):
        return self._read()

    def observe(self, hand):
        self._note(1)


class BoundMethod(Tied):
    def start(self):
        self._hands = hands = []
        self._note = self._hands.append
        self._read = lambda held=hands: len(held)


class Nonlocal(Tied):
    def start(self):
        import math

        seen = 0

        def note(hands):
            nonlocal seen
            seen += math.floor(hands)

        self._note = note
        self._read = lambda: seen


class ArrayView(Plain):
    def start(self):
        self._all = np.zeros(4)
        self._last = self._all[2:]

    def seen(self):
        return float(self._all[3])

    def observe(self, hand):
        self._last[1] += 1


@pytest.mark.parametrize("strategy", [OverSelf, BoundMethod, Nonlocal, ArrayView])
def test_every_session_starts_afresh(strategy):
    result = run(strategy, session={"hands": 4}, sessions=3, interpret=True)
    assert result.sessions["wagered"].to_list() == [1 + 2 + 3 + 4] * 3


def solved(strategy):
    return quietly(exact, {"table": {"shuffle": "every_hand"}, "session": {"hands": 4}, "strategies": [strategy]})


def test_the_solver_follows_a_function_of_the_fields():
    assert solved(OverSelf).summary["wagered"][0] == pytest.approx(10)


@pytest.mark.parametrize("strategy", [BoundMethod, Nonlocal, ArrayView])
def test_the_solver_refuses_other_ties(strategy):
    with pytest.raises(StrategyError, match="a closure, a bound method or a view"):
        solved(strategy)
