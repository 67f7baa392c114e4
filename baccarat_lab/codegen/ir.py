"""Write LLVM IR for integers, doubles and vectors of them, with Python's own operators. It names no processor."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple


class IntType(NamedTuple):
    """An `IntType` is the type of an integer of `bits`, or of a vector with that many `lanes` of them."""

    bits: int
    lanes: int = 0

    def __str__(self) -> str:
        return f"<{self.lanes} x i{self.bits}>" if self.lanes else f"i{self.bits}"

    def of(self, bits: int) -> IntType:
        """Return the type with the same lanes, and this many bits in each."""
        return IntType(bits, self.lanes)


BYTE, SHORT, HALF, WORD = IntType(8), IntType(16), IntType(32), IntType(64)
GOLDEN = 0x9E37_79B9_7F4A_7C15  # 2**64 over the golden ratio; its multiples scatter evenly


@dataclass(frozen=True)
class Number:
    """A `Number` is an integer or a vector in the IR. Each operator emits an instruction, and returns its result.

    Sums and products wrap, `>>` brings in zeros, and comparisons are signed.
    """

    code: Function
    kind: IntType
    text: str

    def __str__(self) -> str:
        return f"{self.kind} {self.text}"

    def __add__(self, other: Operand) -> Number:
        return self._with("add", other)

    def __sub__(self, other: Operand) -> Number:
        return self._with("sub", other)

    def __mul__(self, other: Operand) -> Number:
        return self._with("mul", other)

    def __and__(self, other: Operand) -> Number:
        return self._with("and", other)

    def __or__(self, other: Operand) -> Number:
        return self._with("or", other)

    def __xor__(self, other: Operand) -> Number:
        return self._with("xor", other)

    def __lshift__(self, other: Operand) -> Number:
        return self._with("shl", other)

    def __rshift__(self, other: Operand) -> Number:
        return self._with("lshr", other)

    def __lt__(self, other: Operand) -> Number:
        return self._with("icmp slt", other, bits=1)

    def __gt__(self, other: Operand) -> Number:
        return self._with("icmp sgt", other, bits=1)

    def __bool__(self) -> bool:
        raise TypeError("its value is not known until the code runs")

    def smaller_unsigned(self, other: Operand) -> Number:
        return self._with("icmp ult", other, bits=1).choose(self, other)

    def larger_unsigned(self, other: Operand) -> Number:
        return self._with("icmp ugt", other, bits=1).choose(self, other)

    def smaller(self, other: Operand) -> Number:
        return (self < other).choose(self, other)

    def larger(self, other: Operand) -> Number:
        return (self > other).choose(self, other)

    def is_not(self, other: Operand) -> Number:
        return self._with("icmp ne", other, bits=1)

    def as_doubles(self, operation: str, other: Number) -> Number:
        """Emit a floating-point operation, such as `fadd`, on two words that hold the bits of doubles."""
        left, right = (self.code.op(WORD, f"bitcast {word} to double").text for word in (self, other))
        result = self.code.op(WORD, f"{operation} double {left}, {right}")
        return self.code.op(WORD, f"bitcast double {result.text} to {WORD}")

    def to_double(self) -> Double:
        """Convert this signed integer to a double."""
        return self.code.double_op(0, f"sitofp {self} to double")

    def choose(self, yes: Number, no: Operand) -> Number:
        """Emit `yes if self else no`, lane by lane."""
        return self.code.op(yes.kind, f"select {self}, {yes}, {yes._like(no)}")

    def mask(self, bits: int) -> Number:
        """Widen this condition to `bits` that are all ones, which is -1, where it holds, and zeros elsewhere."""
        return self.code.op(self.kind.of(bits), f"sext {self} to {self.kind.of(bits)}")

    def resized(self, bits: int) -> Number:
        """Zero-extend or truncate each lane to `bits`."""
        how = "zext" if bits > self.kind.bits else "trunc"
        return self.code.op(self.kind.of(bits), f"{how} {self} to {self.kind.of(bits)}")

    def spread(self, lanes: int) -> Number:
        """Return a vector with this integer in every lane."""
        kind = IntType(self.kind.bits, lanes)
        first = self.code.op(kind, f"insertelement {kind} poison, {self}, i32 0")
        return first.shuffled(first, [0] * lanes)

    def shuffled(self, other: Number, order: Sequence[int]) -> Number:
        """Return the lanes listed in `order`, numbering this vector's lanes first and then the other's."""
        return self.code.op(
            IntType(self.kind.bits, len(order)), f"shufflevector {self}, {other}, {self.code.vector(32, order)}"
        )

    def first(self) -> Number:
        return self.code.op(IntType(self.kind.bits), f"extractelement {self}, i32 0")

    def last_in_every_lane(self) -> Number:
        return self.shuffled(self, [self.kind.lanes - 1] * self.kind.lanes)

    def running(self, join: Join) -> Number:
        """Return the prefix scan: each lane joined with all before it. Joining a 0 must change nothing."""
        result, gap = self, 1
        while gap < self.kind.lanes:
            result = join(result, result.moved_up(gap, self._like(0)))
            gap *= 2
        return result

    def moved_up(self, gap: int, earlier: Number) -> Number:
        """Shift the lanes up by `gap`, bringing in the last lanes of the `earlier` vector."""
        return earlier.shuffled(self, range(self.kind.lanes - gap, 2 * self.kind.lanes - gap))

    def joined(self, join: Join) -> Number:
        """Reduce all the lanes to one number with `join`."""
        half = self.kind.lanes // 2
        if not half:
            return self.first()
        return join(self.shuffled(self, range(half)), self.shuffled(self, range(half, 2 * half))).joined(join)

    def in_any_lane(self) -> Number:
        """Return whether this condition holds in any lane."""
        packed = IntType(self.kind.lanes)
        return self.code.op(packed, f"bitcast {self} to {packed}").is_not(0)

    def _like(self, other: Operand) -> Number:
        return other if isinstance(other, Number) else self.code.constant(self.kind, other)

    def _with(self, operation: str, other: Operand, bits: int = 0) -> Number:
        return self.code.op(self.kind.of(bits or self.kind.bits), f"{operation} {self}, {self._like(other).text}")


Operand = Number | int
Join = Callable[[Number, Number], Number]


@dataclass(frozen=True)
class Double:
    """A `Double` is a floating-point number in the IR, or a vector with that many `lanes` of them.

    No operation is fused or reordered, so every machine gives the same bits.
    """

    code: Function
    lanes: int
    text: str

    def __str__(self) -> str:
        return f"{_double_type(self.lanes)} {self.text}"

    def __add__(self, other: Double) -> Double:
        return self._with("fadd", other)

    def __sub__(self, other: Double) -> Double:
        return self._with("fsub", other)

    def __mul__(self, other: Double) -> Double:
        return self._with("fmul", other)

    def __truediv__(self, other: Double) -> Double:
        return self._with("fdiv", other)

    def lane(self, at: int) -> Double:
        return self.code.double_op(0, f"extractelement {self}, i32 {at}")

    def truncated(self) -> Number:
        """Convert this double to a signed word, rounding towards zero."""
        return self.code.op(WORD, f"fptosi {self} to {WORD}")

    def _with(self, operation: str, other: Double) -> Double:
        return self.code.double_op(self.lanes, f"{operation} {self}, {other.text}")


def _double_type(lanes: int) -> str:
    return f"<{lanes} x double>" if lanes else "double"


@dataclass(frozen=True)
class Array:
    """An `Array` points to items of one kind. Reading or writing a wider kind takes in the items that follow."""

    code: Function
    item: IntType
    pointer: str

    def __getitem__(self, index: Operand) -> Number:
        """Load an item, zero-extended to a word."""
        item = self.read(self.item, index)
        return item if self.item == WORD else item.resized(WORD.bits)

    def __setitem__(self, index: Operand, value: Number) -> None:
        self.code.do(f"store {value}, ptr {self.start_at(index).pointer}, align 1")

    def read(self, kind: IntType, index: Operand) -> Number:
        return self.code.op(kind, f"load {kind}, ptr {self.start_at(index).pointer}, align 1")

    def read_doubles(self, lanes: int, index: Operand) -> Double:
        return self.code.double_op(lanes, f"load {_double_type(lanes)}, ptr {self.start_at(index).pointer}, align 1")

    def start_at(self, index: Operand, item: IntType | None = None) -> Array:
        """Return the array that begins at this index, with items of another kind if one is given."""
        offset = index if isinstance(index, Number) else self.code.constant(WORD, index)
        pointer = self.code.op(WORD, f"getelementptr {self.item}, ptr {self.pointer}, {offset}")
        return Array(self.code, item or self.item, pointer.text)


class Variable:
    """A `Variable` is a stack slot, which is loaded and stored through `value`."""

    def __init__(self, first: Number) -> None:
        self._cell = first.code.on_stack(first.kind)
        self.value = first

    @property
    def value(self) -> Number:
        return self._cell.read(self._cell.item, 0)

    @value.setter
    def value(self, new: Number) -> None:
        self._cell[0] = new


class Function:
    """A `Function` collects the IR of one function, which takes 64-bit words and returns one.

    Vectors of more than `vector_bits` are split. The default is 256, since wider ones slow some processors' clocks.
    """

    def __init__(self, name: str, arguments: int, vector_bits: int = 256) -> None:
        self._name = name
        self._traits = f'nounwind noinline "min-legal-vector-width"="{vector_bits}"'
        self._numbers = count()
        self._stack: list[str] = []
        self._lines: list[str] = []
        self.arguments = [Number(self, WORD, f"%argument{at}") for at in range(arguments)]

    def returning(self, result: Number) -> str:
        """End the function by returning `result`, and return its whole text."""
        head = f"define {WORD} @{self._name}({', '.join(map(str, self.arguments))}) {self._traits} {{"
        return "\n".join([head, "entry:", *self._stack, *self._lines, f"ret {result}", "}"])

    def do(self, instruction: str) -> None:
        self._lines.append(instruction)

    def op(self, kind: IntType, instruction: str) -> Number:
        result = f"%v{next(self._numbers)}"
        self.do(f"{result} = {instruction}")
        return Number(self, kind, result)

    def double_op(self, lanes: int, instruction: str) -> Double:
        return Double(self, lanes, self.op(WORD, instruction).text)

    def double(self, whole: int) -> Double:
        return Double(self, 0, f"{whole}.0")

    def doubles(self, items: Sequence[Double]) -> Double:
        """Return a vector with one of these doubles in each lane."""
        vector = Double(self, len(items), "poison")
        for at, item in enumerate(items):
            vector = self.double_op(len(items), f"insertelement {vector}, {item}, i32 {at}")
        return vector

    def call(self, name: str, *arguments: Number) -> Number:
        return self.op(WORD, f"call {WORD} @{name}({', '.join(map(str, arguments))})")

    def constant(self, kind: IntType, number: int) -> Number:
        if kind.lanes:
            return self.vector(kind.bits, [number] * kind.lanes)
        return Number(self, kind, str(number % 2**kind.bits))

    def vector(self, bits: int, numbers: Sequence[int]) -> Number:
        lanes = ", ".join(str(self.constant(IntType(bits), number)) for number in numbers)
        return Number(self, IntType(bits, len(numbers)), f"<{lanes}>")

    def array_at(self, address: Number, item: IntType) -> Array:
        return Array(self, item, self.op(WORD, f"inttoptr {address} to ptr").text)

    def on_stack(self, kind: IntType) -> Array:
        pointer = f"%cell{next(self._numbers)}"
        self._stack.append(f"{pointer} = alloca {kind}")
        return Array(self, kind, pointer)

    @contextmanager
    def only_if(self, condition: Number) -> Iterator[None]:
        """Make the code emitted in the `with` block run only if `condition` holds."""
        after = self._unless(condition)
        yield
        self.do(f"br label %{after}\n{after}:")

    @contextmanager
    def as_long_as(self, condition: Callable[[], Number]) -> Iterator[None]:
        """Emit a `while` loop around the code emitted in the `with` block."""
        top = f"L{next(self._numbers)}"
        self.do(f"br label %{top}\n{top}:")
        after = self._unless(condition())
        yield
        self.do(f"br label %{top}\n{after}:")

    @contextmanager
    def counting(self, stop: Number, step: int = 1) -> Iterator[Number]:
        """Emit a loop like `for at in range(0, stop, step)` around the `with` block, and yield `at`."""
        counter = Variable(self.constant(WORD, 0))
        with self.as_long_as(lambda: counter.value < stop):
            at = counter.value
            yield at
            counter.value = at + step

    def _unless(self, condition: Number) -> str:
        """Emit a branch that is taken unless `condition` holds, and return the label that it goes to."""
        body, after = f"L{next(self._numbers)}", f"L{next(self._numbers)}"
        self.do(f"br {condition}, label %{body}, label %{after}\n{body}:")
        return after
