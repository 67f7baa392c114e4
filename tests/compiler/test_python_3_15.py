"""The syntax that is new in Python 3.15 compiles, and gives the interpreter's results."""

import sys

import pytest
from compiler.both_ways import compiled, job_for, job_for_all, replays

from baccarat_lab.compiler.refusal import Unsupported

pytestmark = pytest.mark.skipif(sys.version_info < (3, 15), reason="needs Python 3.15")

UNPACKING = [
    "[*range(k) for k in range(n % 5) if k != 2]",
    "[*(k, x) for k in (1, n)]",
    "(*[k, n] for k in range(3) for _ in range(k))",
    "{*(k * 8, n) for k in range(4)}",
    "sorted({*{k, n} for k in range(4)})",
    "{**{k % 2: k, n: x} for k in range(4)}.values()",
]


def test_unpacking_in_comprehensions():
    in_order = [f"sum(at * item for at, item in enumerate({items}, 1))" for items in UNPACKING]
    assert replays(job_for_all(in_order)) == 0


def test_lazy_imports():
    top = "lazy import math as maths\nlazy from math import floor as round_down"
    assert replays(job_for("maths.sqrt(n) + round_down(x)", top=top)) == 0


def test_a_lazy_import_that_fails_is_refused():
    with pytest.raises(Unsupported, match="lazy import of not_installed fails"):
        compiled(job_for("not_installed.K if n < 0 else 1", top="lazy import not_installed"))
