"""Compile `Card`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...game.cards import Card
from ..answers import QuestionReader
from ..emitter import WORD
from ..frame import Frame
from ..image import Image
from ..values import Value
from .members import member_of
from .numbers import INT, Numeric, as_int

CODES = 80  # a rank in four bits, and a suit above them


@dataclass(frozen=True)
class CardType(Numeric):
    """A Card is held as the int that it is, and has its class's properties."""

    name = "a Card"
    llvm = WORD

    def classes(self) -> tuple[type, ...]:
        return (Card,)

    def samples(self) -> Sequence[object]:
        return (Card(1),)

    def number(self, f: Frame, value: Value) -> Value:
        return Value(INT, value.ir)

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        member = member_of([Card], name)
        if member is None or name.startswith("_"):
            return super().attribute(f, value, name)
        return member.of_instance(f, value, Card)

    def to_word(self, f: Frame, value: Value) -> str:
        return value.ir

    def from_word(self, f: Frame, word: str) -> Value:
        return Value(self, word)

    def image(self, thing: object, image: Image) -> int:
        return int(thing) if type(thing) is Card and 0 <= thing < CODES else super().image(thing, image)

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        return Card(word)


CARD = CardType()


def card(f: Frame, code: Value, /) -> Value:
    """Emit `Card(code)`. In the user's code, a code that is out of range replays."""
    number = as_int(f, code).ir
    if f.for_user:
        f.code.require(f.code.word_op("icmp ult", number, CODES))
    return Value(CARD, number)
