"""Say what happened on recorded shoes: the total, what the bets were worth, and how usual that luck was."""

from __future__ import annotations

from collections.abc import Iterator

from ..stats.best import BestBy
from ..stats.claims import Claim, Holdout, holdout_shows
from ..stats.finished import FinishedRun
from ..stats.intervals import Interval
from ..stats.ranks import Rank
from ..stats.summary_rows import SummaryRow
from .outlooks import total_of
from .sweep_answer import chosen_by
from .wording import counted, percent, signed

_HOLDOUT_SHOWS = {
    Holdout.HELD_UP: "The profit held up.",
    Holdout.UNPROVEN: "It stayed ahead, but not clearly enough to count: record more shoes.",
    Holdout.DID_NOT_HOLD: "The profit did not hold up.",
    Holdout.AHEAD_ONLY_THERE: "It was ahead only there, which is no evidence that it wins.",
    Holdout.AHEAD_ON_NEITHER: "It was ahead on neither part of the record.",
}


def what_happened(run: FinishedRun, best: SummaryRow) -> Iterator[str]:
    """Yield the sentences about the best row of a run on recorded shoes."""
    facts = run.config.run.recorded
    assert facts is not None
    others = sorted((row for row in run.rows if row is not best and row.wagered), key=total_of)
    shoes = counted(facts.shoes - facts.held_out, "recorded shoe") + (" before the holdout" if best.holdout else "")
    made = f"On {shoes}, {best.name} made {signed(total_of(best))} in all"
    if len(others) > 1 and total_of(best) >= total_of(others[-1]):
        made += (
            f", the most of {len(others) + 1:,} systems, and {others[0].name} the least, {signed(total_of(others[0]))}"
        )
    elif len(others) == 1:
        made += f", and {others[0].name} {signed(total_of(others[0]))}"
    yield f"{made}."
    if run.swept and BestBy.of(run.config.best_by) != BestBy.of("profit_mean"):
        yield f"{chosen_by(run, best)}."
    its_bets = f"The bets of {best.name}" if others else "Its bets"
    worth = f"{its_bets} were worth {signed(best.expected_mean * best.sessions)}."
    rank = Rank.of(best)
    yield f"{worth} {_among_samples(rank)} {_how_usual(best, rank, len(run.rows))}".strip() if rank else worth
    if best.holdout:
        yield _holdout(best, best.holdout, facts.held_out, was_chosen=len(run.rows) > 1)
    elif run.swept and others:
        problem = "It was chosen on these same shoes, and has had no retest."
        yield f"{problem} To test it on others, add --set recorded.holdout=30%."


def _holdout(row: SummaryRow, mean: Interval, shoes: int, was_chosen: bool) -> str:
    last = "shoe" if shoes == 1 else f"{shoes:,} shoes"
    where = f"The holdout is the last {last}{', which had no part in choosing it' if was_chosen else ''}. There"
    shows = holdout_shows(row.profit_mean, Interval(mean.value) if row.holdout_warning else mean, row.holdout_bets or 0)
    if shows is Holdout.NEVER_BET:
        return f"{where} it placed no bets, so the holdout shows nothing."
    return f"{where} it made {signed(row.holdout_profit_total)}. {_HOLDOUT_SHOWS[shows]}"


def _among_samples(rank: Rank) -> str:
    same = f", and {percent(rank.same, 0)} did the same" if rank.same else ""
    return f"Of {rank.samples:,} sets of fair shoes, {percent(rank.better, 0)} did better{same}."


def _how_usual(row: SummaryRow, rank: Rank, tried: int) -> str:
    claim = row.standing.claim(tried)
    if claim is Claim.REAL_EDGE:
        return ""
    if rank.is_unusually_good(tried):
        return "That is rare, but it is one record: try fresh shoes before trusting it."
    if rank.is_unusually_bad():
        return "That is unusually bad luck."
    if claim is Claim.CANNOT_TELL:  # the samples hold whatever edge it has, so they cannot call the result luck
        return "That is an ordinary result for it."
    usually_wins = row.luck_low is not None and row.luck_low > 0
    if usually_wins:
        return "It usually wins, and loses more when it loses."
    return f"{f'For the best of {tried:,}, that' if rank.is_unusually_good(1) else 'That'} is within ordinary luck."
