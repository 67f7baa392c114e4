"""Keep translated programs in the disk cache, under a key that covers all that went into them."""

from __future__ import annotations

import contextlib
import io
import pickle
import sys

import numpy as np

from ..system import cache
from .fingerprint import Fingerprint, TooMuchToDescribe
from .program import Program


class StoredProgram:
    """A `StoredProgram` is the place in the cache for the program of one `shape`, which must lead to all of its code.

    A program refers to the author's own classes and objects. They are stored as their places in the fingerprint, so a
    program that is read back refers to those of this process.
    """

    def __init__(self, shape: object) -> None:
        try:
            found = Fingerprint(shape)
        except TooMuchToDescribe:
            self._key, self._things = "", []
        else:
            self._key = f"program {found.digest} {cache.source_digest()} {sys.version} {np.__version__}"
            self._things = found.things

    def read(self) -> Program | None:
        content = cache.read(self._key) if self._key else None
        if content is None:
            return None
        reader = _Reader(io.BytesIO(content))
        reader.things = self._things
        try:
            program: Program = reader.load()
        except Exception:  # it refers to a module that this process lacks, and can be translated again
            return None
        return program

    def write(self, program: Program) -> None:
        """Store a program, unless it holds something that cannot be pickled."""
        if self._key:
            with contextlib.suppress(Exception):
                writer = _Writer(content := io.BytesIO())
                writer.numbers = {id(thing): number for number, thing in enumerate(self._things)}
                writer.dump(program)
                cache.write(self._key, content.getvalue())


class _Writer(pickle.Pickler):
    numbers: dict[int, int]  # by the id of each thing in the fingerprint

    def persistent_id(self, thing: object) -> int | None:
        return self.numbers.get(id(thing))


class _Reader(pickle.Unpickler):
    things: list[object]

    def persistent_load(self, number: int) -> object:
        return self.things[number]
