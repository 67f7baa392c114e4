"""What the compiler does not positively know, it refuses or hands to the interpreter."""

import pytest
from compiler.both_ways import compiled, job_for, replays
from fuzzing.plain import PLAIN_PRELUDE

from baccarat_lab import StrategyError
from baccarat_lab.compiler.refusal import Unsupported
from baccarat_lab.engine.ledger import Ledger
from baccarat_lab.run.playing.play import play

ODD_ENUM = "class Odd(enum.IntEnum):\n    ONE = 1\n    def {}(self, *_):\n        return 7"
CACHED_METHOD = "_k = 0\n@functools.cache\ndef get(self):\n    return self.own()\ndef own(self):\n    return self._k"
REFUSED = [
    ("-Odd.ONE", "pass", ODD_ENUM.format("__neg__"), "defines __neg__"),
    ("Odd.ONE == 2", "pass", ODD_ENUM.format("__eq__"), "defines __"),
    ("NONE == None", "pass", "import numpy\nNONE = numpy.zeros(1)", "ndarray"),
    ("SPAN == range(3)", "pass", "", "compares a range"),
    ("len(list(reversed(enumerate(H))))", "pass", "", "reverses an iterator"),
    ("both_ends(k for k in FIXED)", "pass", "", "a generator twice"),
    ("WEIGHTS.keys()[0]", "pass", "", "indexes a dict's keys"),
    ("ODD[1]", "pass", "", "indexes a set"),
    ("[1] in ODD", "pass", "", "looks for a list"),
    ("H.missing is None", "pass", "", ".missing"),
    ("len(sized=H)", "pass", "", "arguments that do not compile"),
    ("self.line[0] += 1\nvalue = 1", "line: list[int] = [0] * 2001", "", "every session shares"),
    ("self._kept = (iter(H), 1)\nvalue = 1", "pass", "", "as state"),
    ("WEIGHTS[9] = value = 1", "pass", "", "every session shares"),
    ("ROWS[0].append(1)\nvalue = 1", "pass", "ROWS = ([1], [2])", "every session shares"),
    ("BOX.k = value = 1", "pass", "class Box: pass\nBOX = Box()", "every session shares"),
    ("step()", "pass", PLAIN_PRELUDE + "step = counter_from(1)", "all sessions share"),
    ("len(str(n if n % 2 else True))", "pass", "", "may be a bool"),
    ("len(max({'a', 'b' * n}, key=len))", "pass", "", "order of a set"),
    ("len(sorted([{1}, {n}]))", "pass", "", "puts a set in order"),
    ("self._k += 1\nvalue = self.get()", CACHED_METHOD, "import functools", "reads self._k, which changes"),
    ("predict(Rule(n), 1)", "pass", PLAIN_PRELUDE, "made or changed in play"),
    ("Odd().k", "pass", "class Odd:\n    def __getattr__(self, name):\n        return 1", "defines __getattr__"),
    ("Odd([1])[0]", "pass", "class Odd(list): pass", "extends list"),
    ("table._purse.cash", "pass", "", "no public"),
    ("if False:\n    global K\nK = value = 1", "pass", "", "all sessions share"),
]


@pytest.mark.parametrize(("lines", "members", "top", "reason"), REFUSED, ids=[row[0] for row in REFUSED])
def test_a_refusal_names_its_cause_and_line(lines, members, top, reason):
    with pytest.raises(Unsupported, match=reason) as refused:
        compiled(job_for(lines, members, top))
    assert refused.value.place.file.endswith("sample.py")


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        ("math.isnan(None if n == 3 else x)", "TypeError"),
        ("math.gcd(2.0 if n == 3 else n, 0)", "TypeError"),
        ("STEPS[1.0 if n == 3 else 1]", "TypeError"),
        ("n // (n - 3)", "ZeroDivisionError"),
        ("sum(at for at, _ in enumerate(H, 0.5 if n == 3 else 0))", "TypeError"),
        ("sum(1 for _ in zip(H, FIXED, strict=True))", "ValueError"),
        ("a, b = range(n)\nvalue = a", "ValueError"),
        ("if n > 1:\n    k = 1\nvalue = k", "UnboundLocalError"),
        ("self._never", "AttributeError"),
        ("max(H)", "ValueError"),
        ("WEIGHTS[n]", "KeyError"),
        ("d = {frozenset([1]): 1}\nd[{1} if n == 3 else frozenset([1])] = value = 5", "TypeError"),
        ("FIXED[:: n - 1][0]", "ValueError"),
        ("d = {1: 1}\nfor k in d:\n    d[k + 1] = value = 1", "RuntimeError"),
        ("print(f'{x if n > 2 else n:d}')\nvalue = 1", "ValueError"),
        ("print('%d and %d' % (n,))\nvalue = 1", "TypeError"),
        ("int('x' * n)", "ValueError"),
        ("[1, 'a'][n % 2] + 1", "TypeError"),
        ("def down(k):\n    return down(k + 1)\nvalue = down(n)", "RecursionError"),
    ],
)
def test_what_raises_in_python_raises_compiled(lines, error):
    with pytest.raises(StrategyError, match=error):
        play(compiled(job_for(lines)), [0], Ledger(1, 1, 1))


@pytest.mark.parametrize(
    "lines",
    [
        "3 ** (10 * n) % 7",
        "(2**53 + n) / 3 % 7",
        "twice_over(k for k in FIXED)",
        "math.nan in [math.nan]",
        "len([0] * 5_000_000) if n == 1 else 1",
    ],
)
@pytest.mark.slow
def test_what_machine_code_cannot_settle_is_replayed(lines):
    assert replays(job_for(lines)) == 6
