"""Show each system over a session, or over a whole career where there is one, and lay out the main table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..stats.best import BestBy
from ..stats.claims import Claim, Standing
from ..stats.finished import FinishedRun
from ..stats.intervals import Estimate
from ..stats.ranks import Rank
from ..stats.summary_rows import SummaryRow
from .listings import Listing
from .shortened import ends_of
from .wording import NONE, amount, chance, percent, signed, with_margin

_PRECISE_EDGE = 0.00005  # a house edge with a wider margin is shown with it, since its last digit is in doubt


@dataclass(frozen=True)
class Outlook:
    """An `Outlook` has what one system can expect over a session, or over a career."""

    row: SummaryRow
    expected: Estimate
    wagered: float
    p_profit: float | None
    p_broke: float | None
    claim: Claim

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def mean(self) -> float:
        return float(self.expected.value)

    @property
    def standing(self) -> Standing:
        return self.row.standing._replace(expected=self.expected)


def are_careers(rows: Sequence[SummaryRow]) -> bool:
    return all(row.players for row in rows)


def outlooks_of(rows: Sequence[SummaryRow], tried: int, over_careers: bool) -> list[Outlook]:
    """Return each row's outlook, where this many systems were `tried` in all."""
    return [_over_a_career(row, tried) if over_careers else _over_a_session(row, tried) for row in rows]


def _over_a_session(row: SummaryRow, tried: int) -> Outlook:
    expected = row.expected
    if row.p_broke and row.expected_mean < row.profit_min:  # an estimate can overshoot all that there is to lose
        expected = expected._replace(value=row.profit_min)
    return Outlook(row, expected, row.wagered_mean, row.p_profit, row.p_broke, row.standing.claim(tried))


def _over_a_career(row: SummaryRow, tried: int) -> Outlook:
    chances = row.p_career_profit, row.p_career_broke
    return Outlook(row, row.career_expected, row.wagered / row.units, *chances, row.standing.claim(tried))


def best_first(run: FinishedRun) -> list[SummaryRow]:
    """Return the rows from the best to the worst, as the answer ranks them, with any that never bet last."""
    if _is_ranked_by_best_by(run):
        ranked = run.best_first
    elif run.config.recorded:
        ranked = sorted(run.rows, key=lambda row: -row.profit_mean)
    else:
        ranked = sorted(run.rows, key=lambda row: -(row.career_expected_mean or row.expected_mean))
    return sorted(ranked, key=lambda row: not row.wagered)


def _is_ranked_by_best_by(run: FinishedRun) -> bool:
    return bool(run.swept) and BestBy.of(run.config.best_by) != BestBy.of("expected_mean")


def shortlist(run: FinishedRun, most: int) -> list[SummaryRow]:
    """Return all the rows in the config's order if there are few, and else the best and the worst."""
    if len(run.rows) <= most:
        return run.rows
    ranked = best_first(run)
    betting = [row for row in ranked if row.wagered]
    return ends_of(betting, most) if len(betting) > most else ranked[:most]


def main_table(run: FinishedRun, most: int) -> Listing:
    """Return the one table that goes with the answer, with at most this many systems."""
    rows = shortlist(run, most)
    listing = _on_the_record(rows) if run.config.recorded else table_of(rows)
    if len(rows) == len(run.rows):
        return listing
    gap = [f"... {len(run.rows) - len(rows):,} more", *[""] * (len(listing.headers) - 1)]
    lines = [*listing.lines[: most - most // 2], gap, *listing.lines[most - most // 2 :]]
    by = f" by {run.config.best_by.lstrip('+-− ')}" if _is_ranked_by_best_by(run) else ""
    said = f"These are the best and the worst{by}; summary.csv has {len(run.rows) - len(rows):,} more."
    return listing._replace(lines=lines, caption=f"{listing.caption} {said}".strip())


def table_of(rows: Sequence[SummaryRow]) -> Listing:
    """Return the table of what some systems can expect."""
    over_careers = are_careers(rows)
    outlooks = outlooks_of(rows, len(rows), over_careers)
    columns = {"Strategy": [row.name for row in rows]}
    if not over_careers and any(row.has_goal for row in rows):
        columns["Reaches\ngoal"] = [_chance(row.ended["goal"], row) if row.has_goal else NONE for row in rows]
    columns["Expected\nprofit"] = [_expected(one) for one in outlooks]
    if not over_careers and any(row.offers_mean and not row.has_bonus for row in rows):
        columns["Offers\npaid"] = [signed(row.offers_mean) if row.offers_mean else NONE for row in rows]
    columns["Wagered"] = [amount(one.wagered) for one in outlooks]
    with_bonus = [] if over_careers else [row for row in rows if row.has_bonus]
    if len(with_bonus) < len(rows):
        columns["House\nedge"] = [_edge_with_margin(row) for row in rows]
    columns["Ends\nahead"] = [_chance(one.p_profit, one.row) for one in outlooks]
    if with_bonus:
        columns["Bonus\ncleared"] = [_chance(row.ended["cleared"], row) if row.has_bonus else NONE for row in rows]
        columns["Deposit\nlost"] = [_chance(row.p_lose_all if row.has_bonus else row.p_broke, row) for row in rows]
    else:
        columns["Goes\nbroke"] = [_chance(one.p_broke, one.row) for one in outlooks]
    if over_careers:
        columns["Visits\nwon"] = [_chance(row.p_profit, row) for row in rows]
    return _listing(columns, "These figures are for a player's whole career." if over_careers else "")


def _on_the_record(rows: Sequence[SummaryRow]) -> Listing:
    has_holdout = rows[0].holdout is not None
    columns = {"Strategy": [row.name for row in rows]}
    columns["Before the\nholdout" if has_holdout else "Total\nprofit"] = [signed(total_of(row)) for row in rows]
    columns["Bets were\nworth"] = [signed(row.expected_mean * row.sessions) for row in rows]
    columns["Wagered"] = [amount(row.wagered) for row in rows]
    columns["House\nedge"] = [percent(row.expected_edge, 2) for row in rows]
    if any(ranks := [Rank.of(row) for row in rows]):
        columns["Fair shoes\ndid better"] = [
            percent(rank.better if rank and row.wagered else None, 0) for row, rank in zip(rows, ranks, strict=True)
        ]
    if has_holdout:
        columns["In the\nholdout"] = [signed(row.holdout_profit_total) for row in rows]
    return _listing(columns, "")


def total_of(row: SummaryRow) -> float:
    """Return the profit of all of a row's sessions."""
    return row.profit_mean * row.sessions if row.profit_total is None else row.profit_total


def _listing(columns: dict[str, list[str]], caption: str) -> Listing:
    return Listing(list(columns), list(zip(*columns.values(), strict=True)), caption=caption)


def _chance(share: float | None, row: SummaryRow) -> str:
    return chance(share, row.units) if row.wagered else NONE


def _expected(one: Outlook) -> str:
    return "unknown" if one.claim is Claim.MEANS_DISAGREE else with_margin(one.expected)


def _edge_with_margin(row: SummaryRow) -> str:
    if row.expected_edge is None or row.standing.means_disagree:
        return NONE
    if row.expected_edge_high is None:
        return edge_of(row)
    margin = row.expected_edge_high - row.expected_edge
    return percent(row.expected_edge, 2) + (f" ± {percent(margin, 2)}" if margin >= _PRECISE_EDGE else "")


def edge_of(row: SummaryRow, sign: int = 1) -> str:
    """Show a row's house edge as precisely as it is known, or with a `sign` of -1 the player's edge."""
    edge = sign * (row.expected_edge or 0)
    if row.expected_edge_high is None:
        return f"roughly {percent(edge, 2 if abs(edge) < 0.02 else 1)}"
    margin = row.expected_edge_high - (row.expected_edge or 0)
    if abs(edge) < 0.001:
        return f"{100 * edge:.3g}%" if margin < _PRECISE_EDGE / 100 else f"about {100 * edge:.2g}%"
    return percent(edge, 2) if margin < 10 * _PRECISE_EDGE else f"about {percent(edge)}"
