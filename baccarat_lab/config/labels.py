"""Make the labels by which results name a strategy, a value and a sweep's cell."""

from __future__ import annotations

import dataclasses
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from enum import Enum
from itertools import accumulate
from pathlib import PurePath

import numpy as np

from ..errors import KeyPath, quote
from ..game.side_bets import is_side_bet, name_of_bet
from .numbers import Share
from .source import Invalid

MOST_LETTERS = 500
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")  # line breaks and lone surrogates too
_LONG = 32  # letters, in a label that is shown short
_LONG_VALUE = 18
_LONGEST_SHOWN = 70


def plain_data(value: object) -> object:
    """Convert a value to data that YAML can hold. Raise TypeError for an object that it cannot."""
    if isinstance(value, Enum):
        return value.name.lower()
    if is_side_bet(value):
        return name_of_bet(value)
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 1e15 else float(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, str | PurePath | Share):
        return str(value)
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, list | tuple):
        return [plain_data(item) for item in value]
    if isinstance(value, Mapping):
        return {plain_data(key): plain_data(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value) and type(value).__module__.startswith(__package__):
        return {field.name: plain_data(getattr(value, field.name)) for field in dataclasses.fields(value)}
    raise TypeError(type(value).__name__)


def show(value: object) -> str:
    """Format a value for a label, as in `5`, `banker` or `[1, 2]`."""
    try:
        value = plain_data(value)
    except TypeError:
        return str(getattr(value, "__name__", type(value).__name__))
    if isinstance(value, list):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{show(key)}: {show(item)}" for key, item in value.items()) + "}"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def with_settings(label: str, settings: Mapping[str, str]) -> str:
    """Add settings to a label: `flat` becomes `flat(unit=5)`, and that becomes `flat(unit=5, decks=6)`."""
    listed = ", ".join(f"{key}={value}" for key, value in settings.items())
    if not listed:
        return label
    return f"{label[:-1]}, {listed})" if label.endswith(")") and "=" in label else f"{label}({listed})"


def tidy(label: str) -> str:
    """Replace the control characters in a generated label, and shorten it to the limit."""
    label = _CONTROL.sub(" ", label)
    return label if len(label) <= MOST_LETTERS else label[: MOST_LETTERS - 4] + "...)"


def checked(label: str, at: KeyPath) -> str:
    if not label.strip() or len(label) > MOST_LETTERS or _CONTROL.search(label):
        rule = f"one line of 1 to {MOST_LETTERS} characters, without tabs or control characters"
        raise Invalid(at, f"{quote(label)} must be {rule}.")
    return label


def shortened(labels: Sequence[str], strategies: Collection[str]) -> list[str]:
    """Cut each long default label to its strategy's name, with only the settings that tell it from the others.

    Any label that is still very long loses its middle.
    """
    settings_by_name: dict[str, dict[str, dict[str, str]]] = defaultdict(dict)
    for label in labels:
        name, _, listed = label.partition("(")
        if name in strategies:
            settings_by_name[name][label] = _settings_in(listed.removesuffix(")"))
    short = {}
    for name, settings in settings_by_name.items():
        telling = _telling(list(settings.values()))
        for label, own in zip(settings, telling, strict=True):
            short[label] = with_settings(name, own) if len(label) > _LONG else label
    names = _where_unique([short.get(label, label) for label in labels], labels)
    return _where_unique([_cut_in_the_middle(name) for name in names], names)


def _where_unique(shorter: Sequence[str], labels: Sequence[str]) -> list[str]:
    taken = Counter(shorter)
    return [short if taken[short] == 1 else label for short, label in zip(shorter, labels, strict=True)]


def _cut_in_the_middle(label: str) -> str:
    return (
        label
        if len(label) <= _LONGEST_SHOWN
        else f"{label[: _LONGEST_SHOWN // 2]}...{label[3 - _LONGEST_SHOWN // 2 :]}"
    )


def _settings_in(listed: str) -> dict[str, str]:
    """Undo `with_settings`. A comma inside brackets is part of a value."""
    depths = accumulate((letter in "([{") - (letter in ")]}") for letter in listed)
    marked = "".join(
        "\n" if letter == "," and not depth else letter for letter, depth in zip(listed, depths, strict=True)
    )
    return {key.strip(): value for key, _, value in (item.partition("=") for item in marked.split("\n")) if value}


def _telling(settings: list[dict[str, str]]) -> list[dict[str, str]]:
    """Drop settings, the longest first, and then cut long values, for as long as no two labels become alike."""
    lengths = {key: len(value) for own in settings for key, value in own.items()}
    for key in sorted(lengths, key=lambda key: -lengths[key]):
        fewer = [{other: value for other, value in own.items() if other != key} for own in settings]
        settings = fewer if _all_differ(fewer) else settings
    cut = [{key: _cut(value) for key, value in own.items()} for own in settings]
    return cut if _all_differ(cut) else settings


def _cut(value: str) -> str:
    return value if len(value) <= _LONG_VALUE else value[: _LONG_VALUE - 3] + "..."


def _all_differ(settings: list[dict[str, str]]) -> bool:
    return len({tuple(own.items()) for own in settings}) == len(settings)
