"""Load the dealer's machine code, which is built from `kernels` once and then cached."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ..codegen import native
from ..codegen.ir_interpreter import InterpretedLibrary
from ..system.cache import source_digest
from . import kernels


class Dealer(NamedTuple):
    """A `Dealer` holds the compiled functions that `kernels` describes."""

    deal: Callable[[int, int, int, int], int]
    deal_each: Callable[[int, int, int, int], int]
    fill: Callable[[int, int, int, int], int]
    stream: Callable[[int, int], int]
    random_bits: Callable[[int, int], int]

    @classmethod
    def of(cls, library: native.Library | InterpretedLibrary) -> Dealer:
        return cls(
            deal=library.function("deal", 4, is_quick=True),
            deal_each=library.function("deal_each", 4),
            fill=library.function("fill", 4),
            stream=library.function("stream", 2, is_quick=True),
            random_bits=library.function("random_bits", 2, is_quick=True),
        )


@cache
def dealer() -> Dealer:
    return Dealer.of(native.load(f"dealer {source_digest()}", kernels.module))
