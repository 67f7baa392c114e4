"""One config gives one result, wherever a strategy keeps its state or finds its chance."""

import random
import sys
import time
import types

import numpy as np
import pytest
from helpers import csvs, lab, plugin, quietly, run, write

from baccarat_lab import Bet, ConfigError, Strategy, StrategyError, exact, trace
from baccarat_lab.plugins.libraries import Authorship
from baccarat_lab.testing import check, find

SHORT = {"session": {"hands": 12, "bankroll": 10**6}, "sessions": 30, "interpret": True}
COUNTING = """
def bet(self, table):
    {change}
    table.place(Bet.PLAYER, {stake})
"""
MODEL = "from sklearn.preprocessing import StandardScaler\nM = StandardScaler().fit([[0]])"
CLOSURE = """
def make(n):
    def up():
        nonlocal n
        n += 1
        return n
    return up
up = make(0)
"""

# Each of these counts the hands so far, and stakes that count.
OUTSIDE_A_FIELD = {
    "global": ("N = 0", "global N; N += 1", "N"),
    "new global": ("", "global N; N = globals().get('N', 0) + 1", "N"),
    "made-up global": ("", "globals()['n' + str(len(globals()))] = 0", "sum(k[0] == 'n' for k in globals())"),
    "list": ("L = []", "L.append(1)", "len(L)"),
    "nested dict": ("D = {'a': ({'n': 0},)}", "D['a'][0]['n'] += 1", "D['a'][0]['n']"),
    "large dict": ("D = dict.fromkeys(range(20_000), 0)", "D[19_999] += 1", "D[19_999]"),
    "set": ("S = set()", "S.add(len(S))", "len(S)"),
    "deque": ("import collections\nQ = collections.deque()", "Q.append(1)", "len(Q)"),
    "counter": ("import collections\nC = collections.Counter()", "C['a'] += 1", "C['a']"),
    "array": ("import numpy\nA = numpy.zeros((3, 3))[::2]", "A[1, 1] += 1", "A[1, 1]"),
    "class attribute": ("", "type(self).n = getattr(type(self), 'n', 0) + 1", "self.n"),
    "function attribute": ("def f(): ...\nf.n = 0", "f.n += 1", "f.n"),
    "default argument": ("def f(seen=[]):\n    seen.append(1)\n    return len(seen)", "n = f()", "n"),
    "closure": (CLOSURE, "n = up()", "n"),
    "object": ("class Box:\n    __slots__ = ('n',)\nB = Box()\nB.n = 0", "B.n += 1", "B.n"),
    "bound method": ("L = []\nadd, size = L.append, L.__len__", "add(1)", "size()"),
    "library module": ("import math", "math.n = getattr(math, 'n', 0) + 1", "math.n"),
    "model": (MODEL, "M.partial_fit([[1]])", "M.n_samples_seen_ - 1"),
}


def counting(top, change, stake):
    return plugin("mine", COUNTING.format(change=change, stake=stake), top)


def twice(name="mine"):
    return [{"strategy": name, "label": label} for label in ("first", "second")]


@pytest.mark.parametrize("case", OUTSIDE_A_FIELD)
def test_state_outside_a_field_is_put_back_for_every_session_and_entry(case):
    counting(*OUTSIDE_A_FIELD[case])
    result = run(*twice(), **SHORT)
    assert set(result.sessions["wagered"]) == {sum(range(1, 13))}
    assert sum("put back" in note for note in result.notes) == 1


def test_check_fails_a_strategy_whose_state_had_to_be_put_back():
    counting(*OUTSIDE_A_FIELD["list"])
    with pytest.raises(AssertionError, match="keeps state between sessions, in `L`"):
        check(find("mine"))


def test_a_large_table_that_changes_in_few_sessions_is_put_back_too():
    change = "D[7] += table.hand_number == 12 and table.profit > 50"
    counting("D = dict.fromkeys(range(20_000), 0)", change, "10 + D[7] * (table.hand_number < 12)")
    result = run("mine", **SHORT | {"sessions": 300})
    assert set(result.sessions["wagered"]) == {120}
    assert any("put back" in note for note in result.notes)


@pytest.mark.parametrize("session", [{}, {"shoes": 2, "each_shoe": {"restart": True}}, {"when_over_max": "restart"}])
def test_a_parameter_that_play_changes_is_the_same_at_any_size(session):
    body = "seen: dict = {}\ndef bet(self, table):\n    self.seen[0] += 1\n    table.place(Bet.PLAYER, self.seen[0])"
    plugin("mine", body)
    entries = [{"strategy": "mine", "label": str(n), "seen": dict.fromkeys(range(n), 0)} for n in (1, 3000)]
    small, large = run(*entries, table={"max_bet": 50}, session=session, sessions=20, interpret=True).summary["wagered"]
    assert small == large


@pytest.mark.parametrize(
    ("top", "change", "stake", "message"),
    [
        ("import itertools; C = itertools.count(1)", "pass", "next(C)", r"line 7\): all sessions would share the iter"),
        ("G = (n for n in range(1, 10**9))", "pass", "next(G)", r"line 7\): all sessions would share the iterator `G`"),
        ("import functools; L = functools.cache(lambda: [])", "L().append(1)", "len(L())", "hands to every session"),
        ("import functools; S = []; f = functools.cache(lambda n: len(S))", "S.append(1)", "f(1)", "cached function"),
        ("import functools, random; f = functools.cache(lambda n: random.random())", "pass", "1 + f(1)", "line 2"),
        ("import os", "open('log', 'a').write('x')", "os.path.getsize('log')", "not repeatable.*`open`.*line 6"),
    ],
)
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_state_that_cannot_be_put_back_is_refused_with_its_line(top, change, stake, message):
    counting(top, change, stake)
    with pytest.raises(StrategyError, match=message):
        run("mine", session={"hands": 12}, sessions=30)


def test_a_cache_stays_as_it_is():
    counting("import functools\n@functools.cache\ndef f(n):\n    print('asked')\n    return n", "pass", "f(5)")
    cls = find("mine")
    assert run(cls, **SHORT).notes == []
    assert cls.bet.__globals__["f"].cache_info().misses == 1


def test_what_start_leaves_outside_cannot_reach_another_entry():
    start = "unit: float = 1\ndef start(self):\n    global N\n    N += self.unit\n    self._n = N\n"
    plugin("mine", start + "def bet(self, table):\n    table.place(Bet.PLAYER, self._n)", "N = 0")
    assert run(*twice(), **SHORT).summary["max_stake"].to_list() == [1, 1]
    plugin("mine", start + "def bet(self, table):\n    table.place(Bet.PLAYER, N)", "N = 0")
    assert run(*twice(), **SHORT).summary["max_stake"].to_list() == [1, 1]
    with pytest.raises(ConfigError, match=r"mine.py, line 8: start\(\) changes `N`, which an earlier entry"):
        run("mine", {"strategy": "mine", "unit": 2}, **SHORT)


def test_entries_may_load_the_same_into_a_global_but_nothing_of_their_own():
    bet = "def bet(self, table):\n    table.place(Bet.PLAYER, int(W[0]))"
    plugin("mine", "def start(self):\n    global W\n    W = numpy.ones(3)\n" + bet, "import numpy")
    assert run(*twice(), **SHORT).summary["max_stake"].to_list() == [1, 1]
    plugin("mine", "unit: float = 1\ndef start(self):\n    W.setdefault(0, self.unit)\n" + bet, "W = {}")
    with pytest.raises(ConfigError, match=r"start\(\) changes `W`"):
        run({"strategy": "mine", "unit": {"sweep": [1, 2]}}, **SHORT)


def test_a_cached_function_may_make_a_generator_from_its_arguments():
    top = "import functools, numpy, random\n@functools.cache\ndef f(n):\n    return "
    counting(top + "random.Random(n).randint(1, 5) + int(numpy.random.default_rng(n).integers(5))", "pass", "f(3)")
    expected = random.Random(3).randint(1, 5) + np.random.default_rng(3).integers(5)
    assert run("mine", **SHORT).summary["max_stake"][0] == expected


def test_a_database_that_play_writes_and_reads_is_refused():
    top = "import sqlite3; DB = sqlite3.connect(':memory:', check_same_thread=False); DB.execute('create table t(n)')"
    counting(
        top, "DB.execute('insert into t values (1)')", "1 + (DB.execute('select count(*) from t').fetchone()[0] > 300)"
    )
    with pytest.raises(StrategyError, match="not repeatable.*`DB` at strategies.mine.py, line 6"):
        run("mine", **SHORT)


def test_chance_in_a_helper_or_with_two_outcomes_is_refused_too():
    write("strategies/_unit.py", "import random\nUNIT = random.Random().randint(1, 2)")
    counting("import polars as pl; from _unit import UNIT", "pl.col", "UNIT")
    with pytest.raises(StrategyError, match="`Random` at strategies._unit.py, line 2"):
        run("mine", **SHORT)


def test_a_function_of_the_authors_own_is_handed_the_set_itself():
    top = "def update(seen, key):\n    seen.add(key)"
    plugin(
        "mine", "_seen = {'a', 'b'}" + COUNTING.format(change="update(self._seen, 'c')", stake="len(self._seen)"), top
    )
    assert run("mine", **SHORT).summary["max_stake"][0] == 3


def test_the_solver_puts_back_what_a_refused_strategy_changed():
    counting(*OUTSIDE_A_FIELD["list"])
    cls = find("mine")
    assert "changes `L`" in quietly(exact, {"session": {"hands": 3}, "strategies": ["flat", cls]}).refused["mine"]
    assert cls.bet.__globals__["L"] == []


CHANCE = """
def start(self):
    self._extra = random.randint(1, 50) + int(numpy.random.randint(50))
def bet(self, table):
    table.place(random.choice([Bet.BANKER, Bet.PLAYER]), self._extra + AT_IMPORT + int(numpy.random.randint(50)))
"""


def test_the_random_modules_follow_the_seed_and_leave_the_callers_generators_alone():
    plugin("mine", CHANCE, "import numpy, random; AT_IMPORT = random.randint(1, 50)")
    random.seed(1)
    np.random.seed(1)
    first = run(*twice(), **SHORT)
    assert (random.random(), np.random.rand()) == (random.Random(1).random(), np.random.RandomState(1).rand())
    assert first.sessions.equals(run(*twice(), **SHORT).sessions)
    by_label = first.sessions.drop("strategy")
    assert by_label[::2].equals(by_label[1::2])
    assert by_label["wagered"].n_unique() > 20
    assert not by_label["wagered"].equals(run(*twice(), **SHORT, seed=1).sessions["wagered"])
    traced = quietly(trace, {"session": SHORT["session"], "strategies": ["mine"]}, session=17)
    assert traced["stake"].sum() == by_label.filter(session=17)["wagered"][0]


@pytest.mark.parametrize(
    ("top", "start", "stake", "name", "line"),
    [
        ("import time", "pass", "1 + int(time.time()) % 7", "time", 8),
        ("from time import perf_counter_ns", "pass", "1 + perf_counter_ns() // 10**12 % 7", "perf_counter_ns", 8),
        ("from datetime import date", "pass", "date.today().day", "today", 8),
        ("import datetime", "self._n = datetime.datetime.now().timetuple().tm_yday", "self._n", "now", 6),
        ("import time; N = int(time.time()) % 999", "pass", "1 + N", "time", 2),
        ("import os", "pass", "1 + os.getpid() % 997", "getpid", 8),
        ("", "pass", "1 + hash('text') % 997", "hash", 8),
        ("import secrets", "pass", "1 + secrets.randbelow(9)", "randbelow", 8),
        ("import random", "self._own = random.Random()", "self._own.randint(1, 9)", "Random", 6),
        ("import random", "pass", "random.seed() or random.randint(1, 9)", "seed", 8),
        ("import numpy; N = numpy.random.default_rng().integers(1, 10**5)", "pass", "int(N)", "default_rng", 2),
    ],
)
@pytest.mark.slow
def test_bets_that_follow_a_clock_or_an_unseeded_generator_are_refused(top, start, stake, name, line):
    plugin("mine", f"def start(self):\n    {start}\ndef bet(self, table):\n    table.place(Bet.PLAYER, {stake})", top)
    with pytest.raises(
        StrategyError, match=f"not repeatable.*`{name}` at strategies.mine.py, line {line}.*with a seed"
    ):
        run("mine", **SHORT)
    with pytest.raises(AssertionError, match="not repeatable"):
        check("mine")


def test_every_command_refuses_a_start_that_is_left_to_chance():
    body = "def start(self):\n    self._n = Random().randint(1, 10**5) / 100\n"
    plugin("mine", body + "def bet(self, table):\n    table.place(Bet.PLAYER, self._n)", "from random import Random")
    config = {"session": {"hands": 2}, "strategies": ["mine"]}
    for command in (trace, exact):
        with pytest.raises(StrategyError, match="not repeatable"):
            quietly(command, config)


def test_a_clock_that_matters_only_late_in_a_session_is_refused():
    counting("import time", "late = table.hand_number == 70 and table.profit > 150", "10 + late * time.time() % 9")
    with pytest.raises(StrategyError, match="not repeatable"):
        run("mine", sessions=300, session={"hands": 300})


def test_a_clock_for_a_log_and_a_seeded_generator_are_fine():
    body = """
    _log = []
    def start(self):
        self._began, self._own = time.time(), numpy.random.default_rng(5)
    def bet(self, table):
        self._log.append((datetime.now(), time.time() - self._began, len(self._log)))
        assert isinstance(self._log[-1][0], datetime) and self._log[-1][1] >= 0
        table.place(Bet.PLAYER, self._log[-1][2] + int(self._own.integers(1, 2)))
    """
    plugin("mine", body, "import numpy, time; from datetime import datetime")
    real = time.time
    assert set(run("mine", **SHORT).sessions["wagered"]) == {sum(range(1, 13))}
    assert time.time is real


NAMES = "{'p', 'q', 'r', 's', 't', 'u', 'v', 'w'}"


@pytest.mark.parametrize(
    ("top", "first"),
    [
        ("", f"max({NAMES}, key=len)"),
        ("", f"[name for name in {NAMES}][0]"),
        ("", f"{NAMES}.pop()"),
        ("", f"[*frozenset(zip({NAMES}))][0][0]"),
        (f"FIRST = next(iter({NAMES}))", "FIRST"),
        ("from collections import Counter as C", f"list(C({NAMES}))[0]"),
        ("", f"str({NAMES})[2]"),
        ("from _names import FIRST", "FIRST"),
    ],
)
def test_a_set_of_text_is_gone_through_in_sorted_order(top, first):
    write("strategies/_names.py", f"FIRST, *_ = {NAMES}")
    counting(top, "pass", f"ord({first})")
    assert run("mine", session={"hands": 3}, sessions=3).summary["max_stake"][0] == ord("p")


class Alphabetical(Strategy):
    def bet(self, table):
        table.place(Bet.PLAYER, 1 + ("".join(set("hgfedcba")) == "abcdefgh"))


def test_that_holds_for_a_class_that_is_passed_from_python():
    assert run(Alphabetical, **SHORT).summary["max_stake"][0] == 2


@pytest.mark.slow
def test_other_processes_and_workers_give_the_same_files():
    plugin("chance", CHANCE, "import numpy, random; AT_IMPORT = random.randint(1, 50)")
    plugin("order", COUNTING.format(change="pass", stake=f"ord(list({NAMES})[table.hand_number % 8])"))
    counting(*OUTSIDE_A_FIELD["large dict"])
    write("a.yaml", "sessions: 700\nstrategies: [chance, order, mine]")
    for workers in (1, 2):
        lab("backtest", "a.yaml", "--no-report", "--out", workers, "--workers", workers, PYTHONHASHSEED=str(workers))
    assert csvs("1") == csvs("2")


@pytest.mark.parametrize("folder", ["home/.local/lib/python3/site-packages", "usr/lib/python3/dist-packages"])
def test_a_package_in_any_site_folder_is_a_library(monkeypatch, tmp_path, folder):
    module = types.ModuleType("large")
    module.__file__ = str(tmp_path / folder / "large.py")
    monkeypatch.setitem(sys.modules, "large", module)
    assert not Authorship([Alphabetical]).is_own(module)
    module.__file__ = str(tmp_path / "large.py")
    assert Authorship([Alphabetical]).is_own(module)
