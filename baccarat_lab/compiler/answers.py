"""Answer questions, which are the calls that compiled code hands back to Python."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .image import Image, SingleBlockImage
from .runtime.memo import ANSWERERS
from .values import Type

_NUMPY_SCALARS = (np.float64, np.int64, np.bool_, np.str_)
_tokens = itertools.count(1)


class QuestionReader:
    """A `QuestionReader` turns a serialised question back into Python values.

    A question is a run of pairs: the number of a type, and a word that this type can deserialise.
    """

    def __init__(self, question_types: Sequence[Type], image: Image, words: Sequence[int]) -> None:
        self.image = image
        self._question_types = question_types
        self._words = iter(words)

    def value(self) -> object:
        return self._question_types[next(self._words)].deserialise(next(self._words), self)

    def values(self, count: int) -> list[object]:
        return [self.value() for _ in range(count)]


@dataclass(frozen=True)
class Question(Type):
    """A `Question` opens a serialised call of `function`. Its arguments follow it, the keyword arguments last."""

    function: Callable[..., object]
    unnamed: int
    named: tuple[str, ...]
    answer: Type

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        arguments = reader.values(self.unnamed)
        keywords: Mapping[str, object] = {name: reader.value() for name in self.named}
        return self.function(*arguments, **keywords)


class Answerer:
    """An `Answerer` answers the questions of one image. Compiled code finds it by its `token` while it is alive."""

    def __init__(self, question_types: Sequence[Type], image: Image, unlike_numpy: set[type]) -> None:
        self.token = next(_tokens)
        self._question_types = question_types
        self._image = image
        self._unlike_numpy = unlike_numpy
        ANSWERERS[self.token] = self

    def answer(self, question: Sequence[int]) -> list[int]:
        """Make the call, and return the word of its result followed by the block that this word may point into."""
        asked = self._question_types[question[0]]
        assert isinstance(asked, Question)
        answer = QuestionReader(self._question_types, self._image, question).value()
        image = SingleBlockImage()
        word = asked.answer.image(self._without_numpy(answer), image)
        return [word, *image.block.laid_out()]

    def _without_numpy(self, answer: object) -> object:
        """Turn numpy scalars into Python's own, except those whose class the program would treat differently."""
        if type(answer) is tuple:
            return tuple(map(self._without_numpy, answer))
        plain = answer.item() if isinstance(answer, _NUMPY_SCALARS) else answer
        return answer if type(plain) in self._unlike_numpy else plain
