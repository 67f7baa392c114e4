"""Results appear whole or not at all, and open again."""

import errno
import os
import shutil
import signal
import subprocess
from pathlib import Path

import polars as pl
import psutil
import pytest
from helpers import LAB, ROOT, csvs, lab, plugin, quietly, run, wait_until, write

from baccarat_lab import ResultsError, backtest, compare, exact, load
from baccarat_lab.storage.folder import Folder, Outputs


def listing(folder="out"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_each_command_owns_its_files_and_touches_no_others():
    write("out/notes.txt", "mine")
    exact({"table": {"shuffle": "every_hand"}, "session": {"hands": 2}, "strategies": ["flat"]}, out="out")
    run("flat", out="out")
    later = ("streaks.csv", "stakes.csv", "worst.csv")
    assert set(listing()) == {*csvs("out"), *later, "run.yaml", "notes.txt", "exact.csv", "distribution.csv"}


def test_nothing_is_written_without_out():
    assert run("flat").sessions.height == 200
    assert os.listdir() == []


def test_a_full_disk_leaves_earlier_results_whole(monkeypatch):
    run("flat", out="out")
    before = listing()

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Folder, "write", full)
    with pytest.raises(ResultsError, match="disk is full"):
        run("martingale", out="out")
    assert listing() == before


@pytest.mark.parametrize("side", [0, 1], ids=["moving out", "moving in"])
def test_a_file_locked_by_excel_keeps_both_sets_of_results(monkeypatch, side):
    run("flat", out="out")
    before, replace, refused = csvs("out"), os.replace, []

    def locked(*paths):
        if Path(paths[side]) == Path("out/summary.csv") and not refused:
            refused.append(True)
            raise PermissionError(errno.EACCES, "in use")
        replace(*paths)

    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(ResultsError, match="summary.csv could not be replaced") as caught:
        run("martingale", out="out")
    assert csvs("out") == before
    assert load(str(caught.value).split(" are in ")[1]).summary["strategy"][0] == "martingale"


def test_a_crash_while_swapping_is_undone_on_the_next_load():
    run("flat", out="out")
    before = listing()
    Path("out/.lab-previous").mkdir()
    for name in before:
        os.replace(f"out/{name}", f"out/.lab-previous/{name}")
    write("out/.lab-previous/incoming.txt", "sessions.csv\nrun.yaml")
    write("out/sessions.csv", "half of a new run")
    load("out")
    assert listing() == before


def test_a_busy_or_unwritable_folder_or_a_small_disk_is_refused_before_dealing(monkeypatch):
    with Folder(Path("out"), Outputs(())), pytest.raises(ResultsError, match="Another run"):
        run("flat", out="out", sessions=10**10)
    with pytest.raises(ResultsError, match="cannot be written"):
        run("flat", out=write("file", "x") / "out", sessions=10**10)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: shutil._ntuple_diskusage(10**8, 0, 10**8))
    for options in ({"sessions": 10**8}, {"session": {"hands": 10**9, "bankroll": 1e9}}):
        with pytest.raises(ResultsError, match="GB free"):
            run("flat", out="out", **options)
    assert run("flat", out="out", session={"hands": 10**9, "bankroll": 50, "stop_win": 50}).summary.height == 1


def workers_of(process):
    return [child for child in process.children() if "baccarat_lab.run.workers.worker" in child.cmdline()]


@pytest.mark.skipif(os.name == "nt", reason="it sends POSIX signals")
@pytest.mark.parametrize(
    "how", ["interrupt compiled", "interrupt compiled logging", "interrupt", "kill the run", "kill a worker"]
)
@pytest.mark.slow
def test_a_stopped_run_leaves_earlier_results_and_no_workers(how):
    run("flat", out="out")
    before, compiled = csvs("out"), "compiled" in how
    logged, hands = (1, 2 * 10**7) if "logging" in how else (0, 10**10)
    write("a.yaml", f"trajectories: {logged}\nsession: {{hands: {hands}, bankroll: 1e12}}\nstrategies: [flat]")
    log = Path("out/.lab-staging/trajectories.csv")
    command = [*LAB, "backtest", "a.yaml", "--out", "out", "--workers", "2", *["--interpret"] * (not compiled)]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: log.exists() and log.stat().st_size >= logged * 10**6)
            wait_until(lambda: compiled or len(workers_of(process)) == 2)
            children, workers = process.children(), workers_of(process)
            assert len(workers) == (0 if compiled else 2)
            target = workers[1] if how == "kill a worker" else process
            target.send_signal(signal.SIGKILL if "kill" in how else signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            if process.poll() is None:
                process.kill()
    assert process.returncode != 0
    assert "Traceback" not in errors
    assert ("A worker process died" in errors) == (how == "kill a worker")
    wait_until(lambda: all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in children))
    assert csvs("out") == before


@pytest.mark.slow
def test_workers_get_a_class_from_a_script_without_a_main_guard():
    plugin("mine", "_seen = {}\ndef bet(self, table):\n    self._seen[1] = 2\n    table.place(Bet.TIE, 2)", folder=".")
    calls = "[backtest({'strategies': [Mine], 'sessions': 60}, workers=n).sessions for n in (1, 2)]"
    with open("mine.py", "a") as script:
        script.write(f"from baccarat_lab import backtest\none, two = {calls}\nprint(one.equals(two), len(one))")
    assert subprocess.check_output([LAB[0], "mine.py"], text=True, timeout=200).split() == ["True", "60"]


def test_labels_stay_text():
    labels = ["=1+1", "'=x", "-2", "007", 'a,"b"', "莊"]
    run(*({"strategy": "flat", "label": label} for label in labels), out="out", sessions=2)
    for name, content in csvs("out").items():
        assert content.startswith(b"\xef\xbb\xbf"), name
        assert b"\n=" not in content
    loaded = load("out")
    assert loaded.summary["strategy"].to_list() == loaded.sessions["strategy"].to_list()[:6] == labels
    run("flat", out="out")
    assert csvs("out")["summary.csv"].startswith(b"strategy,")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("run.yaml", None, "not a finished run"),
        ("run.yaml", "format_version: 3", "Upgrade"),
        ("run.yaml", "[", "damaged"),
        ("summary.csv", "strategy;sessions", "edited or damaged"),
        ("sessions.csv", "", "edited or damaged"),
    ],
)
@pytest.mark.slow
def test_a_folder_that_is_not_a_finished_run(name, content, message):
    run("flat", out="out")
    Path("out", name).unlink() if content is None else write(f"out/{name}", content)
    with pytest.raises(ResultsError, match=message):
        compare("out", "out")
    assert message in lab("report", "out", code=1).stderr


def test_a_stored_run_of_format_1_opens_and_reproduces():
    stored = ROOT / "tests" / "data" / "format_1"
    assert "martingale" in load(stored).html()
    sessions = load(stored).sessions
    assert quietly(backtest, stored / "run.yaml").sessions.select(sessions.columns).equals(sessions)


@pytest.mark.parametrize(("file", "column"), [("sessions.csv", "profit"), ("summary.csv", "sessions")])
def test_an_edited_figure_is_noticed(file, column):
    run("flat", "martingale", out="out")
    pl.read_csv(f"out/{file}", infer_schema=False).with_columns(pl.lit("0").alias(column)).write_csv(f"out/{file}")
    for use in (lambda: compare("out", "out"), lambda: load("out").html()):
        with pytest.raises(ResultsError, match=f"{file} has been edited"):
            use()
