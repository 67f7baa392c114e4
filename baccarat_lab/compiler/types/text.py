"""Compile `str`."""

from __future__ import annotations

import ast
import operator as python
from collections import abc
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

from ..answers import QuestionReader
from ..emitter import WORD
from ..frame import Frame, Unit
from ..image import Image
from ..refusal import Unsupported
from ..runtime import text as runtime
from ..runtime import text_methods
from ..values import Operator, Storable, Type, Value
from ..words import SHORT_TEXT, letters_in, short_text
from .functions import builtin, method
from .lists import ITEM, List
from .none import NONE
from .numbers import BOOL, INT, as_int, boolean
from .questions import ask
from .sequences import Sequence
from .tuples import Tuple

KIND = "text"
_GIVE_INTS = {"count", "find", "rfind", "index", "rindex"}
_GIVE_LISTS = {"split", "rsplit", "splitlines"}
_LEFT_OUT = {"encode", "maketrans", "translate", "format_map"}


@dataclass(frozen=True)
class Text(Sequence):
    """Text is held as one word; see `words`.

    Formatted text is a draft, which is left empty unless something reads it. `drafts` are the sites that may have made
    a value, and every use of one must go through `text`, which records that they are read.
    """

    drafts: frozenset[Hashable] = frozenset()
    name = "text"
    kind = KIND
    llvm = WORD
    storable = Storable.ANYWHERE
    refers = True

    @property
    def family(self) -> Hashable:
        return KIND

    def classes(self) -> tuple[type, ...]:
        return (str,)

    def samples(self) -> abc.Sequence[object]:
        return "", "text"

    def text(self, f: Frame, value: Value) -> Value:
        f.unit.learn(*self.drafts)
        return Value(TEXT, value.ir, value.known)

    def truth(self, f: Frame, value: Value) -> Value:
        if isinstance(value.known, str):
            return boolean(bool(value.known))
        return Value(BOOL, f.code.word_op("icmp ne", value.text(f).ir, SHORT_TEXT))

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if identical or other.type.kind != KIND:
            return super().equals(f, value, other, identical)
        ours, theirs = value.text(f), other.text(f)
        known = [one.known for one in (ours, theirs) if isinstance(one.known, str)]
        if len(known) == 2:
            return boolean(ours.known == theirs.known)
        if any(map(short_text, known)):
            return Value(BOOL, f.code.word_op("icmp eq", ours.ir, theirs.ir))
        return f.run(runtime.equal, ours, theirs)

    def order(self, f: Frame, order: str, value: Value, other: Value) -> Value:
        if other.type.kind != KIND:
            return super().order(f, order, value, other)
        return Value(BOOL, f.code.word_op(f"icmp s{order}", f.run(runtime.compare, value.text(f), other.text(f)).ir, 0))

    def hash(self, f: Frame, value: Value) -> Value:
        return f.run(runtime.hash_of_text, value.text(f))

    def operate(self, f: Frame, operator: Operator, left: Value, right: Value) -> Value:
        if operator is ast.Add and left.type.kind == right.type.kind:
            return joined(f, left, right)
        if operator is ast.Mult and (left.type.is_number or right.type.is_number):
            times, letters = (left, right) if left.type.is_number else (right, left)
            return f.run(runtime.repeated, letters.text(f), as_int(f, times))
        if operator is ast.Mod and left.type is self:
            return formatted_in_python(f, python.mod, left, right)
        return super().operate(f, operator, left, right)

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        if name not in METHODS:
            return super().attribute(f, value, name)
        return method(METHODS[name], value)

    def length(self, f: Frame, value: Value) -> Value:
        if isinstance(value.known, str):
            return f.lift(len(value.known))
        return f.run(runtime.length, value.text(f))

    def at(self, f: Frame, value: Value, position: str) -> Value:
        return f.run(runtime.letter_at, value.text(f), Value(INT, position))

    def slice(self, f: Frame, value: Value, start: Value, stop: Value, step: Value) -> Value:
        if step.type == NONE.type:
            return f.run(runtime.sliced, value.text(f), start, stop)
        return f.run(runtime.stepped, value.text(f), start, stop, step)

    def contains(self, f: Frame, value: Value, wanted: Value) -> Value:
        return f.run(text_methods.contains, value.text(f), wanted.text(f))

    def join(self, unit: Unit, other: Type) -> Type | None:
        return Text(self.drafts | other.drafts) if isinstance(other, Text) else None

    def convert(self, f: Frame, other: Value) -> Value:
        return Value(self, other.ir)

    def to_word(self, f: Frame, value: Value) -> str:
        return value.ir

    def from_word(self, f: Frame, word: str) -> Value:
        return Value(self, word)

    def image(self, thing: object, image: Image) -> int:
        if type(thing) is not str:
            return super().image(thing, image)
        return short_text(thing) or image.place(map(ord, thing), changing=False)

    def serialise(self, f: Frame, value: Value) -> None:
        """Add the text's word to the question if it is short. Otherwise add its length, and then its code points."""
        letters = value.text(f)
        f.add_to_question(TEXT, f.run(runtime.word_or_length, letters).ir)
        f.run(runtime.serialise_codes, letters)

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        if word >= SHORT_TEXT:
            return letters_in(word)
        return "".join(chr(code) for code in reader.values(word) if isinstance(code, int))


TEXT = Text()
EMPTY = Value(TEXT, str(SHORT_TEXT), "")


def joined(f: Frame, first: Value, second: Value) -> Value:
    """Emit `first + second`. Joining drafts does not count as reading them."""
    if not isinstance(first.type, Text) or not isinstance(second.type, Text):
        return f.run(runtime.joined, first.text(f), second.text(f))
    if isinstance(first.known, str) and isinstance(second.known, str):
        return f.lift(first.known + second.known)
    drafts = first.type.drafts | second.type.drafts
    if drafts and not drafts & f.unit.facts:
        return Value(Text(drafts), EMPTY.ir)
    return f.run(runtime.joined, first.text(f), second.text(f))


def draft(f: Frame, build: Callable[[], Value]) -> Value:
    """Return text that `build` emits only if something reads it. Building it must not be able to fail."""
    place = f.once("draft", object)
    return build() if place in f.unit.facts else Value(Text(frozenset([place])), EMPTY.ir)


def formatted_in_python(f: Frame, function: Callable[..., object], /, *arguments: Value, **keywords: Value) -> Value:
    """Return text that Python formats by calling `function`. It is a draft if that call cannot fail."""

    def build() -> Value:
        reached = [held for one in [*arguments, *keywords.values()] for held in one.type.reached()]
        if any(held.is_strategy for held in reached):
            raise Unsupported("it makes text of the strategy itself", "Make it of the fields that you need.")
        shown = [cls for held in reached for cls in held.classes()]
        is_alike = function in (str, format) and not {list, tuple, dict} & set(shown)
        f.note_numpy_differs(*([bool] if is_alike else [bool, int, float, str]))
        return ask(f, function, TEXT, *arguments, **keywords)

    return draft(f, build) if cannot_fail(function, *arguments, **keywords) else build()


def cannot_fail(function: Callable[..., object], /, *arguments: Value, **keywords: Value) -> bool:
    """Return whether a formatting call is sure not to raise, by trying it on samples of its arguments' types."""
    values = [*arguments, *keywords.values()]
    if function in (str, repr, ascii) or (function is format and values[-1].known == ""):
        return True
    if not all(held.samples() for one in values for held in one.type.reached()):
        return False
    if function in (python.mod, str.format) and not isinstance(values[0].known, str):
        return False
    samples = [[one.known] if isinstance(one.known, int | float | str) else one.type.samples() for one in values]
    try:
        for at in range(max(map(len, samples))):
            given = [options[at % len(options)] for options in samples]
            function(*given[: len(arguments)], **dict(zip(keywords, given[len(arguments) :], strict=True)))
    except Exception:
        return False
    return True


def _call(name: str, f: Frame, letters: Value, /, *arguments: Value, **keywords: Value) -> Value:
    """Emit a call of a method of `str`, from the runtime if it has that form, and otherwise as a question to Python."""
    if name == "format":
        return formatted_in_python(f, str.format, letters, *arguments, **keywords)
    letters = letters.text(f)
    if name == "join" and len(arguments) == 1 and not keywords:
        return f.run(text_methods.join, letters, *arguments)
    ours = text_methods.WITH_TEXT_ARGUMENTS.get(name)
    are_text = not keywords and all(argument.type.kind == KIND for argument in arguments)
    if ours and are_text and len(arguments) + 1 == ours.__code__.co_argcount:
        return f.run(ours, letters, *(argument.text(f.within(at)) for at, argument in enumerate(arguments)))
    return ask(f, getattr(str, name), _result_of(f, name), letters, *arguments, **keywords)


def _result_of(f: Frame, name: str) -> Type:
    """Return the type of the result of the `str` method with this name."""
    if name in _GIVE_LISTS:
        pieces = f.once("pieces", List)
        pieces.widen_member(f.unit, ITEM, TEXT)
        return pieces
    if name.endswith("partition"):
        return Tuple((TEXT, TEXT, TEXT))
    if name.startswith("is") or name.endswith("swith"):
        return BOOL
    return INT if name in _GIVE_INTS else TEXT


METHODS = {
    name: builtin(getattr(str, name), partial(_call, name))
    for name in dir(str)
    if not name.startswith("_") and name not in _LEFT_OUT
}
