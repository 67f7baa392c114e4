"""Turns a sheet's rows into coups, and checks their cards against the drawing rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
import polars as pl

from ..errors import DataError, quote
from ..game import coup as coups
from ..game.bets import Bet
from ..game.cards import Card, parse_cards
from ..game.drawing import banker_draws, broken_rule, player_draws
from .columns import Columns, find_columns
from .labels import Labels
from .sheet import NoHands, Sheet

_NO_CARD = ("na", "n/a", "#n/a", "null", "none", "nan", "?")
_POINTS = np.array([Card(code).points for code in range(128)], np.int8)


@dataclass
class Hands:
    """A sheet's hands, shoe after shoe."""

    coups: np.ndarray
    lengths: np.ndarray
    how: list[str]
    notes: list[str]
    faults: list[str]  # each hand whose cards break the rules


def hands_of(sheet: Sheet, labels: Labels, asked: str | None) -> Hands:
    columns = find_columns(sheet, labels, asked)
    if not sheet.settled:
        _drop_repeated_headers(sheet, columns)
    shoes = _shoes(sheet, columns)
    shoes = _spread_runs(sheet, columns, labels, shoes)
    winners = _winners(sheet, columns, labels)
    words, faults = winners | coups.NO_CARDS, list[str]()
    if columns.player:
        words, faults = _with_cards(sheet, winners, _cards(sheet, columns.player), _cards(sheet, columns.banker))
    kept = words & 3 != 0
    if not kept.any():
        raise NoHands(f"{sheet.source} has no row with a winner or cards. Add a row for each hand.")
    if not kept.all():
        skipped = sheet.numbers[~kept]
        listed = ", ".join(map(str, skipped[:10])) + (", ..." if len(skipped) > 10 else "")
        sheet.notes.append(
            f"{sheet.source}: skipped {len(skipped):,} {sheet.unit}(s) with neither a winner nor cards: {listed}"
        )
    _note_repeated_hands(sheet, columns, shoes, kept)
    _, first, which = np.unique(shoes[kept], return_index=True, return_inverse=True)
    by_appearance, sizes = np.argsort(np.argsort(first))[which], np.bincount(which)
    if columns.shoe and not sheet.settled and np.median(sizes) > 4 and sizes.min() == 1:
        place = sheet.place(int(np.flatnonzero(kept)[first[sizes.argmin()]]))
        sheet.notes.append(f"{place} is the only hand of its shoe. Check that the shoe's name is not mistyped.")
    return Hands(
        words[kept][np.argsort(by_appearance, kind="stable")],
        np.bincount(by_appearance),
        sheet.how,
        sheet.notes,
        faults,
    )


def _keep(sheet: Sheet, rows: np.ndarray) -> None:
    sheet.cells, sheet.numbers = sheet.cells[rows], sheet.numbers[rows]


def _drop_repeated_headers(sheet: Sheet, columns: Columns) -> None:
    """Files that were pasted together repeat their header."""
    used = [*columns.shoe, *columns.player, *([] if columns.winner is None else [columns.winner])]
    repeats = np.logical_and.reduce([sheet.column(at).eq_missing(sheet.names[at]).to_numpy() for at in used])
    if repeats.any() and not repeats.all() and sheet.unit == "row":
        _keep(sheet, np.flatnonzero(~repeats))
        sheet.how.append("repeated header rows left out")


def _shoes(sheet: Sheet, columns: Columns) -> np.ndarray:
    """A number for each row's shoe. A blank continues the shoe above, as merged cells do."""
    if not columns.shoe:
        return np.zeros(sheet.cells.height, np.int64)
    names = [
        pl.col(str(at)).str.normalize("NFKC").forward_fill().fill_null("").str.replace(r"^(\d+)\.0$", "${1}")
        for at in columns.shoe
    ]
    return sheet.cells.select(pl.concat_str(names, separator="\x00").rank("dense")).to_series().to_numpy()


def _spread_runs(sheet: Sheet, columns: Columns, labels: Labels, shoes: np.ndarray) -> np.ndarray:
    """Where the winner's cells mostly hold whole runs, such as `BPBBT`, give each hand a row."""
    if columns.winner is None or columns.player or sheet.settled:
        return shoes
    texts = sheet.column(columns.winner)
    sample = [labels.split(text[:100]) for text in texts.drop_nulls().head(100)]
    if 2 * sum(len(run) > 2 and bool(labels.winner(run[0])) for run in sample) < len(sample):
        return shoes
    runs = [labels.split(text or "") or [""] for text in texts]
    rows = np.repeat(np.arange(len(runs)), [len(run) for run in runs])
    _keep(sheet, rows)
    sheet.cells = sheet.cells.with_columns(
        pl.Series(texts.name, [word or None for run in runs for word in run], pl.String)
    )
    sheet.how = [f"a shoe a {sheet.unit}", *(part for part in sheet.how[1:] if not part.startswith("no shoe"))]
    columns.hand = None
    return shoes[rows] if columns.shoe else rows


def _distinct(texts: pl.Series) -> tuple[list[tuple[str, int]], np.ndarray]:
    """Each distinct text with its first row, in order, and each row's place among them. A blank is the empty text."""
    filled = texts.fill_null("")
    first = filled.arg_unique()
    found = filled.gather(first)
    places = filled.replace_strict(found, pl.int_range(len(found), eager=True)).to_numpy()
    return list(zip(found, first, strict=True)), places


def _winners(sheet: Sheet, columns: Columns, labels: Labels) -> np.ndarray:
    """0 where a row has none."""
    if columns.winner is None:
        return np.zeros(sheet.cells.height, np.int64)
    found, places = _distinct(sheet.column(columns.winner))
    return np.take([labels.meet(text, sheet.place(row)) if text else 0 for text, row in found], places)


def _cards(sheet: Sheet, columns: list[int]) -> np.ndarray:
    """For each row: up to three cards, and how many there were."""
    parts = [pl.when(~pl.col(str(at)).str.to_lowercase().is_in(_NO_CARD)).then(pl.col(str(at))) for at in columns]
    found, places = _distinct(sheet.cells.select(pl.concat_str(parts, separator=" ", ignore_nulls=True)).to_series())
    parsed = []
    for text, row in found:
        try:
            cards = parse_cards(text)
        except ValueError as fault:
            raise DataError(f"{sheet.place(row)}: in {quote(text)}, {fault}.") from None
        parsed.append([*cards, 0, 0, 0][:3] + [min(len(cards), 100)])
    return np.take(np.array(parsed, np.int8), places, axis=0)


def _with_cards(
    sheet: Sheet, recorded: np.ndarray, player: np.ndarray, banker: np.ndarray
) -> tuple[np.ndarray, list[str]]:
    counts = np.stack([player[:, 3], banker[:, 3]])
    whole = ((counts == 2) | (counts == 3)).all(axis=0)
    partial = ~whole & counts.any(axis=0)
    for row in np.flatnonzero(partial & (recorded == 0))[:1]:
        raise DataError(
            f"{sheet.place(row)}: there is no winner, and the cards do not make a hand. Give each side two or three."
        )
    player_drew, banker_drew = counts == 3
    points = _POINTS[player[:, :3]], _POINTS[banker[:, :3]]
    player_total, banker_total = (side.sum(axis=1) % 10 for side in points)
    by_cards = (banker_total >= player_total) * Bet.BANKER | (player_total >= banker_total) * Bet.PLAYER
    winners = np.where((recorded == 0) & whole, by_cards, recorded)
    should = _draws()[points[0][:, :2].sum(axis=1) % 10, points[1][:, :2].sum(axis=1) % 10, points[0][:, 2]]
    drew = player_drew * coups.PLAYER_DREW | banker_drew * coups.BANKER_DREW
    broken = whole & ((drew != should) | (winners != by_cards))
    fifth, sixth = np.where(player_drew, player[:, 2], banker[:, 2]), banker[:, 2] * player_drew
    words = drew | player_total << 4 | banker_total << 8 | broken * coups.BROKEN
    for place, card in enumerate((player[:, 0], banker[:, 0], player[:, 1], banker[:, 1], fifth, sixth)):
        words |= card.astype(np.int64) << (coups.CARDS_AT + 8 * place)
    words = winners | np.where(whole, words, coups.NO_CARDS)
    rows = np.flatnonzero(broken | partial).tolist()
    return words, [f"{sheet.place(row)}: {'; '.join(_reasons(int(words[row]), counts[:, row]))}" for row in rows]


@cache
def _draws() -> np.ndarray:
    """Who should draw, by both two-card totals and Player's third card."""
    cases = product(range(10), repeat=3)
    drew = [
        player_draws(p, b) * coups.PLAYER_DREW | banker_draws(p, b, third) * coups.BANKER_DREW for p, b, third in cases
    ]
    return np.array(drew).reshape(10, 10, 10)


def _reasons(coup: int, counts: np.ndarray) -> Iterator[str]:
    if not coups.has_cards(coup):
        yield f"Player has {counts[0]} card(s) and Banker {counts[1]}, but each side takes two or three"
        return
    player, banker = ([card.points for card in side(coup)] for side in (coups.player_cards, coups.banker_cards))
    if rule := broken_rule(player, banker):
        yield rule
    totals = sum(player) % 10, sum(banker) % 10
    if coups.winner_of(*totals) != coup & 3:
        yield f"the winner is recorded as {Bet(coup & 3)}, but the cards give Player {totals[0]} and Banker {totals[1]}"


def _note_repeated_hands(sheet: Sheet, columns: Columns, shoes: np.ndarray, kept: np.ndarray) -> None:
    if columns.hand is None:
        return
    numbered = pl.DataFrame({"shoe": shoes, "hand": sheet.column(columns.hand).cast(pl.Int64, strict=False)})
    again = (
        numbered.select(~pl.struct(pl.all()).is_first_distinct() & pl.col("hand").is_not_null()).to_series().to_numpy()
    )
    for row in np.flatnonzero(again & kept)[:1]:
        fix = "Every row is kept. If these are different shoes, give each its own name in a shoe column."
        sheet.notes.append(f"{sheet.place(row)}: hand {numbered['hand'][int(row)]} comes twice in one shoe. {fix}")
