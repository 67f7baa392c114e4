"""Every run checks its compiled code, counts its replays, and survives a fault in the compiler."""

import ast
import weakref

import pytest
from compiler.both_ways import compiled, job_for
from helpers import plugin, run

from baccarat_lab import Bet, Strategy
from baccarat_lab.compiler import arithmetic
from baccarat_lab.compiler.types.compound import Compound
from baccarat_lab.engine.ledger import Ledger
from baccarat_lab.run.playing.play import play
from baccarat_lab.testing import check


class Toggler(Strategy):
    def new_shoe(self):
        self._lines = ([1, 2], [30, 40])

    def bet(self, table):
        scratch = [7] * table.hand_number
        table.place(Bet.BANKER, sum(self._lines[table.hand_number % 2]) + len(scratch))
        if table.hand_number == 60:
            table.place(Bet.TIE, table.hand_number ^ 4)


def falls_back(where):
    result = run(Toggler, sessions=20)
    assert not result.summary["compiled"][0]
    (note,) = result.notes
    assert where in note
    assert result.sessions.equals(run(Toggler, sessions=20, interpret=True).sessions)


@pytest.mark.usefixtures("empty_cache")
def test_the_audit_catches_a_wrong_operator(monkeypatch):
    monkeypatch.setitem(arithmetic._BITWISE, ast.BitXor, "or")
    falls_back("compiled play differed from interpreted play in session 1, at hand 60")
    with pytest.raises(AssertionError, match="differs when compiled"):
        check(Toggler)


@pytest.mark.usefixtures("empty_cache")
def test_the_audit_catches_a_list_that_the_collector_misses(monkeypatch):
    monkeypatch.setattr(Compound, "holds_references", False)
    falls_back("compiled play differed")


@pytest.mark.usefixtures("empty_cache")
def test_a_crash_in_the_compiler_costs_only_speed(monkeypatch):
    monkeypatch.setitem(arithmetic._BITWISE, ast.BitXor, "nonsense")
    falls_back("the compiler failed on it")


@pytest.mark.parametrize(("share", "is_noted"), [(0.004, False), (0.3, True)])
def test_replays_are_counted_and_many_name_their_line(share, is_noted):
    body = """
    share: float = 0
    def bet(self, table):
        if table.random() < self.share:
            table.place(Bet.TIE, 3 ** (50 + table.hand_number) % 2)
    """
    plugin("huge", body)
    result = run({"strategy": "huge", "share": share}, session={"hands": 1}, sessions=1000)
    assert 0 < result.summary["sessions_replayed"][0] == result.summary["bets"][0]
    assert any("replayed" in note and "huge.py, line 8" in note for note in result.notes) == is_noted


def test_the_cells_of_a_sweep_compile_only_where_their_own_values_fit():
    plugin("big", "size: int = 1\ndef bet(self, table):\n    table.place(Bet.TIE, 1 + self.size % 7)")
    result = run({"strategy": "big", "size": {"sweep": [3, 2**70]}}, sessions=3)
    assert result.summary.select("compiled", "max_stake").rows() == [(True, 4), (False, 1 + 2**70 % 7)]


def test_an_image_outlives_the_code_that_reads_it():
    """Two threads may both make a cell's image, and the job then keeps only the later."""
    job = compiled(job_for("n"))
    alive = []

    def replace_it(log):
        if not alive:
            alive.append(weakref.ref(job.images.pop(0)))
            alive.append(alive[0]() is not None)

    play(job, [0], Ledger(1, 1, 1, log_until=1, log_rows=4, drain=replace_it))
    assert alive[1]


def test_cells_that_take_turns_play_as_if_interpreted(monkeypatch):
    """Some cells are handed over in some sessions, between others that are not, across several calls of the program."""
    body = """
    steps: list[int] = [1]
    power: int = 1

    def bet(self, table):
        large = (1 + table.hand_number * (table.random() < 0.005)) ** self.power
        table.place(Bet.BANKER, 10 * self.steps[table.hand_number % len(self.steps)] + large % 7)
    """
    plugin("turns", body)
    monkeypatch.setattr("baccarat_lab.run.playing.play._MOST_TURNS", 5)
    entry = {"strategy": "turns", "steps": {"sweep": [[1], [2, 3, 5]]}, "power": {"sweep": [1, 40, 2, 50]}}
    options = {"table": {"max_bet": {"sweep": [30, 500]}}, "sessions": 12}
    fast, slow = run(entry, **options), run(entry, interpret=True, **options)
    replayed = fast.summary["sessions_replayed"]
    assert fast.summary["compiled"].all()
    assert (replayed.min(), 0 < replayed.max() < 12) == (0, True)
    assert fast.sessions.equals(slow.sessions)
    assert fast.trajectories.equals(slow.trajectories)
    assert fast.summary["expected_mean"].equals(slow.summary["expected_mean"])
