"""The solver sees all of a strategy's state and reads, or refuses; and its audit catches it if it does not."""

import datetime
import functools
import math
import runpy

import numpy as np
import pytest
from fuzzing.readers import IN_SIGHT, MODULE, OUT_OF_SIGHT
from helpers import quietly, write

from baccarat_lab import Bet, Strategy, StrategyError, Table, exact
from baccarat_lab.engine.purse import Purse
from baccarat_lab.engine.scoreboard import Scoreboard
from baccarat_lab.solver.sessions.moves import Moves

WAYS = {"B": 2292252566437888, "P": 2230518282592256, "T": 475627426473216}  # published
B, P, T = (ways / sum(WAYS.values()) for ways in WAYS.values())


def wagered(strategy, hands=10):
    config = {"table": {"shuffle": "every_hand"}, "session": {"hands": hands}, "strategies": [strategy]}
    return quietly(exact, config).summary["wagered"][0]


@pytest.fixture
def no_audit(monkeypatch):
    monkeypatch.setattr("baccarat_lab.solver.sessions.solve.audit", lambda *_: None)


class Waiter(Strategy):
    def bet(self, table):
        if len(table.history) >= 5 and len(table.decisions) >= 2 and table.decisions[-2:] == [Bet.BANKER] * 2:
            table.place(Bet.PLAYER, 10)


def test_a_list_read_behind_a_short_circuit(no_audit):
    two_decisions = [1 - T**dealt - dealt * (1 - T) * T ** (dealt - 1) for dealt in range(5, 10)]
    assert wagered(Waiter) == pytest.approx(10 * sum(two_decisions) * (B / (B + P)) ** 2)


def keeper(fields, setup, get, put):
    """Stakes 1, or 2 after a tie."""
    update = put.replace("@", "int(hand.winner is T)")
    bet = "        table.place(P, 1 + kept)"
    source = MODULE.format(fields=fields, setup=setup, reset=put.replace("@", "0"), get=get, bet=bet, update=update)
    return runpy.run_path(str(write("keeper.py", source)))["Fuzzed"]


@pytest.mark.parametrize("way", IN_SIGHT, ids=lambda way: way[3])
def test_state_in_fields_is_followed(way, no_audit):
    assert wagered(keeper(*way), hands=4) == pytest.approx(4 + 3 * T)


@pytest.mark.parametrize("way", OUT_OF_SIGHT, ids=lambda way: way[3])
def test_state_out_of_sight_is_refused(way, no_audit):
    with pytest.raises(StrategyError, match="all sessions share|__slots__|chooses what is copied"):
        wagered(keeper(*way), hands=4)


class Swallower(Strategy):
    way: int = 0

    def bet(self, table):
        reads = [lambda: table.hand_number, lambda: table.unseen[0], lambda: table.history.clear()]
        try:
            stake = reads[self.way]()
        except BaseException:
            stake = 10
        table.place(Bet.PLAYER, stake or 1)


def test_a_strategy_cannot_swallow_what_the_solver_raises(no_audit):
    assert wagered(Swallower) == pytest.approx(sum(range(1, 11)))
    for way, reason in ((1, "table.unseen"), (2, "changes the table's own list")):
        with pytest.raises(StrategyError, match=reason):
            wagered(Swallower(way=way))


@functools.cache
def root(number):
    return math.sqrt(number)


class WellKept(Strategy):
    since: datetime.date = datetime.date(2020, 1, 3)
    weights: object = np.arange(5000.0)

    def bet(self, table):
        table.place(Bet.PLAYER, self.since.day + self.weights[2] + root(4))


class Clocked(Strategy):
    def bet(self, table):
        table.place(Bet.PLAYER, 1 + datetime.date.today().day)


class Importer(Strategy):
    def bet(self, table):
        import os

        table.place(Bet.PLAYER, 1 + os.getpid() % 2)


def test_dates_models_and_caches_are_no_cause_to_refuse_but_the_world_outside_is():
    assert wagered(WellKept) == pytest.approx(70)
    for strategy, reason in ((Clocked, "reads the clock"), (Importer, "may bring in anything")):
        with pytest.raises(StrategyError, match=reason):
            wagered(strategy)


class Newfangled(Strategy):
    def bet(self, table):
        table.place(Bet.PLAYER, 1 + table.novelty)


def test_a_new_member_of_the_table_is_followed_or_refused_without_telling_the_solver(monkeypatch, no_audit):
    ties = property(lambda table: len(table._scoreboard.history) - len(table._scoreboard.decisions))
    monkeypatch.setattr(Table, "novelty", ties, raising=False)
    assert wagered(Newfangled, hands=4) == pytest.approx(4 + (1 + 2 + 3) * T)
    monkeypatch.setattr(Table, "novelty", property(lambda table: table._purse.cash < table._purse.opening))
    assert wagered(Newfangled, hands=2) == pytest.approx(2 + B)
    monkeypatch.setattr(Purse, "peak", 0, raising=False)
    monkeypatch.setattr(Scoreboard, "streak", lambda _: 0, raising=False)
    for read, name in ((lambda table: table._purse.peak, "peak"), (lambda t: t._scoreboard.streak(), "streak")):
        monkeypatch.setattr(Table, "novelty", property(read))
        with pytest.raises(StrategyError, match=f"`{name}`, which the solver does not follow"):
            wagered(Newfangled)


def test_the_audit_catches_a_solver_that_misses_a_read(monkeypatch):
    monkeypatch.setattr(Moves, "_open_lengths", lambda _: [])
    message = r"at hand \d+ \(after [BPT]+\) the engine bet 10 on player, and the solver bet nothing"
    with pytest.raises(StrategyError, match=message):
        wagered(Waiter)


def test_the_audit_catches_a_solver_that_misses_a_stop(monkeypatch):
    monkeypatch.setattr(Moves, "stop_reasons", lambda _, cash: 0 * cash)
    with pytest.raises(StrategyError, match="the engine ended with goal"):
        quietly(exact, {"session": {"hands": 10, "stop_win": 20}, "strategies": ["flat"]})
