"""A real Dask scheduler and workers on loopback, which share no folder with the run."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client
from helpers import csvs, plugin, run, wait_until, write

from baccarat_lab import LabError
from baccarat_lab.running import cluster


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture
def start(tmp_path_factory):
    with ExitStack() as stack:

        def started(*words):
            command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen(command, cwd=tmp_path_factory.mktemp("node"), stderr=subprocess.DEVNULL)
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
        with monkeypatch.context() as patch, pytest.raises(LabError, match="no workers"):
            patch.setattr(cluster, "CONNECT_SECONDS", 0.2)
            run("flat", scheduler=client)
        workers = [start("worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2)]
        client.wait_for_workers(2, timeout=90)
        monkeypatch.setattr("baccarat_lab.running.runner.MOST_ROWS", 400)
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


def test_an_unreachable_scheduler_or_a_missing_extra(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with pytest.raises(LabError, match="cannot be reached"):
        run("flat", scheduler=free_address(), out="out")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(LabError, match=r"\[cluster\]"):
        run("flat", scheduler=free_address())
    assert os.listdir() == []
