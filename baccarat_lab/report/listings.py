"""Lay out the tables that people read, as text. The terminal, the report and the workbench all show these."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.endings import ENDINGS
from ..stats.finished import FinishedRun
from ..stats.matches import Match, matches_of
from ..stats.ranks import Rank
from ..stats.record_rows import record_rows
from ..stats.summary_rows import SummaryRow
from ..stats.totals import BROKE
from .wording import NONE, amount, chance, percent, signed, span

_EARLY_ENDINGS = {reason: said for reason, said in ENDINGS.items() if reason not in ("completed", *BROKE)}
_LIMITS = {
    "raised_to_min": "raised to the minimum",
    "over_max": "over the maximum",
    "short": "short of money",
    "restarted": "restarted",
}


class Listing(NamedTuple):
    """A `Listing` is a table, and is not shown if it has no `lines`. `left` names its columns of text."""

    headers: Sequence[str]
    lines: Sequence[Sequence[object]]
    left: Sequence[int] = (0,)
    caption: str = ""
    warning: str = ""

    def as_text(self) -> str:
        cells = [[str(cell).replace("\n", " ") for cell in line] for line in (self.headers, *self.lines)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        formats = [f"{'<' if at in self.left else '>'}{width}" for at, width in enumerate(widths)]
        return "\n".join([*("   ".join(map(format, line, formats)).rstrip() for line in cells), self.caption]).rstrip()


def all_details(run: FinishedRun, rows: list[SummaryRow]) -> list[Listing]:
    """Return the tables that follow the main one, leaving out any that does not apply."""
    labels = {row.strategy for row in rows}
    matches = [match for match in matches_of(run) if match.row.strategy in labels]
    found = [_record(run, rows), _holdout(rows if rows[0].holdout else []), _luck(rows), _real_edges(rows)]
    found.append(against_the_baseline(matches))
    found += [_as_it_fell(rows), _players_figures(rows), _counters(rows), _events(rows)]
    return [listing for listing in found if listing.lines]


def _as_it_fell(rows: list[SummaryRow]) -> Listing:
    headers = ["Strategy", "Mean profit\nin this run", "95% interval", "Lose half\nor more", "Hands\nbet"]
    lines = [
        [
            row.name,
            signed(row.profit_mean),
            "too few sessions" if row.warning else span(row.profit_mean_low, row.profit_mean_high),
            chance(row.p_lose_half, row.units),
            percent(row.share_bet),
        ]
        for row in rows
    ]
    return Listing(headers, lines, caption="The mean in this run is for a session, with its luck left in.")


def _real_edges(rows: list[SummaryRow]) -> Listing:
    headers = ["Real edge", "N0\n(hands)", "Kelly\nbankroll", "Lifetime\nruin"]
    lines = [
        [row.name, f"{row.n0_hands:,.0f}", amount(row.kelly_bankroll), percent(row.lifetime_ruin)]
        for row in rows
        if row.n0_hands is not None
    ]
    caption = (
        "N0 is how long the expected profit takes to equal one standard deviation. The Kelly bankroll is the one that"
        " these stakes grow fastest. Lifetime ruin is the chance of ever losing all that the player has."
    )
    return Listing(headers, lines, caption=caption)


def _players_figures(rows: list[SummaryRow]) -> Listing:
    headers = ["Strategy", "Hit\nrate", "Expected\nhit rate", "Longest\nlosing run", "Largest\nbet", "Worst\nsession"]
    lines = [
        [
            row.name,
            percent(row.hit_rate, 2),
            percent(row.hit_rate_expected, 2),
            NONE if row.longest_losing_streak is None else row.longest_losing_streak,
            amount(row.max_stake),
            signed(row.profit_min),
        ]
        for row in rows
    ]
    return Listing(headers, lines)


def _counters(rows: list[SummaryRow]) -> Listing:
    lines = [
        [row.name, name, amount(counter.mean), percent(counter.share)]
        for row in rows
        for name, counter in row.counters.items()
    ]
    return Listing(["Strategy", "Counter", "Mean a\nsession", "Sessions\nwith any"], lines, left=(0, 1))


def _events(rows: list[SummaryRow]) -> Listing:
    """Return the stops and limits, for the strategies that met any."""
    lines = [[row.name, events] for row in rows if (events := _events_of(row))]
    return Listing(["Strategy", "Stops and limits"], lines, left=(0, 1))


def _events_of(row: SummaryRow) -> str:
    ends = [f"{percent(row.ended[reason])} {said}" for reason, said in _EARLY_ENDINGS.items() if row.ended[reason]]
    shares = {said: min(row.limited[limit] / max(row.hands, 1), 1) for limit, said in _LIMITS.items()}
    limits = [f"{percent(share, 2)} {said}" for said, share in shares.items() if share]
    return "\n".join(f"{of}: {', '.join(parts)}" for of, parts in (("sessions", ends), ("hands", limits)) if parts)


def _record(run: FinishedRun, rows: list[SummaryRow]) -> Listing:
    lines = [
        [one.row.name, signed(one.total), f"{one.ahead:,} of {one.shoes:,}", signed(one.worst), one.worst_shoe]
        for one in record_rows(run, rows)
    ]
    return Listing(["Whole record", "Total", "Shoes\nahead", "Worst\nshoe", "Its\nnumber"], lines)


def _holdout(rows: list[SummaryRow]) -> Listing:
    headers = ["Holdout", "Mean before\nthe holdout", "Mean in\nthe holdout", "95% interval"]
    lines = [
        [
            row.name,
            signed(row.profit_mean),
            signed(row.holdout_profit_mean),
            "too few sessions"
            if row.holdout_warning
            else span(row.holdout_profit_mean_low, row.holdout_profit_mean_high),
        ]
        for row in rows
    ]
    return Listing(headers, lines)


def _luck(rows: list[SummaryRow]) -> Listing:
    headers = ["Strategy", "Fair shoes\ndid worse", "Did the\nsame", "Luck alone gives a\nsession (middle 95%)"]
    lines = [
        [row.name, percent(rank.worse, 0), percent(rank.same, 0), span(row.luck_low, row.luck_high)]
        for row in rows
        if (rank := Rank.of(row))
    ]
    return Listing(headers, lines)


def against_the_baseline(matches: list[Match]) -> Listing:
    """Return the table of some strategies' differences from one baseline."""
    if not matches:
        return Listing([], [])
    baseline = matches[0].baseline
    headers = [f"Against {baseline.name}", "Expected\ndifference", "95% interval", "Wagered", "Verdict"]
    lines = [
        [
            match.strategy.name,
            signed(match.difference),
            span(match.row.expected_difference_low, match.row.expected_difference_high),
            amount(match.strategy.wagered_mean),
            match.verdict,
        ]
        for match in matches
    ]
    are_widened = len(matches) > 1 and any(match.row.expected_difference_low is not None for match in matches)
    widened = " The intervals are widened for the number of comparisons." if are_widened else ""
    unit = "visit" if baseline.players else "session"
    caption = f"These are for one {unit}, in which {baseline.name} bets {amount(baseline.wagered_mean)}.{widened}"
    return Listing(headers, lines, caption=caption)
