"""The examples in the docstrings of the game's public classes run as they are shown."""

import doctest

import pytest

from baccarat_lab.game import bets, cards, roads, side_bets


@pytest.mark.parametrize("module", [bets, cards, roads, side_bets], ids=lambda module: module.__name__)
def test_the_examples_run(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed
