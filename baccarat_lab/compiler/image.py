"""Lay out Python objects as an image: the 64-bit words from which compiled code loads its state."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .refusal import Unsupported
from .runtime.heap import FIXED, HALF, HEAD, head_of
from .words import INDEX, REFERENCE

if TYPE_CHECKING:
    from .values import Type

Path = tuple[str | int, ...]


@dataclass(eq=False)
class HeapBlock:
    """A `HeapBlock` holds heap objects end to end. References into it count from `base`."""

    base: int = 0
    words: list[int] = field(default_factory=list)

    def laid_out(self) -> list[int]:
        """Return the block as compiled code loads it: its size, and then its words."""
        return [len(self.words), *self.words]


class Image:
    """An `Image` collects the words for the objects reached from `root`.

    What never changes goes into `fixed`. The rest goes into `block`, which is loaded anew for every session.
    """

    def __init__(self, root: object = None) -> None:
        self.root = root
        self.extra: list[int] = []  # the engine's constant arrays
        self.fixed = HeapBlock(FIXED)
        self.block = HeapBlock()
        self.originals: dict[int, object] = {}  # by the word that stands for each
        self.pointed_to: list[object] = []  # the objects whose addresses are among the words
        # What never changes has no block here, since each copy of the image has a `fixed` of its own.
        self._attributed_to: dict[int, tuple[Type, HeapBlock | None, int, object]] = {}
        self._numbers: dict[int, int] = {}
        self._changing: dict[int, tuple[Type, bool]] = {}

    def continued_for(self, root: object) -> Image:
        """Return a copy to which the objects of another root can be added."""
        image = Image(root)
        vars(image).update({name: held.copy() for name, held in vars(self).items() if isinstance(held, list | dict)})
        image.fixed.words = self.fixed.words.copy()
        return image

    def follow(self, path: Path) -> object:
        """Return the object that a path of attributes and tuple indices leads to from the root."""
        thing: Any = self.root
        try:
            for step in path:
                thing = getattr(thing, step) if type(step) is str else thing[step]
        except (AttributeError, LookupError, TypeError):
            raise Unsupported(f"it starts without {step}, unlike the strategy that was compiled") from None
        return thing

    def add_extra(self, words: Iterable[int]) -> int:
        """Append words that stay off the heap, and return where they start."""
        start = len(self.extra)
        self.extra += words
        return start

    def is_changing(self, held: Type) -> bool:
        if id(held) not in self._changing:
            self._changing[id(held)] = held, held.is_changing()
        _, changing = self._changing[id(held)]
        return changing

    def number(self, thing: object) -> int:
        """Return a small word that stands for an object which stays in Python."""
        word = self._numbers.setdefault(id(thing), len(self._numbers))
        self.originals[word] = thing
        return word

    def place(self, words: Iterable[int], changing: bool, spare: int = 0) -> int:
        """Add a heap object whose identity does not matter, with `spare` words of room, and return its reference."""
        items = list(words)
        return self._fill(changing, self._reserve(changing, len(items), spare), items)

    def place_once(self, thing: object, held: Type, length: int, words: Callable[[], list[int]], spare: int = 0) -> int:
        """Add a heap object that may have several names or hold itself, and return its one reference."""
        changing = self.is_changing(held)
        if id(thing) in self._attributed_to:
            first, block, word, _ = self._attributed_to[id(thing)]
            if first is not held or block is not (self.block if changing else None):
                raise Unsupported(f"it starts with two names for {held.name}", "Give each its own copy.")
            return word
        word = self._reserve(changing, length, spare)
        self._attributed_to[id(thing)] = held, self.block if changing else None, word, thing
        if not changing:
            self.originals[word] = thing
        return self._fill(changing, word, words())

    def _block(self, changing: bool) -> HeapBlock:
        return self.block if changing else self.fixed

    def _reserve(self, changing: bool, length: int, spare: int) -> int:
        block = self._block(changing)
        at = block.base + len(block.words)
        room = length + spare if changing else length
        if len(block.words) + HEAD + room > HALF:
            advice = "Look it up inside a function under functools.cache."
            raise Unsupported(f"its data takes more than the {HALF * 8 >> 20} MB that compiled code has", advice)
        block.words += head_of(length, room) + [0] * room
        return REFERENCE + at

    def _fill(self, changing: bool, word: int, items: list[int]) -> int:
        block = self._block(changing)
        start = (word & INDEX) - block.base + HEAD
        block.words[start : start + len(items)] = items
        return word


class SingleBlockImage(Image):
    """A `SingleBlockImage` puts everything in `block`. It serves during play, when `fixed` cannot grow."""

    def _block(self, changing: bool) -> HeapBlock:
        return self.block
