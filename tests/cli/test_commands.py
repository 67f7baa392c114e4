"""The commands, as a newcomer types them."""

import io
import os
import shlex
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
from helpers import LAB, ROOT, lab, plugin, write

from baccarat_lab import ConfigError, __version__
from baccarat_lab.plugins.scaffold import new_strategy

pytestmark = pytest.mark.slow


def test_the_main_job_from_init_to_compare():
    lab("init")
    printed = lab("backtest", "configs/martingale.yaml").stdout
    assert "Tie 9 to 1" in printed
    assert max(map(len, printed.splitlines())) <= 80
    assert pl.read_csv("results/martingale/summary.csv")["compiled"].all()
    assert Path("results/martingale/report.html").exists()
    traced = lab("trace", "configs/martingale.yaml", "--session", 2, "--csv").stdout
    kept = pl.read_csv("results/martingale/trajectories.csv").filter(session=2)
    assert pl.read_csv(io.StringIO(traced)).equals(kept, null_equal=True)
    lab("backtest", "configs/martingale.yaml", "--out", "b", "--seed", 1, "--set", "table.max_bet=100", "--no-report")
    compared = lab("compare", "results/martingale", "b").stdout
    assert "unpaired" in compared
    assert "table.max_bet" in compared
    write("configs/martingale.yaml", "mine")
    lab("init")
    assert Path("configs/martingale.yaml").read_text() == "mine"


def test_help_and_version_import_nothing_heavy():
    assert __version__ in lab("--version").stdout
    imported = lab("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "typer" in imported
    assert "llvmlite" not in imported
    assert "polars" not in imported


def test_odds_show_both_tie_payouts_and_csv_keeps_notes_apart():
    assert {"4.8440%", "14.3596%"} <= set(lab("odds").stdout.split())
    done = lab("odds", "--csv", "--decks", 6, "--removed", "4,4,K")
    assert pl.read_csv(io.StringIO(done.stdout)).columns == ["bet", "win", "push", "lose", "house_edge", "std"]
    assert "Suits matter" in done.stderr


def test_trace_ends_with_the_big_road():
    lines = lab("trace", write("a.yaml", "strategies: [flat]"), "--results", "BBTPB").stdout.splitlines()
    assert [line.split() for line in lines[-6:-4]] == [["B", "P", "B"], ["B1", ".", "."]]


def test_exact_writes_what_it_can_and_names_the_rest():
    done = lab("exact", write("a.yaml", "session: {hands: 5}\nstrategies: [coin_flip, flat]"), code=1)
    assert "coin_flip cannot be solved exactly" in done.stderr
    assert pl.read_csv("results/a/exact.csv")["strategy"].to_list() == ["flat"]


def test_the_command_in_a_fault_replays_it():
    plugin("faulty", "def bet(self, table):\n    assert table.history[-6:] != [Bet.PLAYER] * 6")
    first = lab("backtest", write("my config.yaml", "strategies: [faulty]"), "--seed", 5, code=1).stderr
    replayed = lab(*shlex.split(first.split("To replay it: lab ")[1]), code=1)
    assert replayed.stderr.strip() == first.split("\nTo replay")[0]
    assert "Big Road" in replayed.stdout
    assert not Path("results").exists()


def test_new_writes_a_plugin_config_and_test_that_all_run():
    lab("new", "my_system")
    lab("backtest", "configs/my_system.yaml", "--no-report", "--sessions", "1e2")
    assert pl.read_csv("results/my_system/summary.csv")["compiled"].all()
    # In the project's folder, mypy is strict and has its cache.
    for tool, folder in ((["pytest", "tests"], "."), (["mypy", os.path.abspath("strategies/my_system.py")], ROOT)):
        done = subprocess.run([sys.executable, "-m", *tool], capture_output=True, text=True, cwd=folder)
        assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("name", ["my-system", "../x", "class", "1st", "flat", "Flat", "mine"])
def test_new_refuses_a_bad_or_taken_name_and_writes_nothing(name):
    write("configs/mine.yaml", "kept")
    with pytest.raises(ConfigError, match="identifier|taken|already exists"):
        new_strategy(name)
    assert os.listdir() == ["configs"]


def test_labels_stay_text_on_any_terminal():
    path = write("a.yaml", "sessions: 5\nstrategies: [{strategy: flat, label: '[red]莊[/x]'}]")
    assert "[red]莊[/x]" in lab("backtest", path, "--no-report").stdout
    assert "[red]" in lab("backtest", path, "--no-report", PYTHONIOENCODING="cp1252").stdout


@pytest.mark.parametrize("words", [["odds"], ["odds", "--csv"]])
def test_a_closed_pipe_is_no_fault(words):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*LAB, *words], stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert done.returncode == 0
    assert "Error" not in done.stderr
