"""`try`, `random`, `heapq`, `bisect` and containers of mixed values play compiled as they do in CPython."""

import pytest
from compiler.both_ways import compiled, job_for, job_for_all, replays
from fuzzing.plain import PLAIN_PRELUDE

from baccarat_lab.compiler.refusal import Unsupported

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")  # from Python 3.14, for `return` in `finally`

TOP = f"""{PLAIN_PRELUDE}
import traceback
from random import choice, randint


class NoPick(ValueError):
    pass


def pick(k):
    if k % 3 == 0:
        raise NoPick(f"none for {{k}}")
    assert k % 4, "a fourth"
    return [1, 2][k % 3]


def guarded(k, log):
    try:
        try:
            return 10 // (k % 3)
        finally:
            log.append(1)
            if k % 5 == 0:
                return -1
    except KeyError:
        log.append(2)
    finally:
        log.append(3)


def record(n, H):
    return {{
        "counts": {{"banker": n}}, "share": n / 7, "last": H[-3:], "name": "abc", "on": n > 2, "pair": (n, 1),
        "side": Bet.PLAYER, "none": None, "level": n % 3,
    }}
"""


def attempt(line, caught):
    return f"try:\n    value = {line}\nexcept {caught}:\n    value = -1"


CAUGHT = [
    "d = {1: 1}\ntry:\n    d[n % 3] += 1\nexcept KeyError:\n    d[n % 3] = 7\nvalue = sum(d.values())",
    "a = [1, 2]\ntry:\n    a[n % 4] = 5\nexcept LookupError as error:\n    print('no', error)\n    a.pop()\n"
    "else:\n    a.append(3)\nfinally:\n    a.append(n)\nvalue = sum(a)",
    "try:\n    value = pick(n)\nexcept IndexError:\n    value = 5\nexcept (KeyError, ValueError) as error:\n"
    "    LOG.info(f'{error!r}')\n    value = 6\nexcept:\n    value = 7",
    "log = []\ntry:\n    value = guarded(n, log)\nexcept ArithmeticError:\n    value = 4\nvalue += 20 * sum(log)",
    "value = 0\nfor k in range(9):\n    try:\n        if k == n:\n            break\n        if k % 2:\n"
    "            continue\n        value += H[k]\n    except IndexError:\n        continue\n    finally:\n"
    "        value = value * 2 + k",
    "try:\n    try:\n        value = H[3] // (n % 3)\n    except IndexError as error:\n"
    "        raise KeyError(n) from error\n    except ZeroDivisionError:\n        raise ValueError from None\n"
    "except KeyError:\n    value = 8\nexcept ValueError:\n    value = 9",
    "try:\n    value = n\nexcept Exception:\n    traceback.print_exc()",
    attempt("H[-3] + FIXED[n % 7] + len('abc'[n % 5])", "IndexError"),
    attempt("1 / len(H) + x // (n % 2) + n % (n % 3 * 0.5)", "ZeroDivisionError"),
    attempt("sum(1 / (k - n) for k in range(4)) + WEIGHTS[n % 6] + {1: 2}.pop(n % 2)", "Exception"),
    attempt("H.index(Bet.TIE) + max(H[:n % 3])", "ValueError"),
    attempt("deque(H[:n % 2]).popleft() + choice(H[:n % 3]) + heapq.heappop(list(H[:n % 5]))", "IndexError"),
]
DRAWN = [
    "random.random() + random.uniform(1, x) + random.gauss(0, 1) + random.expovariate(2) + random.normalvariate()",
    "random.betavariate(n % 3 + 0.5, 1) + random.triangular(1, 1 + n % 2, 1) + random.lognormvariate(0, 1)",
    "random.vonmisesvariate(0, n) + random.paretovariate(2) + random.weibullvariate(1, 2)",
    "randint(-n, n) + random.randrange(n) + random.randrange(9, -n, -2) + random.getrandbits(n * 5 % 64) % 9973",
    "choice([Bet.BANKER, Bet.PLAYER]) + ord(choice('BPT')) + choice(FIXED) + randint(0, 2**40) % 9973",
    "a = list(range(n))\nrandom.shuffle(a)\nvalue = seen(a + random.sample(range(n * 9), n))",
    "seen(random.choices(FIXED, k=n) + random.choices((1, 2), [n, 0.5]) + random.choices(FIXED, cum_weights=LONG[:5]))",
    "if n == 4:\n    random.seed(-(2**40) * len(H) + H[-1])\nvalue = random.Random(n).random()",
]
ORDERED = [
    "a = [(k * n % 7, k) for k in range(n)]\nheapq.heapify(a)\nheapq.heappush(a, (3, n))\n"
    "a += [heapq.heappop(a), heapq.heappushpop(a, (2, 2)), heapq.heapreplace(a, (4, 0))]\nvalue = seen(a)",
    "seen(heapq.nlargest(n % 4, FIXED) + heapq.nsmallest(3, range(n), key=lambda k: k % 3))",
    "a = [1, 2, 2, 3]\nbisect.insort(a, n % 5 * 1.0)\nbisect.insort_left(a, n % 4 * 1.0, key=abs)\n"
    "value = seen(a) + bisect.bisect(LONG, n) + 9 * bisect.bisect_left(a, 2, 1, hi=n % 6)",
]
SEARCHED = [
    "text = ''.join('BPé'[w % 3] for w in H) + 'BBBBBBBBP'\n"
    "value = seen([(text.count(k), text.find(k), text.split(k)) for k in ['B', 'BB', 'PB', 'BBBBBBB', 'i', 'éB']])",
    "seen([w for w in H * 3 if w - 1]) + seen([k for k in iter(range(n * 4)) if k % 3]) + sum(1 for w in H if w)",
]
RECORDS = [
    "r = record(n, H)\nr['counts']['banker'] += 1\nr['level'] += 1\nr['last'].append(r['side'])\n"
    "value = (r['share'] > 0.6) + max(r['level'], r['share']) + len(r['last'][-2:]) + r['counts']['banker']",
    "r = record(n, H)\nvalue = round(r['share'], 2) * r['level'] + sum(r['last']) + len(r['name']) + r['pair'][0]",
]
MIXED = [
    "r = {'counts': {'banker': n}, 'share': x}\nvalue = (r['share'] > 0.6) + r['counts']['banker']",
    "r = [n, [1, n], {n}, deque(H)]\nvalue = len(f'{r[0]:.2f}') + r[0] * r[0] + r[1].pop(0) + max(r[0], r[0])",
    "r = {'a': [1, n], 'b': {}}\nvalue = sum(j * k for j, k in zip(reversed(r['a']), r['a']))",
    "r = [n, 'a', [x], {n: 1}]\nvalue = abs(r[0]) + r[2][0] + (n in r[3]) + (0 < r[0] <= 3) + r[3].get(2, 0)",
]


@pytest.mark.parametrize(
    "rows",
    [CAUGHT, DRAWN, ORDERED + SEARCHED + MIXED, pytest.param(RECORDS, marks=pytest.mark.slow)],
    ids=["try", "random", "containers", "records"],
)
def test_it_compiles_and_is_never_replayed(rows):
    assert replays(job_for_all(rows, TOP)) == 0


def test_a_generator_in_a_field_starts_each_session_from_its_seed():
    members = "def start(self):\n    self._own = random.Random('seed')\n    self._own.gauss()"
    assert replays(job_for("self._own.gauss() + self._own.randint(1, 9) + random.random()", members, TOP)) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "lines",
    [
        attempt("int('x' * n) + random.random()", "ValueError"),
        attempt("2 ** (n * 40) % 7", "Exception"),
        attempt("len(Mood('no' * n).value)", "KeyError") + "\nexcept ValueError:\n    value = 2",
        "try:\n    value = H[0]\nexcept IndexError as error:\n    value = len(str(error))",
        "items = (1 // (k % 2) for k in range(9))\n" + attempt("next(items)", "Exception") + "\nvalue += sum(items)",
        "a = [2, 0, 1]\n" + attempt("a.sort(key=lambda k: 1 / k) or 1", "ZeroDivisionError") + "\nvalue += len(a)",
    ],
)
def test_an_exception_that_compiled_code_cannot_catch_is_replayed(lines):
    assert replays(job_for(lines, top=TOP)) == 6


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("r = [n, {'a' * n}]\nvalue = len(list(r[1]))", "holds an int or a set, so it may be that it depends on"),
        ("random.seed('a')\nvalue = 1", "seeds a random generator with text"),
        ("def each():\n    try:\n        yield 1\n    finally:\n        pass\nvalue = sum(each())", "yields inside"),
    ],
)
def test_a_refusal_names_its_cause(lines, reason):
    with pytest.raises(Unsupported, match=reason):
        compiled(job_for(lines, top=TOP))
