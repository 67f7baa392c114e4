"""Compile iterators. Like Python's, each is used up as it goes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..emitter import FLAG, Operand
from ..frame import Author, Frame
from ..refusal import Unsupported
from ..runtime import sequences
from ..values import Body, Step, Storable, Type, Value

Run = Callable[[Body], None]  # emits a loop over all the items
USUAL_ROOM = 8  # the capacity of a new list whose length is not known


@dataclass(eq=False)
class Iterator(Type):
    """An `Iterator` exists only while compiling: its code goes where its items are used.

    `run` emits a loop over all the items. Only one with a `step`, which emits the code for one item, can be paused and
    resumed.
    """

    step: Step | None = None
    run: Run | None = None
    room: Operand = USUAL_ROOM  # the capacity to give a list of its items
    has_stepped: bool = False
    has_run: bool = False
    gave_an_iterator: bool = False
    name = "an iterator"

    def by_class(self, f: Frame, value: Value, test: Callable[[type], object]) -> Value:
        """Let the runtime see a plain `object`, since it only needs to tell an iterator from the containers."""
        return f.lift(test(object)) if f.author is Author.RUNTIME else super().by_class(f, value, test)

    def iterator(self, f: Frame, value: Value) -> Value:
        return value

    def iterate(self, f: Frame, value: Value) -> Step:
        self._check_unused()
        if self.step is None:
            raise Unsupported("it takes the items of a generator one at a time", "Make a list of it first.")
        self.has_stepped = True
        return self._checked_step

    def _checked_step(self, done: str) -> Value:
        """Emit one step, refusing to yield iterators in several places, since they would share their variables."""
        assert self.step is not None
        item = self.step(done)
        if self.gave_an_iterator:
            raise Unsupported("it takes iterators from an iterator in several places", "Make lists of them.")
        self.gave_an_iterator = item.type.storable is Storable.NOWHERE
        return item

    def each(self, f: Frame, value: Value, body: Body) -> None:
        if self.run is None or self.has_stepped:
            f.loop(self.iterate(f, value), body)
            return
        self._check_unused()
        self.has_run = True
        self.run(body)

    def contains(self, f: Frame, value: Value, wanted: Value) -> Value:
        return f.run(sequences.contains, value, wanted)

    def _check_unused(self) -> None:
        if self.has_run:
            raise Unsupported("it uses a generator twice", "Make it a list.")


def push_iterator(f: Frame, run: Run, step: Step | None = None, room: Operand = USUAL_ROOM) -> Value:
    """Return an iterator whose `run` is translated where its items are used.

    That may be inside a loop, so running it a second time replays.
    """
    code = f.code
    is_fresh = code.alloca(FLAG)
    code.store(FLAG, "true", is_fresh)

    def run_once(body: Body) -> None:
        code.require(code.load(FLAG, is_fresh))
        code.store(FLAG, "false", is_fresh)
        run(body)

    def step_unless_run(done: str) -> Value:
        assert step is not None
        code.require(code.load(FLAG, is_fresh))
        return step(done)

    return Value(Iterator(step and step_unless_run, run_once, room))


def step_iterator(f: Frame, more: Value, item: Value, /) -> Value:
    """Return a resumable iterator that yields `item()` until `more()` is first false."""
    code = f.code
    goes_on = code.alloca(FLAG)
    code.store(FLAG, "true", goes_on)

    def step(done: str) -> Value:
        code.jump_unless(code.load(FLAG, goes_on), done)
        has_more = more.call(f.within("more")).truth(f)
        code.store(FLAG, has_more.ir, goes_on)
        code.jump_unless(has_more.ir, done)
        return item.call(f.within("item"))

    return Value(Iterator(step))
