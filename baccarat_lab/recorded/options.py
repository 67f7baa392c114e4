"""Hold what the user said about a file, and word the advice to say more."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass

from .labels import Labels

_KEYS = "column|layout|shoe-column|table"
_OFFER = rf"""--({_KEYS}) ((?:'[^']*'|"'")+|[\w@%+=:,./-]+)"""
_IN_A_CONFIG = r" \(`\w+` under `recorded` in a config\)"
_ADVICE = re.compile(rf"{_OFFER}(?: or {_OFFER})*{_IN_A_CONFIG}|--layout \w+(?= confirms)")


@dataclass(frozen=True)
class Options:
    labels: Labels
    column: str | None = None
    layout: str | None = None
    shoe_column: str | None = None
    table: str | None = None


def advice(key: str, *values: str) -> str:
    """Return advice such as `--shoe-column a or --shoe-column b`, with the key that says the same in a config."""
    flag = "--" + key.replace("_", "-")
    flags = " or ".join(f"{flag} {_as_typed(value)}" for value in values) or flag
    return f"{flags} (`{key}` under `recorded` in a config)"


def advised_in(message: str) -> list[tuple[str, str]]:
    """Return each key and value that a message offers through `advice`, for a front end that has no flags."""
    offers = (offer for found in _ADVICE.finditer(message) for offer in re.findall(_OFFER, found[0]))
    return list(dict.fromkeys((flag.replace("-", "_"), "".join(shlex.split(value))) for flag, value in offers))


def without_flags(message: str, for_offers: str, names: Mapping[str, str]) -> str:
    """Replace what `advised_in` finds in a message with `for_offers`, and each other flag with its name."""
    message = re.sub(_IN_A_CONFIG, "", _ADVICE.sub(for_offers, message)).replace(
        f". {for_offers}", f". {for_offers.capitalize()}"
    )
    return re.sub(rf"--({_KEYS}|codes)\b", lambda flag: f"“{names[flag[1].replace('-', '_')]}”", message)


def _as_typed(value: str) -> str:
    return value if value.isalnum() else shlex.quote(value)
