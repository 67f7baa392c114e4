"""A real Dask scheduler and workers on loopback, which share no folder with the run."""

import asyncio
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from helpers import LAB, csvs, lab, plugin, run, wait_until, write

from baccarat_lab import LabError
from baccarat_lab.run.workers import cluster

pytestmark = pytest.mark.slow


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture
def start(tmp_path_factory):
    with ExitStack() as stack:

        def started(*words, **environment):
            command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen(
                command, cwd=tmp_path_factory.mktemp("node"), stderr=subprocess.DEVNULL, env=os.environ | environment
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        yield started


def test_a_cluster_gives_the_same_files_even_when_a_worker_is_killed(start, monkeypatch):
    write("strategies/_sizes.py", "def size(wins):\n    return 1 + len(wins)")
    body = "_wins = {}\ndef bet(self, table):\n    self._wins[table.hand_number % 5] = 1\n"
    plugin("mine", body + "    table.place(Bet.TIE, size(self._wins))", top="from _sizes import size")
    run("mine", "martingale", sessions=9000, workers=1, out="local")
    address = free_address()
    start("scheduler", "--port", address.rsplit(":", 1)[1])
    with Client(address, timeout=90) as client, ThreadPoolExecutor() as background:
        with monkeypatch.context() as patch, pytest.raises(LabError, match="no workers for 0 seconds"):
            patch.setattr(cluster, "WORKER_SECONDS", 0)
            run("flat", scheduler=client)
        notes = []
        waiting = background.submit(cluster.Cluster, client, notes.append)
        assert "waiting for one" in wait_until(lambda: notes)[0]
        workers = [start("worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2)]
        waiting.result(timeout=90).close()
        client.wait_for_workers(2, timeout=90)
        monkeypatch.setattr("baccarat_lab.run.playing.sizing.MOST_ROWS", 400)
        running = background.submit(run, "mine", "martingale", sessions=9000, scheduler=address, out="remote")
        partial = Path("remote/.lab-staging/sessions.csv")
        wait_until(lambda: running.done() or (partial.exists() and partial.stat().st_size > 50_000))
        assert not running.done(), running.result()
        workers[0].kill()
        running.result(timeout=200)
        assert csvs("remote") == csvs("local")
        client.run(lambda: setattr(__import__("baccarat_lab"), "__version__", "0.1"))
        with pytest.raises(LabError, match="has baccarat-lab 0.1"):
            run("flat", scheduler=client)


def test_a_scheduler_without_the_package_is_named_in_one_line(start):
    hidden = write("hidden/baccarat_lab.py", "raise ImportError").parent.resolve()
    address = free_address()
    start("scheduler", "--port", address.rsplit(":", 1)[1], PYTHONPATH=str(hidden))
    Client(address, timeout=90).close()
    errors = lab("backtest", write("a.yaml", "strategies: [flat]"), "--scheduler", address, code=1).stderr
    assert errors.splitlines() == [errors.strip()]
    assert f"The scheduler at {address} has no baccarat-lab" in errors


def test_a_killed_scheduler_ends_the_run_in_one_line(start):
    address = free_address()
    scheduler = start("scheduler", "--port", address.rsplit(":", 1)[1])
    start("worker", address, "--no-nanny", "--nthreads", "1")
    with Client(address, timeout=90) as client:
        client.wait_for_workers(1, timeout=90)
    config, partial = write("a.yaml", "sessions: 1e7\nstrategies: [flat]"), Path("results/a/.lab-staging/sessions.csv")
    with subprocess.Popen(
        [*LAB, "backtest", config, "--scheduler", address], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            wait_until(lambda: partial.exists() and partial.stat().st_size > 50_000)
            scheduler.kill()
            errors = process.communicate(timeout=90)[1]
        finally:
            process.kill()
    assert process.returncode == 1
    assert errors.splitlines() == [f"Error: {cluster._lost()}"]


def test_a_slow_download_is_started_once(monkeypatch):
    gather, started = Client._gather, []

    async def slow_gather(self, futures, **options):
        if futures[0].key.startswith("lab-batch"):
            started.append(futures[0].key)
            await asyncio.sleep(2.5)
        return await gather(self, futures, **options)

    monkeypatch.setattr(Client, "_gather", slow_gather)
    with (
        LocalCluster(
            1, threads_per_worker=1, processes=False, dashboard_address=None, host="127.0.0.1", protocol="tcp"
        ) as local,
        Client(local) as client,
    ):
        assert run("flat", scheduler=client, sessions=5).sessions.equals(run("flat", sessions=5).sessions)
    assert len(started) == 1


def test_an_unreachable_scheduler_or_a_missing_extra(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with pytest.raises(LabError, match="cannot be reached"):
        run("flat", scheduler=free_address(), out="out")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(LabError, match=r"\[cluster\]"):
        run("flat", scheduler=free_address())
    assert os.listdir() == []
