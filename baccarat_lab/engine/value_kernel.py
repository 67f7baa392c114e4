"""Generate machine code that works out a `Polynomial`. Compiled and interpreted play both call it, and so agree."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..codegen.ir import WORD, Function
from ..game import polynomials
from ..game.polynomials import CARDS, LANES, Monomial, blocks

ONE = 2**61  # what stands for 1 in its result
COUNT_BITS = 8
COUNTS_IN_A_WORD = 7
_VECTOR = f"<{LANES} x double>"


class Kernel(NamedTuple):
    """`value` takes the address of the coefficients, and the count of each rank, a byte each, in two words."""

    value: Callable[[int, int, int], int]
    each: Callable[[int, int, int, int], int]


@cache
def kernel(ranks: int) -> Kernel:
    from ..codegen import native  # slow to load

    sources = "".join(Path(file).read_text("utf-8") for file in (__file__, polynomials.__file__))
    library = native.load(f"{ranks}{sources}", lambda: _Writer(ranks).module(), effort=1)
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
    """Every sum has a fixed order, and none is fused, so that all machines agree."""

    def __init__(self, ranks: int) -> None:
        self._ranks = ranks
        self._lines: list[str] = []
        self._places = count()
        self._table = self._op("inttoptr i64 %coefficients to ptr")
        self._counts = [self._count_of(rank) for rank in range(ranks)]
        self._monomials: dict[Monomial, str] = {(): "1.0"}
        self._vectors: dict[tuple[Monomial, ...], str] = {}
        self._factors: dict[tuple[int, int], str] = {}

    def module(self) -> str:
        lanes = "zeroinitializer"
        for block in blocks(self._ranks):
            few = [self._vector((monomial,)) for monomial in block.few]
            for chunk in block.chunks():
                lanes = self._op(f"fadd {_VECTOR} {lanes}, {self._chunk(few, chunk, block.last_rank)}")
        total = self._sum("double", [self._op(f"extractelement {_VECTOR} {lanes}, i32 {at}") for at in range(LANES)])
        mean = self._op(f"fdiv double {total}, {self._draws()}")
        result = self._op(f"fptosi double {self._op(f'fmul double {mean}, {ONE}.0')} to i64")
        head = "define i64 @value(i64 %coefficients, i64 %low, i64 %high) noinline {"
        return "\n".join([head, "entry:", *self._lines, f"ret i64 {result}", "}", _each()])

    def _op(self, instruction: str) -> str:
        self._lines.append(f"%v{len(self._lines)} = {instruction}")
        return f"%v{len(self._lines) - 1}"

    def _sum(self, kind: str, terms: list[str]) -> str:
        """In pairs, so that few additions wait for each other."""
        if len(terms) == 1:
            return terms[0]
        half = len(terms) // 2
        return self._op(f"fadd {kind} {self._sum(kind, terms[:half])}, {self._sum(kind, terms[half:])}")

    def _count_of(self, rank: int) -> str:
        word, place = divmod(rank, COUNTS_IN_A_WORD)
        shifted = self._op(f"lshr i64 {('%low', '%high')[word]}, {COUNT_BITS * place}")
        return self._op(f"sitofp i64 {self._op(f'and i64 {shifted}, {2**COUNT_BITS - 1}')} to double")

    def _draws(self) -> str:
        cards, draws = self._sum("double", self._counts), "1.0"
        for taken in range(CARDS):
            draws = self._op(f"fmul double {draws}, {self._op(f'fsub double {cards}, {taken}.0')}")
        return draws

    def _monomial(self, ranks: Monomial) -> str:
        if ranks not in self._monomials:
            earlier, last = ranks[:-1], ranks[-1]
            taken = earlier.count(last)
            if (last, taken) not in self._factors:
                self._factors[last, taken] = self._op(f"fsub double {self._counts[last]}, {taken}.0")
            self._monomials[ranks] = self._op(f"fmul double {self._monomial(earlier)}, {self._factors[last, taken]}")
        return self._monomials[ranks]

    def _vector(self, monomials: tuple[Monomial, ...]) -> str:
        """Spare lanes repeat the last, and meet coefficients of 0."""
        if monomials not in self._vectors:
            vector = "poison"
            for at in range(LANES):
                lane = self._monomial(monomials[min(at, len(monomials) - 1)])
                vector = self._op(f"insertelement {_VECTOR} {vector}, double {lane}, i32 {at}")
            self._vectors[monomials] = vector
        return self._vectors[monomials]

    def _chunk(self, few: list[str], chunk: list[Monomial], last_rank: int) -> str:
        stems = tuple(tuple(rank for rank in monomial if rank != last_rank) for monomial in chunk)
        endings = tuple(monomial[len(stem) :] for monomial, stem in zip(chunk, stems, strict=True))
        many = self._op(f"fmul {_VECTOR} {self._vector(stems)}, {self._vector(endings)}")
        terms = [self._op(f"fmul {_VECTOR} {one}, {self._next_coefficients()}") for one in few]
        return self._op(f"fmul {_VECTOR} {many}, {self._sum(_VECTOR, terms)}")

    def _next_coefficients(self) -> str:
        place = self._op(f"getelementptr {_VECTOR}, ptr {self._table}, i64 {next(self._places)}")
        return self._op(f"load {_VECTOR}, ptr {place}, align 8")
