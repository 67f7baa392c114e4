"""Systems that differ from the usual one: older processors, hardened kernels, containers and Windows."""

import subprocess
import sys
from pathlib import PurePosixPath, PureWindowsPath

import numpy as np
import pytest
from helpers import LAB, csvs, plugin, run, write

from baccarat_lab.codegen import native
from baccarat_lab.dealing import dealer
from baccarat_lab.engine import histogram_kernel as histogram_kernel
from baccarat_lab.engine import tally_kernel, value_kernel
from baccarat_lab.recorded.formats.database import uri_of

DENY_EXECUTABLE_MEMORY = "import ctypes, sys; ctypes.CDLL(None).prctl(65, 1, 0, 0, 0) and sys.exit(77)"
START_LAB = "from baccarat_lab.cli import main; main()"


@pytest.mark.parametrize("table", [{}, {"shuffle": "every_hand", "decks": 1}])
@pytest.mark.slow
def test_without_machine_code_the_results_are_the_same(monkeypatch, table):
    def files(out):
        for load in (dealer.dealer, histogram_kernel.histogram_kernel, tally_kernel.tally_kernel, value_kernel.kernel):
            load.cache_clear()
        perfect = {"strategy": "perfect", "side": "banker", "min_edge": -0.0106, "session": {"hands": 20}}
        notes = run("martingale", "coin_flip", perfect, table=table, sessions=2, out=out).notes
        return notes, {name: text.replace(b"false", b"true") for name, text in csvs(out).items()}

    with monkeypatch.context() as patch:
        patch.setattr(native, "is_allowed", lambda: False)
        patch.setattr(native, "_libraries", {})
        notes, interpreted = files("interpreted")
    assert "forbids making machine code" in notes[0]
    assert interpreted == files("compiled")[1]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's prctl")
def test_a_process_that_is_denied_executable_memory_plays_interpreted():
    write("a.yaml", "sessions: 3\nstrategies: [martingale]")
    command = [sys.executable, "-c", f"{DENY_EXECUTABLE_MEMORY}\n{START_LAB}", "backtest", "a.yaml", "--no-report"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=200)
    if done.returncode == 77:
        pytest.skip("this kernel cannot deny it")
    assert (done.returncode, "forbids making machine code" in done.stderr) == (0, True), done.stderr


def test_a_processor_that_polars_cannot_use_gets_the_fix():
    write("polars.py", "import warnings\nwarnings.warn('Missing required CPU features.', RuntimeWarning)\n1 / 0")
    done = subprocess.run([*LAB, "odds"], capture_output=True, text=True, timeout=200)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert 'pip install "polars[rtcompat]"' in done.stderr


@pytest.mark.parametrize("flags", [[], ["--csv"]])
def test_a_closed_pipe_ends_a_command_quietly(flags):
    with subprocess.Popen([*LAB, "odds", *flags], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.close()
        assert "Error" not in process.stderr.read()
    assert process.returncode == 0


def test_compiled_maths_is_pythons_to_the_last_bit():
    body = """
    def bet(self, table):
        x = table.random() * 3 + 0.1
        values = math.exp(x) / 32, x**1.7 / 8, math.tanh(x), math.sin(x), math.log(x)
        table.place(Bet.PLAYER, 1 + sum(int(value * 2**54) % 1000 for value in values))
    """
    plugin("mine", body, "import math")
    compiled, interpreted = (run("mine", session={"bankroll": 10**9}, interpret=way) for way in (False, True))
    assert compiled.summary["compiled"][0] and not compiled.summary["sessions_replayed"][0]
    assert compiled.sessions.equals(interpreted.sessions)


def test_sqlite_is_given_a_network_path_with_no_authority(tmp_path):
    assert uri_of(PureWindowsPath(r"\\server\share\my shoes.db")) == "file:////server/share/my%20shoes.db"
    assert uri_of(PureWindowsPath(r"C:\a#b.db")) == "file:///C:/a%23b.db"
    assert uri_of(PurePosixPath("/tmp/a?.db")) == "file:///tmp/a%3F.db"


@pytest.mark.slow
def test_a_recorded_shoe_of_a_million_hands_stays_compiled():
    write("long.txt", "".join(np.random.default_rng(1).choice(list("BPT"), 10**6, p=[0.46, 0.45, 0.09])))
    config = {"recorded": "long.txt", "trajectories": 0}
    result = run("follow_the_road", session={"bankroll": 10**9}, config=config)
    assert result.summary.select("hands", "compiled", "sessions_replayed").row(0) == (10**6, True, 0)


@pytest.mark.skipif(sys.version_info < (3, 15), reason="lazy imports came with Python 3.15")
def test_a_lazy_import_is_no_change_of_state():
    plugin("mine", "def bet(self, table):\n    table.place(Bet.TIE, math.sqrt(4))", "lazy import math")
    assert run("mine", interpret=True).notes == []
