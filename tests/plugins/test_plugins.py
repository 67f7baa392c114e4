"""Finding plugins, and what happens when they are wrong."""

import shutil

import pytest
from helpers import ROOT, plugin, run, write

from baccarat_lab import ConfigError, StrategyError, backtest

BET = "def bet(self, table):\n    table.place(Bet.TIE, {})"


def test_plugins_are_found_in_the_working_folder_beside_the_config_and_in_packages(monkeypatch, tmp_path):
    plugin("local", BET.format(1))
    plugin("listed", BET.format(2), folder="configs/more")
    plugin("packaged", BET.format(3), folder="site")
    write("site/tips-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tips\nVersion: 1.0")
    write("site/tips-1.0.dist-info/entry_points.txt", "[baccarat_lab]\nbroken = no_such_module\ntips = packaged")
    monkeypatch.syspath_prepend(tmp_path / "site")
    path = write("configs/a.yaml", "plugins: [more]\nsessions: 2\nstrategies: [local, listed, packaged]")
    with pytest.warns(match="package tips 1.0.*no_such_module"):
        result = backtest(path, interpret=True)
    assert result.summary["max_stake"].to_list() == [1, 2, 3]
    assert result.manifest["run"]["plugins"]["packaged"]["origin"] == "package tips 1.0"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def broken(:", "line 1: SyntaxError"),
        ("import os\nimport no_such_module", "line 2: ModuleNotFoundError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("from baccarat_lab import hookimpl\n@hookimpl\ndef lab_strategy(): return []", "must be named lab_strategies"),
        ("from baccarat_lab import Strategy\nclass A(Strategy): name = 'a'", "no hook"),
    ],
)
def test_a_broken_plugin_stops_only_the_runs_that_use_it(source, message):
    write("strategies/martingale.py", source)
    assert message in run("flat").notes[0]
    with pytest.raises(ConfigError, match=f"martingale.py.*{message}"):
        run("martingale")


def test_plugins_of_one_name_are_never_chosen_between_in_silence():
    shutil.copytree(ROOT / "strategies", "strategies")
    assert run("flat").notes == []
    plugin("flat", BET.format(7))
    assert "differs from the bundled" in run("flat", interpret=True).notes[0]
    plugin("flat", BET.format(8), folder="other")
    with pytest.raises(ConfigError, match="different plugins are named 'flat'"):
        run("flat", config={"plugins": ["other"]})


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("raise ValueError('no')", "ValueError: no"),
        ("table.place(table.history[4], 1)", "IndexError"),
        ("table.place(Bet.TIE, -1)", "ValueError: the stake on tie is -1"),
        ("table.place(Bet.TIE, float('nan'))", "ValueError: the stake on tie is nan"),
        ("table.place(Bet.TIE, 1 / (table.hand_number - 5))", "ZeroDivisionError"),
    ],
)
@pytest.mark.slow
def test_a_fault_names_the_line_session_hand_and_replay_on_every_path(fault, cause):
    plugin(
        "faulty", f"def bet(self, table):\n    if table.hand_number == 5 and table.random() < 0.02:\n        {fault}"
    )
    path, messages = write("a.yaml", "strategies: [flat, faulty]"), set()
    for options in [{}, {"interpret": True}] + [{"interpret": True, "workers": 2}] * ("raise" in fault):
        with pytest.raises(StrategyError, match=f"at hand 5: strategies.faulty.py, line 7: {cause}") as caught:
            backtest(path, seed=3, **options)
        messages.add(str(caught.value))
    (message,) = messages
    session = message.split("session ")[1].split(",")[0]
    assert message.endswith(f"lab trace a.yaml --seed 3 --session {session} --strategy faulty")


def test_the_table_holds_no_card_that_has_not_been_shown():
    body = """
    def bet(self, table):
        found, waiting = [], [table]
        while waiting:
            thing = waiting.pop()
            found.append(thing)
            if isinstance(thing, list | tuple | dict) or type(thing).__module__.startswith("baccarat_lab.engine"):
                waiting += [part for part in gc.get_referents(thing) if not isinstance(part, type)]
        assert not any(hasattr(thing, "nbytes") for thing in found if thing is not table._valuer.words)
        assert len(table._unseen.shown) == table.hand_number - 1
        table.place(Bet.TIE, 1)
    """
    plugin("peek", body, top="import gc")
    assert run("peek", sessions=1, session={"hands": 5}).summary["bets"][0] == 5


def test_a_helper_that_is_imported_in_a_method_is_advised_to_move():
    write("strategies/_late.py", "UNIT = 5")
    plugin("late", "def start(self):\n    import _late\ndef bet(self, table):\n    pass")
    with pytest.raises(ConfigError, match="line 6: ModuleNotFoundError.*import it at the top"):
        run("late")
