"""The example in the docstring of `read_recorded` runs as it is shown."""

import doctest

from baccarat_lab.recorded import reading


def test_the_example_runs():
    failed, attempted = doctest.testmod(reading)
    assert attempted
    assert not failed
