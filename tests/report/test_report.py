"""The HTML report."""

import json
import os
import re
import shutil
import subprocess
import warnings
from pathlib import Path

import matplotlib.style
import numpy as np
import pytest
from helpers import run
from matplotlib import font_manager, ft2font, image

from baccarat_lab import load

pytestmark = pytest.mark.slow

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


def test_a_lucky_martingale_is_said_to_lose():
    rules = {"session": {"bankroll": 4095, "stop_win": 1, "shoes": 1}, "sessions": 100}
    result = run({"strategy": "martingale", "unit": 1, "side": "player"}, **rules)
    assert result.summary["profit_mean"][0] > 0
    assert all(words in result.html() for words in ("the loss is certain", "too few sessions"))


@pytest.mark.parametrize(("table", "drawn"), [({}, "lines"), ({"max_bet": {"sweep": [50, None]}}, "images")])
def test_a_sweep_gets_a_line_or_a_heat_map(table, drawn):
    figures = run({"strategy": "martingale", "factor": {"sweep": [1, 2, 3]}}, table=table).figures()
    assert getattr(figures["sweep"].axes[0], drawn)
    assert len(figures["bankrolls"].axes) == 3 * (1 + len(table))
    assert figures["endings"]._repr_svg_().count("<svg") == 1


def test_a_users_dark_style_changes_no_chart():
    result = run("flat")

    def drawn():
        result.figures()["still_playing"].savefig("chart.png")
        return result.html(), image.imread("chart.png")

    page, picture = drawn()
    with matplotlib.style.context("dark_background"):
        dark_page, dark_picture = drawn()
    assert dark_page == page
    assert np.array_equal(dark_picture, picture)


def test_a_figure_finds_an_installed_font_for_a_chinese_label():
    if not any(ft2font.FT2Font(path).get_char_index(ord("莊")) for path in font_manager.findSystemFonts()):
        pytest.skip("no Chinese font is installed")
    figures = run({"strategy": "flat", "label": "莊家"}).figures()
    with warnings.catch_warnings(record=True, action="always") as caught:
        for name in ("bankrolls", "endings"):
            figures[name].savefig("chart.png")
    assert [str(warning.message) for warning in caught] == []


def test_no_strategy_is_left_alone_in_a_chart_of_lines():
    result = run(*({"strategy": "flat", "unit": unit} for unit in range(1, 7)), sessions=5)
    assert [len(axes.lines) for axes in result.figures()["still_playing"].axes] == [3, 3]
    assert "flat<wbr>(unit=6)" in result._repr_html_()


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
    assert page.count("<svg") == 18
