"""Generate machine code that works out a `Polynomial`. Compiled and interpreted play both call it, and so agree."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import count
from typing import NamedTuple

from ..codegen.ir import WORD, Double, Function, Number
from ..game.polynomials import CARDS, LANES, Monomial, blocks
from ..system.cache import source_digest

ONE = 2**61  # what stands for 1 in its result
COUNT_BITS = 8
COUNTS_IN_A_WORD = 7


class Kernel(NamedTuple):
    """`value` takes the address of the coefficients, and the count of each rank, a byte each, in two words."""

    value: Callable[[int, int, int], int]
    each: Callable[[int, int, int, int], int]


@cache
def kernel(ranks: int) -> Kernel:
    from ..codegen import native  # slow to load

    key = f"value {ranks} {source_digest()}"
    library = native.load(key, lambda: f"{_Writer(ranks).function()}\n{_each()}", native.Effort.QUICK)
    return Kernel(library.function("value", 3), library.function("each", 4))


def _each() -> str:
    """Write the function for many shoes at once, which reads two words of counts for each and writes its value."""
    code = Function("each", 4)
    coefficients, counts_address, results_address, size = code.arguments
    counts, results = code.array_at(counts_address, WORD), code.array_at(results_address, WORD)
    with code.counting(size) as at:
        results[at] = code.call("value", coefficients, counts[at * 2], counts[at * 2 + 1])
    return code.returning(size)


class _Writer:
    """A `_Writer` writes the function `value`. Every sum has a fixed order, so that all machines agree."""

    def __init__(self, ranks: int) -> None:
        self._ranks = ranks
        self._code = Function("value", 3, vector_bits=LANES * WORD.bits)  # split vectors take three times as long
        address, *words = self._code.arguments
        self._coefficients = self._code.array_at(address, WORD)
        self._offsets = count(step=LANES)
        self._counts = [_count_of(rank, words) for rank in range(ranks)]
        self._monomials: dict[Monomial, Double] = {(): self._code.double(1)}
        self._vectors: dict[tuple[Monomial, ...], Double] = {}
        self._factors: dict[tuple[int, int], Double] = {}

    def function(self) -> str:
        code = self._code
        lanes = code.doubles([code.double(0)] * LANES)
        for block in blocks(self._ranks):
            few = [self._vector((monomial,)) for monomial in block.few]
            for chunk in block.chunks():
                lanes += self._chunk(few, chunk, block.last_rank)
        mean = _sum([lanes.lane(at) for at in range(LANES)]) / self._draws()
        return code.returning((mean * code.double(ONE)).truncated())

    def _draws(self) -> Double:
        """Return the number of ordered ways to draw a hand's cards."""
        cards, draws = _sum(self._counts), self._code.double(1)
        for taken in range(CARDS):
            draws *= cards - self._code.double(taken)
        return draws

    def _monomial(self, ranks: Monomial) -> Double:
        if ranks not in self._monomials:
            earlier, last = ranks[:-1], ranks[-1]
            taken = earlier.count(last)
            if (last, taken) not in self._factors:
                self._factors[last, taken] = self._counts[last] - self._code.double(taken)
            self._monomials[ranks] = self._monomial(earlier) * self._factors[last, taken]
        return self._monomials[ranks]

    def _vector(self, monomials: tuple[Monomial, ...]) -> Double:
        """Return the monomials as a vector. Spare lanes repeat the last one, and meet coefficients of 0."""
        if monomials not in self._vectors:
            padded = monomials + monomials[-1:] * (LANES - len(monomials))
            self._vectors[monomials] = self._code.doubles([self._monomial(monomial) for monomial in padded])
        return self._vectors[monomials]

    def _chunk(self, few: list[Double], chunk: list[Monomial], last_rank: int) -> Double:
        stems = tuple(tuple(rank for rank in monomial if rank != last_rank) for monomial in chunk)
        endings = tuple(monomial[len(stem) :] for monomial, stem in zip(chunk, stems, strict=True))
        many = self._vector(stems) * self._vector(endings)
        return many * _sum([one * self._coefficients.read_doubles(LANES, next(self._offsets)) for one in few])


def _count_of(rank: int, words: list[Number]) -> Double:
    word, byte = divmod(rank, COUNTS_IN_A_WORD)
    return (words[word] >> COUNT_BITS * byte & (1 << COUNT_BITS) - 1).to_double()


def _sum(terms: list[Double]) -> Double:
    """Add the terms in pairs, so that few additions wait for each other."""
    half = len(terms) // 2
    return _sum(terms[:half]) + _sum(terms[half:]) if half else terms[0]
