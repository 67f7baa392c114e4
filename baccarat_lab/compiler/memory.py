"""Moves fields between Python and compiled code.

Each argument of the compiled function is an image: one word for each field that the code uses, then the items of lists.
"""

from __future__ import annotations

import ast
import ctypes
from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from . import attributes, comparisons, lists
from .frame import Frame
from .heap import Heap
from .kinds import INT, Kind, ListKind, Maybe, Scalar, Static, Value, static
from .objects import C_FUNCTION, Buffer, Field, Instance, Path
from .scalars import bits_of, from_bits


class Entry(NamedTuple):
    """A word of an image. `kind` is that of the value, or of a list's items; without `path`, it is `constant`."""

    path: Path
    kind: Kind | None
    constant: Any = None


def layout(fields: Sequence[Field], root: int) -> list[Entry]:
    entries = []
    for field in _in_image(fields, root):
        kind = field.slot.kind
        held = kind.root.item if isinstance(kind, ListKind) else kind if isinstance(kind, Scalar | Maybe) else INT
        entries.append(Entry(field.path, held, None if field.path else field.initial))
    return entries


def image_of(entries: Sequence[Entry], root: object) -> np.ndarray:
    """The image points into `root`'s buffers, so `root` must outlive it."""
    words, items = [], list[int]()
    for path, kind, constant in entries:
        value = reduce(getattr, path, root) if path else constant
        if isinstance(value, list | tuple):
            words.append(len(entries) + len(items))
            items += [len(value), *(value if kind == INT else (bits_of(item, kind or INT) for item in value))]
        elif isinstance(value, bytes | memoryview):
            words.append(np.frombuffer(value, np.uint8).ctypes.data if len(value) else 0)
        elif isinstance(value, C_FUNCTION):
            words.append(ctypes.cast(value, ctypes.c_void_p).value or 0)
        else:
            words.append(bits_of(value, kind or INT))
    return np.array(words + items, np.int64)


def enter(f: Frame, roots: int) -> None:
    """Fill every field from its image. Lists come last, since they need the heap."""
    for root in range(roots):
        f.code.do(f"%image{root} = inttoptr i64 %arg{root} to ptr")
    for field in sorted(f.unit.fields, key=lambda field: isinstance(field.slot.kind, ListKind)):
        _fill(f, field)


def restore(f: Frame, strategy: Instance, wholly: bool) -> None:
    for field in list(strategy.fields.values()):
        kind = field.slot.kind
        changes = field.assigned or (isinstance(kind, ListKind) and kind.root.changed)
        if changes and (wholly or field.in_image):
            _fill(f, field)


def collect_garbage(f: Frame) -> None:
    heap = static(f.unit.heap)
    full = comparisons.compare(f, ast.Gt, attributes.load(f, heap, "top"), attributes.load(f, heap, "tidy_at"))
    tidy, after = f.code.name(), f.code.name()
    f.code.branch(f.code.op(f"xor i1 {full.ir}, true"), after, tidy, ", !prof !0")
    f.code.start(tidy)
    lists.on_heap(f, Heap.start_moving)
    for field in list(f.unit.fields):
        slot = field.slot
        if isinstance(slot.kind, ListKind) and (field.read or field.assigned):
            with f.code.only_if(f.code.op(f"load i1, ptr {slot.pointer}.set") if slot.checked else "true"):
                f.unit.store(slot, Value(slot.kind, lists.on_heap(f, Heap.move, f.unit.load(slot).ir)))
    lists.on_heap(f, Heap.finish_moving)
    f.code.jump(after)
    f.code.start(after)


def _in_image(fields: Sequence[Field], root: int) -> list[Field]:
    return [field for field in fields if field.in_image and field.root == root]


def _fill(f: Frame, field: Field) -> None:
    code, slot, image = f.code, field.slot, f"%image{field.root}"
    if not field.in_image:
        f.unit.unset(slot)
        return
    word = code.op(f"load i64, ptr {code.element('i64', image, _in_image(f.unit.fields, field.root).index(field))}")
    kind = slot.kind
    assert kind is not None
    if isinstance(kind, ListKind):
        if field.read or field.assigned:
            f.unit.store(slot, Value(kind, lists.on_heap(f, Heap.unpack, static(Buffer(image, "i64")), word)))
    elif not isinstance(kind, Static):
        f.unit.store(slot, from_bits(code, word, kind))
    elif isinstance(field.initial, list):
        code.allocas.append(f"{kind.thing.pointer} = alloca [{kind.thing.on_stack} x i64]")
        code.do(f"store [{kind.thing.on_stack} x i64] zeroinitializer, ptr {kind.thing.pointer}")
    elif isinstance(field.initial, tuple):
        code.do(f"{kind.thing.pointer} = getelementptr i64, ptr {image}, i64 {code.op(f'add i64 {word}, 1')}")
    else:
        code.do(f"{kind.thing.pointer} = inttoptr i64 {word} to ptr")
