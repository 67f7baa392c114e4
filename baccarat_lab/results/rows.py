"""The long files, a batch of rows at a time."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from decimal import Decimal

import numpy as np
import polars as pl

from ..engine.ledger import LOG
from ..engine.terms import END_REASONS, LIMITS
from ..game import coup as coups
from ..game.bets import WINNERS, Bet
from ..game.cards import Card
from .tables import as_text, header

SESSIONS = (
    "strategy",
    "session",
    "hands",
    "bets",
    "wagered",
    "profit",
    "final_bankroll",
    "max_drawdown",
    "max_stake",
    "end_reason",
)
TRAJECTORIES = (
    "strategy",
    "session",
    "hand",
    "shoe",
    "player_cards",
    "banker_cards",
    "winner",
    "bet",
    "stake",
    "profit",
    "bankroll",
    "limit",
)

_CARDS = [repr(Card(code)) if 1 <= code & 15 <= 13 and code < 80 else None for code in range(128)]
_CENT = pl.Series([Decimal("0.01")], dtype=pl.Decimal(38, 2))


def money(cents: np.ndarray) -> pl.Series:
    """Exact at any size, with two decimals."""
    return pl.Series(cents).cast(pl.Decimal(38, 0)) * _CENT


def sessions_csv(
    records: dict[str, np.ndarray], sessions: range, labels: Sequence[str], bankrolls: np.ndarray
) -> bytes:
    """`records` go by cell and then session; rows go by session and then cell."""
    flat = {name: records[name].T.ravel() for name in SESSIONS if name in records}
    flat["final_bankroll"] = (records["profit"].T + bankrolls).ravel()
    columns = {
        "strategy": _pick([as_text(label) for label in labels], np.tile(np.arange(len(labels)), len(sessions))),
        "session": np.repeat(np.arange(sessions.start, sessions.stop), len(labels)),
        "hands": flat["hands"],
        "bets": flat["bets"],
        **{name: money(flat[name]) for name in SESSIONS[4:-1]},
        "end_reason": _pick(END_REASONS, flat["end_reason"] - 1),
    }
    return _body(pl.DataFrame(columns))


def trajectories_csv(log: np.ndarray, labels: Sequence[str]) -> bytes:
    if not len(log):
        return b""
    order = np.lexsort((log[:, LOG.index("column")], log[:, LOG.index("session")]))
    logged = {name: log[order, at] for at, name in enumerate(LOG)}
    columns = {
        "strategy": _pick([as_text(label) for label in labels], logged["column"]),
        **{name: logged[name] for name in ("session", "hand", "shoe")},
        **coup_columns(logged["coup"]),
        "bet": _named_bits(logged["bets"], lambda bit: str(Bet(bit))),
        **{name: money(logged[name]) for name in ("stake", "profit", "bankroll")},
        "limit": _named_bits(logged["limits"], LIMITS.__getitem__),
    }
    return _body(pl.DataFrame(columns))


def coup_columns(words: np.ndarray) -> dict[str, pl.Series]:
    """`player_cards`, `banker_cards` and `winner`."""
    dealt = [words >> (coups.CARDS_AT + 8 * place) & 127 for place in range(6)]
    player_drew, banker_drew = words & coups.PLAYER_DREW > 0, words & coups.BANKER_DREW > 0
    sides = {
        "player_cards": (dealt[0], dealt[2], dealt[4] * player_drew),
        "banker_cards": (dealt[1], dealt[3], np.where(player_drew, dealt[5], dealt[4]) * banker_drew),
    }
    columns = {}
    for name, (first, second, third) in sides.items():
        drawn = _pick([f" {card}" if card else "" for card in _CARDS], third)
        columns[name] = _pick(_CARDS, first) + " " + _pick(_CARDS, second) + drawn
    return columns | {"winner": _pick([str(winner) for winner in WINNERS], (words & 3) - 1)}


def bands_csv(bands: Sequence[dict[str, np.ndarray]], labels: Sequence[str]) -> bytes:
    cells = np.repeat(np.arange(len(labels)), [len(band["hand"]) for band in bands])
    columns: dict[str, pl.Series] = {"strategy": _pick([as_text(label) for label in labels], cells)}
    for name in bands[0]:
        values = np.concatenate([band[name] for band in bands])
        columns[name] = pl.Series(values) if name == "hand" or values.dtype == float else money(values)
    return header(list(columns), labels) + _body(pl.DataFrame(columns))


def _pick(texts: Sequence[str | None], indices: np.ndarray) -> pl.Series:
    return pl.Series(texts, dtype=pl.String).gather(indices)


def _named_bits(masks: np.ndarray, name: Callable[[int], str]) -> pl.Series:
    """`banker+tie`, or nothing for no bits."""
    column = pl.Series(masks)
    names = {
        mask: "+".join(name(bit) for bit in range(mask.bit_length()) if mask >> bit & 1) or None
        for mask in column.unique()
    }
    return column.replace_strict(names, return_dtype=pl.String)


def _body(frame: pl.DataFrame) -> bytes:
    text = io.BytesIO()
    frame.write_csv(text, include_header=False, float_precision=8, float_scientific=False)
    return text.getvalue()
