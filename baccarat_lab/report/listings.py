"""The tables that people read, as text. The terminal and the workbench both show these."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..engine.endings import ENDINGS
from ..stats.evidence import Match, matches_of
from ..stats.finished import FinishedRun
from ..stats.ranks import Rank
from ..stats.record_rows import record_rows
from ..stats.summary_rows import SummaryRow
from ..stats.totals import BROKE
from .wording import EXPECTED, NONE, THEORY, amount, percent, signed, span

MATCH_HEADERS = ("Difference", "Adjusted interval", "Bet a\nsession", "Verdict")
_EARLY_ENDINGS = {reason: said for reason, said in ENDINGS.items() if reason not in ("completed", *BROKE)}
_LIMITS = {
    "raised_to_min": "raised to the minimum",
    "over_max": "over the maximum",
    "short": "short of money",
    "restarted": "restarted",
}


class Listing(NamedTuple):
    """One with no `lines` is not shown. `left` names the columns of text, and the `warning` explains a star."""

    headers: Sequence[str]
    lines: Sequence[Sequence[object]]
    left: Sequence[int] = (0,)
    caption: str = ""
    warning: str = ""


@dataclass(frozen=True)
class ExactRow:
    """The columns of exact.csv that are shown."""

    strategy: str
    hands: float
    wagered: float
    profit_mean: float
    profit_std: float
    p_profit: float
    p_goal: float
    p_broke: float
    left_out: float
    exact: bool


def profits(rows: list[SummaryRow], way_to_more: str) -> Listing:
    headers = ["Strategy", "Mean\nprofit", "95%\n+/-", "Theory", "House\nedge", "End\nahead", "Go\nbroke", "Hands\nbet"]
    warning = (
        "* Warning: too few sessions for the interval to be trusted, since one rare large loss or win"
        f" would move it. {way_to_more.capitalize()}."
    )
    is_warned = any(row.warning for row in rows)
    return Listing(headers, list(map(_profit_line, rows)), caption=THEORY, warning=warning if is_warned else "")


def _profit_line(row: SummaryRow) -> list[str]:
    margin = None if row.profit_mean_high is None else row.profit_mean_high - row.profit_mean
    return [
        row.strategy,
        signed(row.profit_mean),
        starred_if_warned(amount(margin), row),
        signed(row.theoretical_mean),
        percent(row.house_edge, 2),
        percent(row.p_profit),
        percent(row.p_broke),
        percent(row.share_bet),
    ]


def starred_if_warned(text: str, row: SummaryRow) -> str:
    return f"{text}*" if row.warning else text


def details(run: FinishedRun, rows: list[SummaryRow]) -> list[Listing]:
    """What follows the profits."""
    found = [_expected(rows), _players_figures(rows), _counters(rows), _careers(rows if run.config.career else [])]
    found += [_events(rows), _record(run, rows), _holdout(rows if rows[0].holdout else []), _luck(rows)]
    return [listing for listing in found if listing.lines]


def _expected(rows: list[SummaryRow]) -> Listing:
    headers = ["Strategy", "Expected", "95% interval", "N0\n(hands)", "Kelly\nbankroll", "Lifetime\nruin"]
    lines = [
        [row.strategy, signed(row.expected_mean), span(row.expected_mean_low, row.expected_mean_high)]
        + [amount(row.n0_hands), amount(row.kelly_bankroll), percent(row.lifetime_ruin)]
        for row in rows
        if row.expected_mean is not None or row.n0_hands is not None
    ]
    return Listing(headers, lines, caption=EXPECTED)


def _players_figures(rows: list[SummaryRow]) -> Listing:
    headers = ["Strategy", "Hit\nrate", "Expected\nhit rate", "Longest\nlosing run", "Largest\nbet", "Worst\nsession"]
    lines = [
        [
            row.strategy,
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
        [row.strategy, name, amount(counter.mean), percent(counter.share)]
        for row in rows
        for name, counter in row.counters.items()
    ]
    return Listing(["Strategy", "Counter", "Mean a\nsession", "Sessions\nwith any"], lines, left=(0, 1))


def _careers(rows: list[SummaryRow]) -> Listing:
    headers = ["Strategy", "Visits\nthat win", "Players\nahead", "Players\nbroke", "Mean profit\nof a career"]
    lines = [
        [row.strategy, *map(percent, (row.p_profit, row.p_career_profit, row.p_career_broke))]
        + [signed(row.career_profit_mean)]
        for row in rows
    ]
    return Listing(headers, lines)


def _events(rows: list[SummaryRow]) -> Listing:
    """Stops and limits, for the strategies that met any."""
    lines = [[row.strategy, events] for row in rows if (events := _events_of(row))]
    return Listing(["Strategy", "Stops and limits"], lines, left=(0, 1))


def _events_of(row: SummaryRow) -> str:
    ends = [f"{percent(row.ended[reason])} {said}" for reason, said in _EARLY_ENDINGS.items() if row.ended[reason]]
    shares = {said: min(row.limited[limit] / max(row.hands, 1), 1) for limit, said in _LIMITS.items()}
    limits = [f"{percent(share, 2)} {said}" for said, share in shares.items() if share]
    return "\n".join(f"{of}: {', '.join(parts)}" for of, parts in (("sessions", ends), ("hands", limits)) if parts)


def _record(run: FinishedRun, rows: list[SummaryRow]) -> Listing:
    lines = [
        [one.row.strategy, signed(one.total), f"{one.ahead:,} of {one.shoes:,}", signed(one.worst), one.worst_shoe]
        for one in record_rows(run, rows)
    ]
    return Listing(["Whole record", "Total", "Shoes\nahead", "Worst\nshoe", "Its\nnumber"], lines)


def _holdout(rows: list[SummaryRow]) -> Listing:
    headers = ["Holdout", "Mean before\nthe holdout", "Mean in\nthe holdout", "95% interval"]
    warning = "* Too few sessions in the holdout for the interval to be trusted."
    is_warned = any(row.holdout_warning for row in rows)
    return Listing(headers, list(map(_holdout_line, rows)), warning=warning if is_warned else "")


def _holdout_line(row: SummaryRow) -> list[str]:
    interval = span(row.holdout_profit_mean_low, row.holdout_profit_mean_high) + ("*" if row.holdout_warning else "")
    return [row.strategy, signed(row.profit_mean), signed(row.holdout_profit_mean), interval]


def _luck(rows: list[SummaryRow]) -> Listing:
    headers = ["Strategy", "Beat this share\nof seeded samples", "Tied\nwith", "Luck alone gives\n(middle 95%)"]
    lines = [
        [row.strategy, percent(rank.worse, 0), percent(rank.same, 0), span(row.luck_low, row.luck_high)]
        for row in rows
        if (rank := Rank.of(row))
    ]
    return Listing(headers, lines)


def matches(run: FinishedRun) -> Listing:
    found = matches_of(run)
    headers = [f"Against {run.rows[0].strategy}", *MATCH_HEADERS]
    return Listing(headers, list(map(match_line, found)), caption=what_the_baseline_bets(found) if found else "")


def match_line(match: Match) -> list[str]:
    interval = span(match.row.adjusted_low, match.row.adjusted_high)
    return [match.strategy.label, signed(match.difference), interval, amount(match.strategy.wagered), match.verdict]


def what_the_baseline_bets(found: list[Match]) -> str:
    baseline = found[0].baseline
    return f"{baseline.label} bets {amount(baseline.wagered)} a session."


def exact_figures(rows: list[ExactRow]) -> Listing:
    headers = ["Strategy", "Mean\nprofit", "Spread\n(std)", "Mean\nhands", "End\nahead", "Reach\ngoal", "Go\nbroke"]
    return Listing(headers, list(map(_exact_line, rows)))


def _exact_line(row: ExactRow) -> list[str]:
    mean = f"{row.profit_mean:+,.4f}" if abs(row.profit_mean) < 1e4 else signed(row.profit_mean)
    chances = [percent(chance, 2) for chance in (row.p_profit, row.p_goal, row.p_broke)]
    return [row.strategy, mean, amount(row.profit_std), f"{row.hands:,.1f}", *chances]


def how_exact(rows: list[ExactRow]) -> str:
    return "exact results" if all(row.exact for row in rows) else "results for independent hands (an approximation)"


def left_out(rows: list[ExactRow]) -> str:
    most = max(row.left_out for row in rows)
    return f"Probability left out: {f'at most {most:.1e}' if most else 'none'}."
