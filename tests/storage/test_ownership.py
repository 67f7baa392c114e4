"""No command replaces or deletes a file that an earlier run did not write, or one that it reads."""

import os
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, lab, plugin, quietly, run, write

from baccarat_lab import Bet, ConfigError, ResultsError, Strategy, backtest, exact, load, optimum
from baccarat_lab.storage.folder import Folder

SMALL = {"sessions": 3, "session": {"hands": 2, "bankroll": 20, "stop_win": 10}, "table": {"min_bet": 10}}
COMMANDS = {
    "backtest": lambda: quietly(backtest, SMALL | {"career": {"visits": 2}, "strategies": ["flat"]}, out="out"),
    "exact": lambda: quietly(exact, SMALL | {"strategies": [{"strategy": "flat", "unit": {"sweep": [10]}}]}, out="out"),
    "optimum": lambda: quietly(optimum, SMALL, out="out"),
}


def listing():
    return {path.name: path.read_bytes() for path in Path("out").iterdir() if path.is_file()}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_file_is_replaced_only_if_a_run_wrote_it(command):
    COMMANDS[command]()
    COMMANDS[command]()
    written = listing()
    for name, content in written.items():
        write(f"out/{name}", "strategy,notes\nmine,kept\n")
        before = listing()
        with pytest.raises(ResultsError, match=f"{name} is not as an earlier run wrote it.*Rename or delete it"):
            COMMANDS[command]()
        assert listing() == before
        Path("out", name).write_bytes(content)


@pytest.mark.parametrize(("name", "position"), [("my notes", 999), ("my_mean", 999), ("notes", 1)])
def test_a_column_that_the_user_added_makes_the_file_theirs(name, position):
    run("progression", {"strategy": "paroli", "wins": {"sweep": [2, 3]}}, out="out")
    run("flat", out="out")
    header, rest = Path("out/summary.csv").read_text().split("\n", 1)
    names = header.split(",")
    names.insert(position, name)
    write("out/summary.csv", f"{','.join(names)}\n{rest}")
    with pytest.raises(ResultsError, match="summary.csv is not as"):
        run("flat", out="out", sessions=10**9)


def test_a_file_that_this_run_does_not_write_goes_only_if_a_run_wrote_it():
    COMMANDS["backtest"]()
    run("flat", out="out")
    assert not {"careers.csv", "report.html"} & listing().keys()
    for name in ("careers.csv", "report.html", "shoes.csv"):
        write(f"out/{name}", "mine")
    run("flat", out="out")
    assert [listing()[name] for name in ("careers.csv", "report.html", "shoes.csv")] == [b"mine"] * 3
    assert load("out").careers.is_empty()
    with pytest.raises(ResultsError, match="report.html is not as"):
        load("out").write_report()


def test_an_input_of_the_run_is_never_replaced_even_if_a_run_wrote_it():
    run("flat", out="out")
    before = listing()
    with pytest.raises(ResultsError, match="trajectories.csv is an input of this run"):
        run("flat", out="out/../out", config={"recorded": {"path": "out/trajectories.csv", "column": "winner"}})
    assert listing() == before
    plugin("reader", "def bet(self, table): ...", "HISTORY = open('out/sessions.csv').read()")
    with pytest.raises(ResultsError, match="sessions.csv is an input of this run"):
        run("reader", out="out")
    with pytest.raises(ResultsError, match="folder of shoes that this run reads"):
        run("flat", out="shoes", config={"recorded": str(write("shoes/a.txt", "BPBP").parent)})
    COMMANDS["optimum"]()
    with pytest.raises(ResultsError, match="policy.csv is an input of this run"):
        quietly(optimum, SMALL | {"strategies": [{"strategy": "policy", "path": "out/policy.csv"}]}, out="out")


def test_only_a_runs_own_run_yaml_may_be_rerun_in_place():
    with pytest.raises(ResultsError, match="run.yaml is an input"):
        backtest(write("out/run.yaml", "strategies: [flat]"), out="out")
    shutil.rmtree("out")
    shutil.copytree(ROOT / "tests" / "data" / "format_1", "out")
    assert quietly(backtest, "out/run.yaml", out="out", report=False).summary.height == 2


def test_a_run_yaml_that_lacks_a_value_of_its_run_is_refused():
    class Modelled(Strategy):
        model: object = None

        def bet(self, table):
            table.place(Bet.TIE, 1)

    run(Modelled(model=object()), out="out", interpret=True)
    with pytest.raises(ConfigError, match="cannot repeat its run: the parameter model"):
        backtest("out/run.yaml")


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege there")
def test_a_link_or_a_folder_is_in_the_way():
    run("flat", out="other")
    Path("out").mkdir()
    Path("out/bands.csv").symlink_to("../other/bands.csv")
    Path("out/worst.csv").mkdir()
    for name in ("bands.csv", "worst.csv"):
        with pytest.raises(ResultsError, match=name):
            run("flat", out="out")
        Path("out", name).rename(name)


def test_a_file_that_appears_during_the_run_is_kept_and_so_are_the_results(monkeypatch):
    publish = Folder.publish
    monkeypatch.setattr(Folder, "publish", lambda folder: (write("out/summary.csv", "mine"), publish(folder)))
    with pytest.raises(ResultsError, match="summary.csv is not as") as caught:
        run("flat", out="out")
    assert listing() == {"summary.csv": b"mine"}
    kept = Path(str(caught.value).split(" are in ")[1])
    assert load(kept).summary.height == 1
    assert kept.stat().st_mode == Path("out").stat().st_mode


@pytest.mark.slow
def test_a_chart_replaces_only_an_earlier_chart():
    write("logo.svg", "<svg></svg>")
    assert "another place with --chart" in lab("count", "dragon_7", "--chart", "logo.svg", code=1).stderr
    for _ in range(2):
        lab("count", "dragon_7", "--chart", "my edge.svg", "--csv")
    assert sorted(os.listdir()) == ["logo.svg", "my edge.svg"]
