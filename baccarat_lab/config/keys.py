"""Read the keys of a mapping, however they were typed: `Max-Bet` is `max_bet`."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeVar

from ..errors import KeyPath, quote, suggest
from ..game.names import plain_name
from .numbers import describe
from .source import Invalid

Key = TypeVar("Key")


class Given(NamedTuple):
    """A `Given` is a raw value, under its key as that was typed."""

    key: str
    value: object


def is_key(typed: object, name: str) -> bool:
    return plain_name(str(typed)) == name


def value_named(given: Mapping[Key, object], name: str) -> object:
    """Return what a raw mapping holds under `name`, or None."""
    return next((value for key, value in given.items() if is_key(key, name)), None)


def mapping(value: object, at: KeyPath) -> dict[object, object]:
    if isinstance(value, Mapping):
        return dict(value)
    fix = "Put a space after each colon." if isinstance(value, str) and ":" in value else ""
    raise Invalid(at, f"expected `key: value` pairs, not {describe(value)}.", fix)


def known_keys(given: Mapping[Key, object], names: Collection[str], at: KeyPath, noun: str = "key") -> dict[str, Given]:
    """Return the given values by the name that each key stands for. Any other key is refused."""
    found: dict[str, Given] = {}
    for key, value in given.items():
        typed = str(key)
        name = typed if typed in names else next((name for name in names if is_key(typed, plain_name(name))), None)
        if name is None:
            fix = "Put a space after the colon." if ":" in typed else suggest(typed, names)
            raise Invalid((*at, typed), f"unknown {noun}.", fix)
        if name in found:
            raise Invalid((*at, typed), f"{quote(found[name].key)} is given twice.", "Keep one.")
        found[name] = Given(typed, value)
    return found
