"""Emit questions, which are the calls that compiled code hands back to Python."""

from __future__ import annotations

from collections.abc import Callable

from ..answers import Question
from ..frame import ALLOCATES, Frame
from ..runtime.heap import Heap
from ..runtime.memo import Memo
from ..values import Type, Value


def ask(f: Frame, function: Callable[..., object], answer: Type, /, *arguments: Value, **keywords: Value) -> Value:
    """Emit a call, made in Python, of a function whose result depends on its arguments alone.

    The result has the type `answer`, and is remembered. If the function raises, the session is replayed.
    """
    f.on_memo(Memo.begin)
    f.add_to_question(Question(function, len(arguments), tuple(keywords), answer))
    for at, argument in enumerate([*arguments, *keywords.values()]):
        argument.serialise(f.within(("argument", at)))
    found = f.on_memo(Memo.find)
    if not answer.refers:
        return answer.from_word(f, f.on_memo(Memo.word_at, found))
    f.unit.learn(ALLOCATES)
    return answer.from_word(f, f.on_heap(Heap.load_answer, found))
