"""An author's mistakes draw a note that says what to write, and sound code draws none."""

import warnings

import pytest
from helpers import plugin, run

from baccarat_lab import Bet, ConfigError, LabWarning, trace
from baccarat_lab.plugins.lint import mistakes_in
from baccarat_lab.plugins.registry import Registry

BETS = "def bet(self, table):\n    table.place(Bet.BANKER, 10)\n"


def notes_of(body, entry=None, top="", **settings):
    plugin("mine", body, top)
    return run({"strategy": "mine", **(entry or {})}, sessions=5, interpret=True, **settings).notes


@pytest.mark.parametrize(
    ("method", "hook"),
    [
        ("obesrve(self, hand)", "observe(self, hand)"),
        ("_observe(self, hand)", "observe(self, hand)"),
        ("on_result(self, result)", "observe(self, hand)"),
        ("learn(self, hand)", "observe(self, hand)"),
        ("newShoe(self)", "new_shoe(self)"),
        ("on_shuffle(self)", "new_shoe(self)"),
        ("strat(self)", "start(self)"),
        ("setup(self)", "start(self)"),
    ],
)
def test_a_misspelt_method(method, hook):
    (note,) = notes_of(f"{BETS}def {method}:\n    pass")
    assert f"`{method.split('(')[0]}` is never called (strategies/mine.py, line 7)" in note.replace("\\", "/")
    assert f"Write `def {hook}`" in note


def test_a_misspelt_bet_is_named_in_the_error():
    with pytest.raises(ConfigError, match="`place_bet` is never called .* Did you mean `bet`"):
        notes_of("def place_bet(self, table):\n    table.place(Bet.BANKER, 10)")


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("return Bet.PLAYER, 5", "`table.place(Bet.PLAYER, 5)`"),
        ("return {'side': 'B'}", "`table.place(bet, amount)`"),
        ("if table.history:\n        return Bet.TIE, 1\n    table.place(Bet.TIE, 2)", "`table.place(Bet.TIE, 1)`"),
        ("table.place(Bet.PLAYER, 0)", "mine never bet"),
    ],
)
def test_a_bet_that_is_not_placed(body, advice):
    (note,) = notes_of(f"def bet(self, table):\n    {body}")
    assert "Bets go through table.place" in note
    assert advice in note


@pytest.mark.parametrize(
    ("code", "meant"),
    [
        ("self._x = h.winner == 'P'", "Bet.PLAYER"),
        ("self._x = 'tie' != h.winner", "Bet.TIE"),
        ("last = h.winner\n    self._x = last in ('B', 'P')", "Bet.BANKER"),
        ("self._x = h.winner == WANTED", "Bet.PLAYER"),
        ("self._last = h.winner\n    self._x = self._last == 'T'", "Bet.TIE"),
        ("match h.winner:\n        case 'Banker':\n            pass", "Bet.BANKER"),
    ],
)
def test_a_winner_compared_with_text(code, meant):
    (note,) = notes_of(f"{BETS}def observe(self, h):\n    {code}", top="WANTED = 'P'")
    assert "never equals the text" in note
    assert f"Write `{meant}`" in note


@pytest.mark.parametrize(
    ("code", "meant"),
    [
        ("table.decisions[-2:] == ['P', 'P']", "Bet.PLAYER"),
        ("table.history.count('T')", "Bet.TIE"),
        ("any(one == 'P' for one in table.history[-3:])", "Bet.PLAYER"),
        ("table.small_road and table.small_road[-1] == 'blue'", "Mark.BLUE"),
    ],
)
def test_a_trace_names_the_line_that_compares_the_scoreboard_with_text(code, meant):
    plugin("mine", f"{BETS}    self._x = {code}")
    with pytest.warns(LabWarning, match=rf"never equals the text .*mine.py, line 7\). Write `{meant}`"):
        trace({"strategies": ["mine"]}, results="B")
    assert Bet.BANKER.__eq__.__objclass__ is int


def test_watching_for_text_leaves_no_trace_in_play(capsys):
    body = "def bet(self, table):\n    print('B')\n    SEEN.append(1)\n    table.place(Bet.PLAYER, len(SEEN))"
    plugin("mine", body, top="SEEN = []")
    assert trace({"strategies": ["mine"]}, results="BB")["stake"].to_list() == [1, 2]
    assert capsys.readouterr().out == "B\nB\n"


@pytest.mark.parametrize(
    "body",
    [
        f"{BETS}def observe(self, hand):\n    self.on_result(hand)\ndef on_result(self, hand):\n    pass",
        f"{BETS}    self.reset()\ndef reset(self):\n    pass",
        f"{BETS}def update(self, hand):\n    pass\nobserve = update",
        f"{BETS}    getattr(self, 'on_' + 'win')()\ndef on_win(self):\n    pass",
        f"{BETS}def stats(self):\n    return 'flat'",
        f"{BETS}    return Bet.BANKER, 10",
        "def bet(self, table):\n    return table.place(Bet.BANKER, 10)",
        "def bet(self, t):\n    if not t.history:\n        return False\n    return self._go(t)\n"
        "def _go(self, t):\n    t.place(Bet.TIE, 1)",
        f"{BETS}def observe(self, hand):\n    self._x = str(hand.winner) == 'tie' or hand.winner.name == 'TIE'",
        f"{BETS}def observe(self, hand):\n    last = hand.winner\n    last = last.name[0]\n    self._x = last == 'B'",
        f"history: list[str] = ['B']\n{BETS}    self._x = self.history[-1] == 'B'",
        f"{BETS}def observe(self, hand):\n    self._x = 'B' if hand.winner == 'auto' else 'P'",
    ],
)
def test_sound_code_draws_no_note(body):
    assert notes_of(body) == []


def test_a_parameter_that_changes_nothing():
    body = "unit: float = 10\n_stake: float = unit\ndef bet(self, table):\n    table.place(Bet.BANKER, self._stake)"
    (swept,) = notes_of(body, {"unit": {"sweep": [5, 50]}})
    (given,) = notes_of(body, {"unit": 5})
    assert "sweeping `unit` changed nothing" in swept
    assert "`unit` is set but never read" in given
    assert all("Write `self.unit`" in note for note in (swept, given))
    assert notes_of(body.replace("self._stake", "self.unit"), {"unit": {"sweep": [5, 50]}}) == []


def test_a_swept_rule_that_changes_nothing_for_any_strategy():
    table = {"max_bet": {"sweep": [20, 40]}}
    assert "Sweeping table.max_bet changed nothing" in run("flat", table=table).notes[0]
    assert run("flat", "martingale", table=table).notes == []


def test_a_unit_under_the_minimum():
    (note,) = run("martingale", table={"min_bet": 25}).notes
    assert "the stakes go 25, 25, 40, 80. Write `unit: 25`" in note
    assert run({"strategy": "flat", "side": "big"}, table={"min_bet": 25}).notes == []


def test_a_trace_shows_the_mistakes_in_the_class():
    plugin("mine", f"{BETS}def obsrve(self, hand):\n    pass")
    with warnings.catch_warnings(record=True) as caught:
        trace({"strategies": ["mine"]}, results="B")
    assert "Did you mean `observe`?" in str(caught[0].message)


def test_no_bundled_strategy_has_a_mistake():
    assert [mistake for (found,) in Registry().found.values() for mistake in mistakes_in(found.cls)] == []
