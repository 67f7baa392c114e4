"""Move fields from Python into compiled code, and give the garbage collector its roots.

Each root object is passed to the compiled function as an image. That opens with the token for questions, and the offset
of the block that never changes. Then, for the engine and for each strategy, come the offset of its block and a word for
each field. The blocks and the engine's arrays follow, as the extra words.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .answers import Answerer
from .emitter import FLAG, POINTER, WORD
from .frame import ALLOCATES, Frame, Slot, StateField
from .image import HeapBlock, Image, Path
from .refusal import Unsupported
from .runtime.heap import Heap
from .runtime.memo import Memo
from .types.arrays import EngineArray
from .types.strategies import StrategyInstance
from .values import Type, Value

SESSION = 0  # the only root whose fields may refer to the heap
_TOKEN, _FIXED_AT, _FIRST_GROUP = range(3)


class ImageEntry(NamedTuple):
    """An `ImageEntry` describes one word of an image: what `path` leads to or, without a path, `constant`."""

    path: Path | None
    type: Type
    constant: object


ImageLayout = list[list[ImageEntry]]  # a group for each owner, the engine's first


@dataclass
class LoadedImage:
    """A `LoadedImage` is a finished image, which keeps alive the arrays and functions that it points to.

    Where the root holds an address as a plain integer, the root must outlive the image.
    """

    words: np.ndarray
    pointed_to: list[object]
    answerer: Answerer | None  # None where the program asks no questions, so that the root's memory is freed

    @cached_property
    def address(self) -> int:
        return int(self.words.ctypes.data)


def layout(fields: Sequence[StateField], root: int) -> ImageLayout:
    """Return the entries of one root's image, grouped by the strategy that owns them."""
    return [
        [ImageEntry(field.path if field.constant is None else None, _type(field), field.constant) for field in group]
        for group in _groups(fields, root).values()
    ]


class EngineWords(NamedTuple):
    """`EngineWords` is the start of an image, before any strategy's fields.

    Sessions on the same terms share it, so no field of the engine may start from a strategy's values.
    """

    image: Image
    words: list[int]

    @classmethod
    def of(cls, groups: ImageLayout, root: object) -> EngineWords:
        image = Image(root)
        return cls(image, _words_of(groups[:1], image))


def image_of(
    groups: ImageLayout, root: object, engine: EngineWords, question_types: Sequence[Type], unlike_numpy: set[type]
) -> LoadedImage:
    """Build the image of `root`. Raise `Unsupported` if it does not fit the compiled types."""
    image = engine.image.continued_for(root)
    words = engine.words + _words_of(groups[1:], image)
    answerer = Answerer(question_types, image, unlike_numpy) if question_types else None
    whole = [answerer.token if answerer else 0, len(image.extra), *words, *image.extra, *image.fixed.laid_out()]
    return LoadedImage(np.array(whole, np.int64), image.pointed_to, answerer)


def _words_of(groups: ImageLayout, image: Image) -> list[int]:
    words = []
    for group in groups:
        image.block = HeapBlock()
        things = (entry.constant if entry.path is None else image.follow(entry.path) for entry in group)
        fields = [entry.type.field_image(thing, image) for entry, thing in zip(group, things, strict=True)]
        words += [image.add_extra(image.block.laid_out()), *fields]
    return words


def enter(f: Frame, roots: int) -> None:
    """Emit the code that fills every field from its image. Those that refer to the heap come last."""
    fields = list(f.unit.fields)
    for root in range(roots):
        size = _FIRST_GROUP + sum(1 + len(group) for group in _groups(fields, root).values())
        f.code.op(f"inttoptr {WORD} %arg{root} to {POINTER}", f"%image{root}")
        f.code.op(f"getelementptr {WORD}, {POINTER} %image{root}, {WORD} {size}", f"%extra{root}")
    used = [field for field in fields if field.read or field.assigned]
    referring = [field for field in used if field.starts_set and _type(field).refers]
    _fill(f, [field for field in used if field not in referring])
    if any(field.root != SESSION for field in referring):
        raise Unsupported("the engine holds a list or text outside the session")
    f.on_memo(Memo.open, _word(f, SESSION, _TOKEN))
    f.on_heap(Heap.load_fixed, _extra(SESSION), _word(f, SESSION, _FIXED_AT))
    for owner in dict.fromkeys(field.owner for field in referring):
        _fill(f, [field for field in referring if field.owner == owner])


def restore(f: Frame, strategy: StrategyInstance, gained: bool, counters: bool) -> None:
    """Emit code that resets a strategy's fields to their starting values.

    With `gained`, that includes the fields that it did not start with. With `counters`, it includes its counters.
    """
    changing = {name: field for name, field in strategy.fields.items() if not strategy.is_unchanged(name)}
    kept = () if counters else strategy.counters
    _fill(f, [field for name, field in changing.items() if (gained or field.is_own) and name not in kept])


def makes_garbage(f: Frame) -> bool:
    """Return whether the strategy can leave garbage on any hand.

    The engine's lists leave some only when they double.
    """
    return ALLOCATES in f.unit.facts or any(field.owner and _may_move(field) for field in f.unit.fields)


def collect_garbage(f: Frame) -> None:
    """Emit a safepoint: once the heap has grown, all that the fields hold is moved to its other half."""
    for frame in f.stack():
        for name, held in frame.names.items():
            if held.type is not None and held.type.holds_references:
                raise Unsupported(f"the engine holds {held.type.name} in `{name}` across a safepoint")
    moving = [field.slot for field in f.unit.fields if _may_move(field)]
    if not moving and ALLOCATES not in f.unit.facts:
        return
    code = f.code
    tidy, after = code.name(), code.name()
    code.branch(f.on_heap(Heap.can_skip_collection), after, tidy, nearly_always=True)
    code.start(tidy)
    f.on_heap(Heap.start_collection)
    for slot in moving:
        _move(f, slot)
    f.on_heap(Heap.finish_collection)
    code.jump(after)
    code.start(after)


def _may_move(field: StateField) -> bool:
    held = field.slot.type
    return held is not None and held.holds_references and (field.assigned or (field.read and held.is_changing()))


def _move(f: Frame, slot: Slot) -> None:
    assert slot.type is not None
    with f.code.only_if(f.code.load(FLAG, slot.is_set) if slot.may_be_unset else "true"):
        f.store(slot, slot.type.trace(f, f.load(slot), lambda word: f.on_heap(Heap.move, word)))


def _type(field: StateField) -> Type:
    assert field.slot.type is not None
    return field.slot.type


def _groups(fields: Iterable[StateField], root: int) -> dict[Path, list[StateField]]:
    groups: dict[Path, list[StateField]] = {}
    for field in fields:
        if field.root == root and field.starts_set:
            groups.setdefault(field.owner, []).append(field)
    return groups


def _positions(fields: Sequence[StateField], root: int) -> dict[StateField | Path, int]:
    """Return the position in the image of each field's word and, by owner, of the word that holds a block's offset."""
    in_order: list[StateField | Path] = []
    for owner, group in _groups(fields, root).items():
        in_order += [owner, *group]
    return {entry: at for at, entry in enumerate(in_order, _FIRST_GROUP)}


def _word(f: Frame, root: int, position: int) -> str:
    return f.code.load(WORD, f.code.element(WORD, f"%image{root}", position))


def _extra(root: int) -> Value:
    return Value(EngineArray(f"%extra{root}"))


def _fill(f: Frame, fields: Sequence[StateField]) -> None:
    """Emit code that loads fields from their images.

    Those that refer to changing objects must have one owner, whose block is loaded anew.
    """
    positions = {root: _positions(f.unit.fields, root) for root in {field.root for field in fields}}
    base = ""
    for field in fields:
        if not field.starts_set:
            f.unset(field.slot)
            continue
        held = _type(field)
        word = _word(f, field.root, positions[field.root][field])
        if held.refers and held.is_changing():
            base = base or f.on_heap(Heap.load, _extra(SESSION), _word(f, SESSION, positions[SESSION][field.owner]))
            word = f.on_heap(Heap.shifted, word, base)
        f.store(field.slot, held.from_image(f, word, f"%extra{field.root}"))
