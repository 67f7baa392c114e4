"""A parameter is checked against its type, however that was written."""

import sys

import pytest
from helpers import plugin, run

from baccarat_lab import Bet, ConfigError
from baccarat_lab.testing import find, play

IMPORTS = "from typing import TYPE_CHECKING, Annotated, NewType\nfrom baccarat_lab import Range\n"
BODY = "side: Bet = Bet.BANKER\nwins: {} = 1\ndef bet(self, table):\n    table.place(self.side, 1)"
FOR_CHECKERS = "if TYPE_CHECKING:\n    from decimal import Decimal\n    from baccarat_lab import Amount, Table"


def with_future_import(path):
    path.write_text(f"from __future__ import annotations\n{path.read_text()}")
    return path


@pytest.mark.skipif(sys.version_info < (3, 12), reason="`type` came with Python 3.12")
@pytest.mark.parametrize(
    ("annotation", "good", "bad"),
    [
        ("Wins", 5, 99),
        ("Wins | None", 5, 99),
        ("list[Wins]", [5], [99]),
        ("Few[Wins]", [5], [99]),
        ("Few[int]", [9], [1] * 3),
    ],
)
def test_a_type_alias_keeps_its_range(annotation, good, bad):
    aliases = "type Wins = Annotated[int, Range(max=5)]\ntype Few[T] = Annotated[list[T], Range(max=2)]"
    plugin("mine", BODY.format(annotation), top=IMPORTS + aliases)
    assert play({"strategy": "mine", "wins": good}, "B").stakes == [1]
    with pytest.raises(ConfigError, match="at most"):
        play({"strategy": "mine", "wins": bad}, "B")


def test_a_found_class_with_postponed_annotations_keeps_its_types():
    path = with_future_import(plugin("mine", BODY.format("Annotated[int, Range(max=5)]"), IMPORTS, folder="elsewhere"))
    found = find("mine", path)
    find("flat")
    for cls in (found, type("Derived", (found,), {})):
        assert play({"strategy": cls, "side": "player"}, "B").bets == [Bet.PLAYER]
        with pytest.raises(ConfigError, match="at most 5"):
            play({"strategy": cls, "wins": 99}, "B")


def test_names_imported_only_for_type_checkers():
    body = """
        unit: Amount = 1
        extra: Decimal | None = None
        def __init__(self, extra: Decimal | None = None):
            pass
        def bet(self, table: Table):
            table.place(Bet.BANKER, self.unit)
    """
    path = plugin("mine", body, top=IMPORTS + FOR_CHECKERS)
    if sys.version_info < (3, 14):
        with_future_import(path)
    result = run({"strategy": "mine", "unit": 3}, sessions=5, interpret=True, workers=2)
    assert (result.summary["max_stake"][0], result.notes) == (3, [])
    with pytest.raises(ConfigError, match="above 0"):
        run({"strategy": "mine", "unit": -1})
