"""Turn the two tables of each module in `known` into `Builtin` types.

`EMITTED` maps a function to code that emits it. `IN_RUNTIME` maps one to the function of `runtime` that replaces it.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping
from functools import partial

from ..frame import Frame
from ..runtime import dicts, iterating
from ..types import text
from ..types.functions import SPREAD, Builtin, Emit, in_runtime
from ..values import Type, Value

Emitted = dict[object, Emit]
InRuntime = dict[object, Callable[..., object]]

_MEMBERS: dict[object, Mapping[str, Value]] = {
    str: text.METHODS,
    dict: {"fromkeys": in_runtime(dicts.fromkeys)},
    zip: {SPREAD: in_runtime(iterating.transposed)},
    itertools.chain: dict.fromkeys(("from_iterable", SPREAD), in_runtime(iterating.from_iterable)),
}


def builtins_of(emitted: Emitted, replacements: InRuntime) -> dict[int, Type]:
    every = emitted | {function: partial(_run, ours) for function, ours in replacements.items()}
    return {id(function): Builtin(function, emit, _MEMBERS.get(function, {})) for function, emit in every.items()}


def _run(function: Callable[..., object], f: Frame, /, *arguments: Value, **keywords: Value) -> Value:
    return f.run(function, *arguments, **keywords)
