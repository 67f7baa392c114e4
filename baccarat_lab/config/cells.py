"""Cells: each strategy under each combination of swept settings."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..engine.terms import Terms
from ..game.names import plain_name
from . import labels
from .entries import Entries, Entry, show
from .settings import SessionSettings, TableSettings, session_of, table_of, terms_of
from .source import Invalid, Place
from .sweeps import MOST_CELLS, Sweep
from .values import untyped


@dataclass
class Cell:
    label: str
    entry: Entry
    table: TableSettings
    session: SessionSettings
    terms: Terms
    swept: dict[str, str]  # by column: `table.max_bet`, `unit`, `side.length`
    listed_at: int  # which entry under `strategies`
    stem: str  # the label before the swept values


@dataclass
class Sweeps:
    table: Sweep
    session: Sweep
    strategies: list[Sweep]

    @classmethod
    def of(cls, table: Any, session: Any, strategies: Any) -> Sweeps:
        if not strategies:
            raise Invalid(("strategies",), "name at least one strategy, as in `strategies: [flat, martingale]`.")
        listed = strategies if isinstance(strategies, list | tuple) else [strategies]
        entries = [Sweep(raw, ("strategies", at)) for at, raw in enumerate(listed)]
        found = cls(Sweep(table, ("table",)), Sweep(session, ("session",)), entries)
        for section in (found.table, found.session):
            if section.place in section.axes:
                raise Invalid(
                    section.place, "a whole section cannot be swept. Put {sweep: [...]} on the settings in it."
                )
        size = found.table.size * found.session.size * sum(entry.size for entry in entries)
        if size > MOST_CELLS:
            place = next(
                (place for sweep in (found.table, found.session, *entries) for place in sweep.axes), ("strategies",)
            )
            counted = f"{size:,}" if size < 10**18 else "too many"
            raise Invalid(place, f"this makes {counted} cells, and the limit is {MOST_CELLS:,}. Sweep fewer values.")
        return found

    def cells(self, entries: Entries) -> list[Cell]:
        tables = [(table, _swept(table, chosen, 0)) for table, chosen in self.table.cells(table_of)]
        sessions = [(session, _swept(session, chosen, 0)) for session, chosen in self.session.cells(session_of)]
        rules = [(table, session, terms_of(table, session), a | b) for table, a in tables for session, b in sessions]
        short = _short_names(list(rules[0][3]))
        cells, first_use = [], dict[str, int]()
        for at, sweep in enumerate(self.strategies):
            for entry, chosen in sweep.cells(partial(entries.build, place=sweep.place)):
                own = _swept(entry, chosen, 2)
                stem, added = _stem(entry, own)
                for table, session, terms, shared in rules:
                    label = labels.with_settings(stem, added | {short[key]: value for key, value in shared.items()})
                    if label in first_use:
                        fix = (
                            "Sweep each value once." if first_use[label] == at else "Give one of them its own `label`."
                        )
                        raise Invalid((*sweep.place, "label"), f"two results would be labelled '{label}'. {fix}")
                    first_use[label] = at
                    cells.append(Cell(label, entry, table, session, terms, shared | own, at, stem))
        return cells


def _swept(built: Any, chosen: dict[Place, Any], skip: int) -> dict[str, str]:
    """Each swept setting's column, and its value as it was understood."""
    columns = {}
    for place, raw in chosen.items():
        value = built
        for part in place[max(skip, 1) :]:
            value = _part(value, part, raw)
        name = ".".join(str(part + 1) if isinstance(part, int) else plain_name(str(part)) for part in place[skip:])
        columns[name or "strategy"] = show(value)
    return columns


def _part(value: Any, part: str | int, raw: Any) -> Any:
    if isinstance(part, int) and isinstance(value, list | tuple):
        return value[part]
    if isinstance(value, Entry):
        value = value.given | {"strategy": value.plugin.name, "label": value.label}
    held = value if isinstance(value, dict) else getattr(value, "__dict__", {})
    return next((item for key, item in held.items() if plain_name(str(key)) == plain_name(str(part))), untyped(raw))


def _stem(entry: Entry, own: dict[str, str]) -> tuple[str, dict[str, str]]:
    """The label to start from, and the strategy's swept values that it does not show yet."""
    added = {key: value for key, value in own.items() if key != "label"}
    if entry.label is not None:
        return entry.label, added
    if "strategy" in own:
        return entry.default_label(), {}
    return entry.default_label(frozenset(own)), added


def _short_names(columns: list[str]) -> dict[str, str]:
    """`table.max_bet` is `max_bet` in a label."""
    short = {column: column.split(".", 1)[-1].removeprefix("side_bets.") for column in columns}
    uses = Counter(short.values())
    return {column: name if uses[name] == 1 else column for column, name in short.items()}
