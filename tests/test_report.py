"""The HTML report."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import run

from baccarat_lab import load

LABELS = ["<script>alert(1)</script>", "$x^$", "莊家 system", "_quiet"]


def odd_labels():
    entries = ({"strategy": "flat", "label": label, "unit": at} for at, label in enumerate(LABELS, 1))
    return run(*entries, config={"name": "a&b"}, out="out", report=True)


def test_labels_stay_text_in_the_page_and_the_charts():
    result = odd_labels()
    page = Path("out/report.html").read_text(encoding="utf-8")
    drawn = re.findall(r"<text[^>]*>([^<]*)</text>", page)
    assert "<script" not in page + result._repr_html_()
    assert {"&lt;script&gt;alert(1)&lt;/script&gt;", *LABELS[1:]} <= set(drawn)
    assert not re.search(r"https?://", page)
    assert load("out").html() == page


def test_a_lucky_martingale_is_called_luck():
    rules = {"session": {"bankroll": 4095, "stop_win": 1, "shoes": 1}, "sessions": 100}
    result = run({"strategy": "martingale", "unit": 1, "side": "player"}, **rules)
    assert result.summary["profit_mean_low"][0] > 0
    assert "but that is luck" in result.html()
    assert "Too few sessions" in result.html()


@pytest.mark.parametrize(("table", "drawn"), [({}, "lines"), ({"max_bet": {"sweep": [50, None]}}, "images")])
def test_a_sweep_gets_a_line_or_a_heat_map(table, drawn):
    figures = run({"strategy": "martingale", "factor": {"sweep": [1, 2, 3]}}, table=table).figures()
    assert getattr(figures["sweep"].axes[0], drawn)
    assert len(figures["bankrolls"].axes) == 3 * (1 + len(table))
    assert figures["endings"]._repr_svg_().count("<svg") == 1


@pytest.mark.skipif(not shutil.which("chromium"), reason="it needs Debian's chromium, which .ci/run installs")
def test_a_browser_makes_no_request_and_logs_no_error(tmp_path):
    odd_labels()

    def visit(page):
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        flags += " --disable-component-update --disable-sync --enable-logging=stderr --dump-dom"
        flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
        own = [f"--user-data-dir={tmp_path / page.stem}", f"--log-net-log={tmp_path / 'net.json'}"]
        command = ["chromium", *flags.split(), "--host-resolver-rules=MAP * ~NOTFOUND", *own, page.resolve().as_uri()]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True)
        events = json.loads((tmp_path / "net.json").read_text())["events"]
        # A page opened from a file has the origin "null"; the browser's own requests have none.
        asked = [event["params"]["url"] for event in events if event.get("params", {}).get("initiator") == "null"]
        return done.stdout, asked, [line for line in done.stderr.splitlines() if "CONSOLE" in line]

    Path("noisy.html").write_text('<img src="http://localhost:1234/x.png"><script>missing()</script>')
    _, requests, errors = visit(Path("noisy.html"))
    assert requests
    assert errors
    page, requests, errors = visit(Path("out/report.html"))
    assert (requests, errors) == ([], [])
    assert page.count("<svg") == 12
