"""Bytes into text."""

from pathlib import Path

import pytest
from helpers import plugin, run

from baccarat_lab import ConfigError, backtest
from baccarat_lab.system.textfiles import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("label", ["€5", "Søren's système", "Größe", "½"])
def test_a_short_config_keeps_its_letters(label, encoding):
    text = f"strategies:\n  - {{strategy: flat, label: {label}}}\n"
    assert decode(text.replace("\n", "\r\n").encode(encoding)).text == text


def test_a_config_that_is_not_text():
    Path("a.yaml").write_bytes(bytes(range(256)) + b"\x81")
    with pytest.raises(ConfigError, match="a.yaml.*not plain text. Save the config as UTF-8"):
        backtest("a.yaml")


def test_a_plugin_is_read_as_python_reads_it():
    path = plugin("mine", "def bet(self, table):\n    table.place(Bet.TIE, len('é'))")
    text = path.read_text("utf-8")
    for content in (text.replace("\n", "\r\n").encode("utf-8-sig"), f"# coding: cp1252\n{text}".encode("cp1252")):
        path.write_bytes(content)
        assert run("mine", interpret=True, sessions=1).summary["max_stake"][0] == 1
    path.write_bytes(text.encode("cp1252"))
    with pytest.raises(ConfigError, match="mine.py: this is not UTF-8 text. Save it as UTF-8"):
        run("mine")
