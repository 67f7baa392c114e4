"""Output, cached functions, sweeps and memory, as a user meets them."""

import pytest
from helpers import lab, plugin, run, write

from baccarat_lab import StrategyError

CHATTY = """
def bet(self, table):
    print("printed", table.hand_number)
    logging.getLogger("mine").debug("logged %d", table.hand_number)
    table.place(Bet.BANKER, 1 + 3 ** (20 * table.hand_number) % 5)
"""
CONFIG = "sessions: 2\nsession: {hands: 3}\nstrategies: [chatty]"


@pytest.mark.slow
def test_output_shows_only_in_a_trace_and_interpreted():
    """Every session is replayed, and neither that nor the audit shows it."""
    plugin("chatty", CHATTY, top="import logging")
    write("a.yaml", CONFIG)
    compiled = lab("backtest", "a.yaml")
    said = compiled.stdout + compiled.stderr
    assert said.count("skips print and logging") == 1
    assert "printed" not in said
    assert "logged" not in said
    for shown in (lab("trace", "a.yaml"), lab("backtest", "a.yaml", "--interpret", "--no-report", "--sessions", 1)):
        assert shown.stdout.count("printed 3") == 1
        assert shown.stderr.count("DEBUG: logged 3") == 1


def test_the_cells_of_a_sweep_share_no_nested_state():
    body = """
    rows: list = [[1]]
    _seen = {"hands": [0]}
    def start(self):
        self._seen["hands"].append(1)
    def bet(self, table):
        self.rows[0][0] += 1
        self._seen["hands"].append(1)
        table.place(Bet.BANKER, self.rows[0][0] + len(self._seen["hands"]))
    """
    plugin("nested", body)
    result = run({"strategy": "nested", "rows": {"sweep": [[[1]], [[100], [2]]]}}, sessions=5, session={"hands": 2})
    assert result.summary["compiled"].all()
    assert result.sessions["wagered"].to_list() == [5 + 7, 104 + 106] * 5


def test_nor_a_nested_parameter_that_start_changes():
    body = """
    rows: list = []
    k: int = 0
    def start(self):
        self.rows[0].append(self.k)
    def bet(self, table):
        table.place(Bet.BANKER, sum(self.rows[0]))
    """
    plugin("nested", body)
    result = run({"strategy": "nested", "rows": [[1]], "k": {"sweep": [10, 20]}}, sessions=1, interpret=True)
    assert result.summary["max_stake"].to_list() == [11, 21]


CACHED = """
import functools
asked = []

@functools.lru_cache(maxsize=1)
def stake(last):
    asked.append(last)
    return ANSWER
"""
ASKS = "def bet(self, table):\n    table.place(Bet.BANKER, len(stake(tuple(table.history[-2:]))))"


def test_python_is_asked_only_about_new_arguments():
    top = CACHED.replace("ANSWER", "(0,) * (1 + len(last))") + "import builtins; builtins.asked = asked"
    plugin("asks", ASKS, top=top)
    result = run("asks", sessions=2000, workers=1)
    import builtins

    assert result.summary["sessions_replayed"][0] == 0
    assert 13 <= len(vars(builtins).pop("asked")) < 3000  # the audit's 2,000 hands, of 160,000


def test_an_answer_that_cannot_be_kept_is_replayed_with_a_note():
    plugin("asks", ASKS, top=CACHED.replace("ANSWER", "[0, 0]"))
    result = run("asks", sessions=3)
    assert result.summary["max_stake"][0] == 2
    assert "a cached function that returns other than" in result.notes[0]


@pytest.mark.slow
def test_a_program_with_objects_and_questions_reaches_worker_processes():
    body = """
    def start(self):
        self._counts = collections.defaultdict(int)
        self._scale = lambda k: k % 5 + self.size()
    @functools.cache
    def size(self):
        return 2
    def bet(self, table):
        self._counts[f"{table.hand_number % 3}"] += 1
        table.place(Bet.BANKER, self._scale(self._counts["1"]))
    """
    plugin("rich", body, top="import collections, functools")
    plugin("slow", "def bet(self, table):\n    with memoryview(b''):\n        table.place(Bet.TIE, 1)")
    spread = run("rich", "slow", sessions=40, workers=2)
    assert spread.summary["compiled"].to_list() == [True, False]
    assert spread.summary["sessions_replayed"][0] == 0
    assert spread.sessions.equals(run("rich", "slow", sessions=40, workers=1, interpret=True).sessions)


@pytest.mark.parametrize("grows", ["self._all.append([0] * 100_000)", "while True: self._all.append([0] * 1000)"])
@pytest.mark.slow
def test_state_that_grows_without_end_is_stopped(grows, monkeypatch):
    monkeypatch.setenv("BACCARAT_LAB_STRATEGY_MB", "80")
    plugin("hoard", f"_all = []\ndef bet(self, table):\n    {grows}")
    with pytest.raises(StrategyError, match=r"hoard failed in session 1.*state grew by more than 80 MB"):
        run("hoard", sessions=1, session={"hands": 4000})
