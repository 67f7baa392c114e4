"""Declare sessions.csv and trajectories.csv, and write them a batch at a time."""

from __future__ import annotations

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from ..engine.endings import END_REASONS
from ..engine.limits import LIMITS
from ..engine.tally import STATISTICS, Written
from ..engine.terms import Terms
from ..game.frames import coup_columns, money, texts_at
from .columns import Column, Kind, as_text
from .layout import Layout

_KINDS = {Written.AS_COUNT: Kind.COUNT, Written.AS_MONEY: Kind.MONEY, Written.AS_END_REASON: Kind.TEXT}
_STATISTICS = {name: Column(name, _KINDS[how]) for name, how in STATISTICS.items() if how is not Written.NOT_AT_ALL}

STRATEGY = Column("strategy", Kind.LABEL)
_SESSION = Column("session", Kind.COUNT)

SESSIONS = Layout(
    "sessions.csv",
    columns=[STRATEGY, _SESSION, *_STATISTICS.values()],
    optional=list(_STATISTICS)[list(_STATISTICS).index("end_reason") + 1 :],
)

TRAJECTORIES = Layout(
    "trajectories.csv",
    columns=[
        STRATEGY,
        _SESSION,
        Column("hand", Kind.COUNT),
        Column("shoe", Kind.COUNT),
        Column("player_cards", Kind.TEXT),
        Column("banker_cards", Kind.TEXT),
        Column("winner", Kind.TEXT),
        Column("bet", Kind.TEXT),
        Column("stake", Kind.MONEY),
        Column("profit", Kind.MONEY),
        Column("bankroll", Kind.MONEY),
        Column("limit", Kind.TEXT),
    ],
)

WORST = replace(TRAJECTORIES, file="worst.csv")

Arrays = Mapping[str, np.ndarray | pl.Series]


def sessions_csv(
    records: Mapping[str, np.ndarray], rows: range, labels: Sequence[str], terms: Sequence[Terms]
) -> bytes:
    """Write a line for each of a ledger's `rows` and each cell, but for the visits that were never made."""
    values = {name: records[name].T.ravel() for name in _STATISTICS}
    values["cell"] = np.tile(np.arange(len(labels)), len(rows))
    values["row"] = np.repeat(np.arange(rows.start, rows.stop), len(labels))
    if terms[0].career is not None:
        played = values["end_reason"] != 0
        values = {name: column[played] for name, column in values.items()}
    named: Arrays = {
        "strategy": labels_at(labels, values["cell"]),
        "session": _sessions_at(values["row"], values["cell"], terms),
        "end_reason": texts_at(END_REASONS, values["end_reason"] - 1),
    }
    return rows_csv(SESSIONS, {**values, **named})


def trajectories_csv(log: np.ndarray, labels: Sequence[str], terms: Sequence[Terms]) -> bytes:
    """Write a line for each hand of a ledger's log, by session and then by column."""
    return hands_csv(log[np.lexsort((log["column"], log["session"]))], labels, terms)


def hands_csv(log: np.ndarray, labels: Sequence[str], terms: Sequence[Terms]) -> bytes:
    """Write a line for each hand of a log, in its own order."""
    if not len(log):
        return b""
    logged = {name: log[name].copy() for name in log.dtype.names or ()}
    values: Arrays = {
        **logged,
        **coup_columns(logged["coup"]),
        "strategy": labels_at(labels, logged["column"]),
        "session": _sessions_at(logged["session"], logged["column"], terms),
        "bet": _names_of_bets(logged["bets"], logged["column"], terms),
        "limit": _names_of_bits(logged["limits"], LIMITS.__getitem__),
    }
    return rows_csv(TRAJECTORIES, values)


def _sessions_at(rows: np.ndarray, cells: np.ndarray, terms: Sequence[Terms]) -> np.ndarray:
    """Do what `Career.session_at` does, for whole columns."""
    careers = [one.career for one in terms if one.career is not None]
    if not careers:
        return rows
    earlier_players, earlier_visits = np.divmod(rows - 1, careers[0].rows)
    return np.asarray(earlier_players * np.array([career.visits for career in careers])[cells] + earlier_visits + 1)


def labels_at(labels: Sequence[str], indices: np.ndarray) -> pl.Series:
    return texts_at([as_text(label) for label in labels], indices)


def rows_csv(layout: Layout, values: Arrays, decimals: int | None = 8) -> bytes:
    """Write lines without a header, from an array for each column. With no `decimals`, floats are written in full."""
    amounts = money(pl.col([column.name for column in layout.columns if column.kind is Kind.MONEY]))
    frame = pl.DataFrame({name: values[name] for name in layout.names}).with_columns(amounts)
    text = io.BytesIO()
    frame.write_csv(text, include_header=False, float_precision=decimals, float_scientific=False if decimals else None)
    return text.getvalue()


def _names_of_bets(masks: np.ndarray, cells: np.ndarray, terms: Sequence[Terms]) -> pl.Series:
    """Name the bets of each mask. Each cell numbers its own plugin bets."""
    if len({one.paytable.bets for one in terms}) == 1:
        return _names_of_bits(masks, terms[0].paytable.name_of)
    pairs, which = np.unique(np.stack([cells, masks]), axis=1, return_inverse=True)
    names = ["+".join(map(terms[cell].paytable.name_of, _bits_set(mask))) or None for cell, mask in pairs.T.tolist()]
    return pl.Series(names, dtype=pl.String).gather(which.ravel())


def _names_of_bits(masks: np.ndarray, name_of: Callable[[int], str]) -> pl.Series:
    """Name the bits of each mask, as in `banker+tie`. A mask with none has no name."""
    column = pl.Series(masks)
    names = {mask: "+".join(map(name_of, _bits_set(mask))) or None for mask in column.unique()}
    return column.replace_strict(names, return_dtype=pl.String)


def _bits_set(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask & (1 << bit)]
