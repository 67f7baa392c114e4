"""What `lab exact`, `lab optimum`, `lab bankroll` and `lab trace --state` show a player."""

import pytest
from helpers import write
from typer.testing import CliRunner

from baccarat_lab import trace
from baccarat_lab.cli import terminal
from baccarat_lab.cli.commands import app

MANY = f"""
    sessions: 400
    table: {{shuffle: every_hand, chip: 1}}
    session: {{hands: 1, bankroll: 100, stop_win: 10}}
    strategies: [{{strategy: flat, unit: {{sweep: {list(range(1, 31))}}}}}]
"""


@pytest.mark.parametrize(
    ("command", "answer"),
    [("exact", "All 30 systems lose money"), ("optimum", "With these limits"), ("bankroll", "Bring from 1.00")],
)
def test_the_answer_comes_first_and_all_fits_a_screen(command, answer, monkeypatch):
    monkeypatch.setattr(terminal.out, "_width", 100)
    monkeypatch.setattr("baccarat_lab.solver.sessions.audit.MOST_SESSIONS", 1)
    printed = CliRunner().invoke(app, [command, str(write("a.yaml", MANY))]).stdout
    assert printed.startswith(answer)
    assert len(printed.splitlines()) <= 30
    assert printed.count("\nflat(unit=") > 10


def state_of(entry):
    hands = trace({"strategies": [entry]}, results="PPBB", state=True)
    return {name: hands[name].to_list() for name in hands.columns if name.startswith("_")}


def test_a_progression_shows_what_a_scorecard_would():
    assert state_of({"strategy": "progression", "steps": [1, 2, 4], "after": {"WW": "first", "L": "up"}}) == {
        "_step": ["2", "3", "3", "1"],
        "_since_move": ["''", "''", "'W'", "''"],
        "_breaks": ["0"] * 4,
    }


@pytest.mark.parametrize(
    ("name", "fields"), [("pattern", []), ("attack", ["_to_play"]), ("wait_for_losses", ["_lost"])]
)
def test_no_lookup_table_is_shown_as_state(name, fields):
    assert list(state_of(name)) == fields
