"""Implement the functions that `runtime.intrinsics` declares."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..emitter import WORD
from ..frame import Frame
from ..refusal import Unsupported
from ..runtime import intrinsics
from ..runtime.heap import Heap
from ..types import lists
from ..types.arrays import EngineArray
from ..types.containers import Container, SetType
from ..types.iterators import Iterator, step_iterator
from ..types.lists import ITEM, List
from ..types.none import NONE
from ..types.numbers import FLOAT, INT, MIXED, as_int, as_real, boolean, is_int, negated
from ..types.questions import ask
from ..types.records import Record
from ..types.static import Static
from ..types.text import TEXT
from ..types.views import view
from ..values import Type, Value
from ..words import REFERENCE
from .numbers import intrinsic
from .table import Emitted, InRuntime


def _move_words(f: Frame, source: Value, start: Value, target: Value, to: Value, count: Value, /) -> Value:
    if not isinstance(source.type, EngineArray) or not isinstance(target.type, EngineArray):
        raise Unsupported("it moves words that are not in an array")
    f.code.move_words(source.type.address(f, start), target.type.address(f, to), as_int(f, count).ir)
    return NONE


def _bit_length(f: Frame, number: Value, /) -> Value:
    function = "@llvm.ctlz.i64"
    f.code.shared.declarations[f"declare {WORD} {function}({WORD}, i1)"] = None
    return Value(INT, f.code.word_op("sub", 64, f.code.op(f"call {WORD} {function}({WORD} {number.ir}, i1 false)")))


def _has_own_equality(held: Type) -> bool:
    if isinstance(held, Record) and not isinstance(held, Container):
        return held.special("__eq__") is not None
    return any(map(_has_own_equality, held.options))


def _codes(f: Frame) -> List:
    """Return the type of the list of code points that holds long text."""
    codes = f.unit.remember("codes", lambda: List(private=True))
    codes.widen_member(f.unit, ITEM, INT)
    return codes


def _serialise(f: Frame, value: Value, /) -> Value:
    value.serialise(f)
    return NONE


def _from_python(f: Frame, function: Value, /, *arguments: Value) -> Value:
    assert isinstance(function.type, Static)
    assert callable(function.type.thing)
    return ask(f, function.type.thing, MIXED, *arguments)


def _changing(f: Frame, container: Value, /) -> Value:
    lists.changed(f, container)
    return NONE


def _on_list(method: Callable[..., object], f: Frame, items: Value, first: Value, second: Value, /) -> Value:
    f.on_heap(method, items.ir, as_int(f, first), as_int(f, second))
    return NONE


def _unordered(f: Frame, items: Value, /) -> Value:
    items = items.not_none(f)
    return items.type.call_special(f, items, "_unordered") if isinstance(items.type, SetType) else items


EMITTED: Emitted = {
    intrinsics.fma: partial(intrinsic, "fma"),
    intrinsics.real: lambda f, x, /: Value(FLOAT, as_real(f, x)),
    intrinsics.is_float: lambda f, x, /: negated(f, is_int(x.number(f))),
    intrinsics.may_be_float: lambda f, x, /: boolean(x.type.may_be_float),
    intrinsics.has_own_equality: lambda f, x, /: boolean(_has_own_equality(x.type)),
    intrinsics.bit_length: _bit_length,
    intrinsics.hash_step: lambda f, first, second, /: Value(INT, f.code.hash_step(first.ir, second.ir)),
    intrinsics.hash_of: lambda f, x, /: x.hash(f),
    intrinsics.word_of: lambda f, text, /: Value(INT, text.ir),
    intrinsics.text_from: lambda f, word, /: Value(TEXT, word.ir),
    intrinsics.codes_of: lambda f, text, /: _codes(f).from_word(f, text.ir),
    intrinsics.long_text: lambda f, codes, /: Value(TEXT, f.code.word_op("add", codes.ir, REFERENCE)),
    intrinsics.as_text: lambda f, x, /: x.text(f),
    intrinsics.from_python: _from_python,
    intrinsics.serialise: _serialise,
    intrinsics.storage: lambda f, room, /: f.once("storage", lambda: List(private=True)).made(f, 0, room.ir),
    intrinsics.changing: _changing,
    intrinsics.bring_forward: partial(_on_list, Heap.bring_forward),
    intrinsics.delete_items: partial(_on_list, Heap.delete),
    intrinsics.view: view,
    intrinsics.unordered: _unordered,
    intrinsics.step_iterator: step_iterator,
    intrinsics.resumable: lambda f, items, /: Value(Iterator(items.iterate(f))),
    intrinsics.move_words: _move_words,
}

IN_RUNTIME: InRuntime = {}
