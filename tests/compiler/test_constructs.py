"""One row for each construct that compiles: it gives the interpreter's results, with no replay."""

import pytest
from compiler.both_ways import in_groups, job_for, job_for_all, replays

MIXED = "m = n - 4 if n % 2 else x\n"
LINE = "line = [n, 3, n % 4, 7]\n"
PROPERTY = """_line = [1]
@property
def line(self):
    return self._line[:]
@line.setter
def line(self, items):
    self._line = items[-4:]"""

CONSTRUCTS = {
    "int arithmetic": "(n * 7 - 30) // 4 + (n - 9) % -5 + -n",
    "bit operators": "(n << 3 | 5) ^ (n >> 1) & ~n",
    "int powers": "3 ** (n % 5) + 2**n + n**-1 + pow(n, 2)",
    "float arithmetic": "x // 0.7 + x % -1.3 + abs(x) ** 1.5 - x / n",
    "ints mixed with floats": MIXED + "value = m * 3 + m // 2 + m % 3 + m**2",
    "an int has no negative zero": "m = 0 if n % 2 else 0.0\nvalue = math.copysign(1, -m) + math.atan2(m * -1, -1)",
    "a mixed number as an index": "m = 1.5\nm = n % 3\nvalue = STEPS[m]",
    "a large float among ints": "m = 1\nm = 1e300 * n\nvalue = math.log(m * 2)",
    "bools": "(n > 3) + ((n > 2) & (x > 0)) * 2 + (not n % 3)",
    "chained comparisons": "1 < n <= 5 != x",
    "an int beside a float": "(n == 3.0) + 2 * (n < 2.5) + 4 * (4.0 >= n) + 8 * (2**53 + n - 2 > 9007199254740992.0)",
    "and, or and if": "(n % 3 or x) + (n % 2 and 4) + (x if x > 0 else 2)",
    "an arm that is not taken may overflow": "value = n if n > 0 else n * 2**62 * 8",
    "a check in an inner arm that is not taken": "k = n % 2\nvalue = (n * 2**62 * 8 if k == 0 else 1) if k else 2",
    "an arm reads what it has just set": "m = x\nif n % 2:\n    m = m + 1\n    m = m * m\nelse:\n    m -= 2\nvalue = m",
    "a name that only one arm sets": "if n % 2:\n    m = x\nvalue = m if n % 2 else 0",
    "round": "round(x) + round(x * 2.5, 0) + round(x * 1.115, 2) + round(n, 1) + round(n / 2)",
    "int, float and bool": "int(x) + float(n) + bool(n % 2) + (x < float('inf'))",
    "min, max and abs": "max(n, x, 2) + min([abs(x), 1]) + max(k % 3 for k in range(n))",
    "divmod": "divmod(n, -3)[1] + divmod(x, 2)[0]",
    "sum": "sum([0.1] * n) + sum([n, 0.1, x, 3], 0.3) + sum(range(n))",
    "math rounding": "math.floor(x) + math.ceil(x) * 10 + math.trunc(x) * 100",
    "math functions": "math.log(n, 3) + math.sqrt(n) + math.exp(x) + math.erf(x) + math.tanh(x) + math.fmod(x, 2)",
    "math on ints": "math.gcd(n, 12) + math.comb(9, n) + math.isqrt(n) + math.factorial(n % 6) + math.prod([n, 2])",
    "math tests": "math.isclose(x, 1, abs_tol=1) + math.isnan(x) + 2 * math.isfinite(x) + math.isinf(x)",
    "None": "last = None if n % 2 else x\nvalue = (last or 1) + (last is None) + (last == None)",
    "Bets": "H[-1] + (H[-1] is Bet.TIE) + Bet.BANKER.opposite if H else 0",
    "an Enum": "mood = Mood.CALM if n % 2 else Mood.SOUR\nvalue = (mood.next() is Mood.WILD) + (mood.value == 'sour')",
    "an IntEnum": "level = Level.NONE if n % 2 else Level.LOW\nvalue = level.twice + bool(level) + (level < Bet.TIE)",
    "cards": "Card(n + 16).points + (Card(n + 16).suit == 'C')",
    "text": ("self._mode = 'up' if x > 0 else self._mode\nvalue = self._mode in ('up', 'odd')", "_mode = 'down'"),
    "indexing": LINE + "line[1] += n\nvalue = line[n % 4] + line[-1 - n % 2]",
    "slices": LINE + "value = sum(line[n % 3 :]) + sum(line[-n:2]) * 10 + line[::-2][1] + len(H[:-1])",
    "list operators": LINE + "value = sum(line + [1] * (n - 2)) + (line[:2] == [2, 3]) + (n in line[1:])",
    "append, insert and pop": LINE + "line.append(n)\nline.insert(n - 5, 9)\nvalue = line.pop() + line.pop(1) * 10",
    "count, index and remove": LINE + "line.remove(3)\nvalue = line.count(n) + line.index(7) * 10",
    "sort and reverse": LINE + "line.sort(reverse=n > 4)\nline.reverse()\nvalue = line[0] * 10 + sorted(line)[2]",
    "copy and clear": LINE + "other = line.copy()\nline.clear()\nvalue = len(line) + sum(other)",
    "del": LINE + "del line[n % 4], line[: n % 2]\nvalue = sum(line)",
    "aliases": LINE + "other = line if n % 2 else [0]\nother += [5]\nvalue = sum(line)",
    "extend by a generator": "fib = [1, n]\nfib.extend(fib[-1] + fib[-2] for _ in range(4))\nvalue = fib[-1]",
    "extend by itself": LINE + "line += line\nvalue = len(line)",
    "a list changed in its loop": LINE + "for item in line:\n    line.pop()\nvalue = item",
    "a list changed in its reversed loop": LINE + "for item in reversed(line):\n    del line[1:]\nvalue = item",
    "comprehensions": "sum([a * b for a in range(n) if a % 2 for b in (1, a)])",
    "a comprehension's own name": "value = sum([STEPS for STEPS in range(n)]) + STEPS[0] + sum(n for n in FIXED) + n",
    "starred items": "sum([*FIXED, n, *reversed(range(n))])",
    "any and all": "any(w is Bet.TIE for w in H) + 2 * all(H)",
    "enumerate and zip": "sum(at * a * b for at, (a, b) in enumerate(zip(FIXED, range(n)), n))",
    "a strict zip": "sum(a * b for a, b in zip(range(n), range(1, n + 1), strict=True))",
    "an iterator is used up": "both_ends(reversed(range(n))) + twice_over(reversed(FIXED))",
    "an iterator is taken up again": "first_then_rest(reversed(range(n)))",
    "ranges": "steps = range(20, n, -3)\nvalue = len(steps) + steps[-1] + SPAN[n % 6] + (n in SPAN)",
    "tuples": "pair = (n, x) + (2,)\nvalue = pair[n % 3] + (pair[:1] == (3,)) + FIXED.count(n) + LONG[n]",
    "unpacking": "(a, b), [c] = (n, x), [2]\na, b = b, a\nvalue = a * 10 + b + c",
    "unpacking a dict or an iterator": "a, b = BY_NAME.values()\nc, d, e, f = WEIGHTS\nvalue = a + b * d + n",
    "a growing tuple": ("self._seen += (n,)\nvalue = len(self._seen) + self._seen[0]", "_seen = ()"),
    "a tuple as state": ("self._pair = (self._pair[1], x)\nvalue = self._pair[0]", "_pair = (0, 0)"),
    "lists in a tuple outlast a collection": (
        "self._lines[n % 2].append(n)\nvalue = sum(self._lines[0]) * sum(self._lines[1])",
        "def new_shoe(self):\n    self._lines = ([1, 2], [3])",
    ),
    "a constant dict": "WEIGHTS[n % 4] + WEIGHTS.get(n, 7) + BY_PAIR.get((Bet.PLAYER, n), 0) + (n in WEIGHTS)",
    "a table of tags": "{-1: 5, 0: 0.5, 1: 7, 2: 0}[n % 4 - 1] + {True: 3, 0: 4}[x > 0] + {2: n, 1: x}[1 + n % 2]",
    "a table with gaps": "{-3: 1, 4: 2}.get(n - 5, x) + (n - 2**62 in {1, 3}) + len({2: 'two'}.get(n, 'none of them'))",
    "a table by Bet": "{Bet.PLAYER: 5, 3: 6}.get(H[-1], 7) + {1: 1, 2: 4, 3: 9}[H[-1]] if H else 0",
    "a key outside a table": "try:\n    value = {2: 5, 3: 6}[n]\nexcept KeyError:\n    value = 1",
    "a huge entry that is never read": f"{{0: 1.5, 1: 2, 2: {10**16}}}[n % 2]",
    "a key written twice": "{1: 2, 2: 3, True: 4}[1 + n % 2]",
    "an item set after its key has moved": "d = {1: 1, 2: 2, 3: 3}\nd[2] += d.pop(n % 3 + 1)\n"
    "value = sum(at * (10 * key + d[key]) for at, key in enumerate(d, 1))",
    "slices either side of a few items": "a = H[-(n % 7) :] + H[: n % 6]\na += a\na.extend(H[:2])\n"
    "value = sum(at * winner for at, winner in enumerate(a, 1))",
    "text joined either side of a word": "s = ('-' * (n % 3)).join(['ab', '', 'é' * (n % 5 == 0), 'c' * (n % 7)])\n"
    "value = sum(at * ord(letter) for at, letter in enumerate(s, 1)) + (s == 'ab---c')",
    "a constant set": "(n in ODD) + 2 * (n in {2, 3}) + sum(ODD)",
    "if and elif": "value = 1\nif n > 5:\n    value = x\nelif n > 2:\n    value = 3",
    "for, break and else": "for k in range(4):\n    if k == n:\n        break\nelse:\n    k = 9\nvalue = k",
    "while and continue": "value = 0\nwhile n:\n    n -= 1\n    if n % 2:\n        continue\n    value += n",
    "match": "match n % 4:\n    case 0 | 1 if x > 0:\n        value = 5\n    case _:\n        value = 7",
    "assert and walrus": "assert (k := n + 1) > 0\nvalue = k",
    "functions": "clamp(n, 3) + clamp(x, high=1)",
    "a property with a setter": ("self.line += [n]\nvalue = sum(self._line)", PROPERTY),
    "static and class methods": (
        "self.one(n) + self.two()",
        "K = 4\n@staticmethod\ndef one(k):\n    return k + 1\n@classmethod\ndef two(cls):\n    return cls.K",
    ),
    "a private name": ("self.__n += n\nvalue = self.__n", "def start(self):\n    self.__n = 0"),
    "a restart keeps a constant that was set": ("self.K += 1\nvalue = self.K", "K = 10"),
    "a restart resets state": (
        "self._k += 1\nself._line.append(n)\nvalue = self._k + len(self._line)",
        "_k = 0\n_line = []",
    ),
    "the table": "table.unseen[n % 10] + len(table.small_road) + table.profit + table.min_bet + table.max_bet",
    "the package's own names": ("lab.Bet.PLAYER + n", "pass", "import baccarat_lab as lab"),
}


@pytest.mark.parametrize("names", in_groups(CONSTRUCTS, 8), ids=", ".join)
def test_constructs(names):
    rows = [CONSTRUCTS[name] for name in names]
    assert replays(job_for_all(rows) if isinstance(rows[0], str) else job_for(*rows[0])) == 0
