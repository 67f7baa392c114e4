"""A run's answer, in a few sentences. What they may claim is decided in `analysis.claims`."""

from __future__ import annotations

from collections import Counter

from ..stats.best import BestBy
from ..stats.claims import Claim, Evidence, Holdout, Verdict, claim_of, loses_in_the_long_run
from ..stats.evidence import Match, evidence_of, holdout_of, matches_of
from ..stats.finished import FinishedRun
from ..stats.intervals import Interval
from ..stats.ranks import Rank
from ..stats.summary_rows import SummaryRow
from .wording import amount, counted, percent, signed, span

_TOO_FEW = ", from too few sessions to trust"
_OF_SEVERAL = {Verdict.LOSES_LESS: "lose less", Verdict.LOSES_MORE: "lose more"}
_HOLDOUT_SHOWS = {
    Holdout.HELD_UP: "The profit held up.",
    Holdout.UNPROVEN: "It stayed ahead, but not clearly enough to count: record more shoes.",
    Holdout.DID_NOT_HOLD: "The profit did not hold up.",
    Holdout.AHEAD_ONLY_THERE: "It was ahead only there, which is no evidence that it wins.",
    Holdout.AHEAD_ON_NEITHER: "It was ahead on neither part of the record.",
}


def answer(run: FinishedRun) -> list[str]:
    betting = [one for one in evidence_of(run).values() if claim_of(one) is not Claim.NEVER_BET]
    if not betting:
        return ["No bets were placed, so there is nothing to judge."]
    best = _chosen(run, betting) if run.config.recorded and run.swept else _best(betting)
    row = next(row for row in run.rows if row.strategy == best.label)
    careers = [_career(row)] if run.config.career else []
    if run.config.recorded:
        return [*_recorded(run, best, row, betting), *careers]
    retested = next((row for row in run.rows if row.retest), None)
    if edge := _edges(betting):
        first = edge
    elif row.retest and not best.warned:
        first = _no_edge(betting, best)
    else:
        first = f"{_no_edge(betting, best)} {_best_result(best)}"
    if retested and retested.retest:
        return [first, *_chosen_by(run, retested), _retest(retested, retested.retest), *careers]
    return [first, *careers, *_against_baseline(matches_of(run))]


def _best(several: list[Evidence]) -> Evidence:
    return max(several, key=lambda one: one.mean)


def _chosen(run: FinishedRun, betting: list[Evidence]) -> Evidence:
    """By `best_by`."""
    by_label = {one.label: one for one in betting}
    return next(by_label[row.strategy] for row in run.best_first if row.strategy in by_label)


def _a_session(mean: Interval) -> str:
    interval = "" if mean.low is None else f" (95% interval {span(mean.low, mean.high)})"
    return f"{signed(float(mean.value or 0))} a session{interval}"


def _made(one: Evidence) -> str:
    return _a_session(one.profit.interval())


def _worth(one: Evidence) -> str:
    if expected := one.firm_expected:
        return f"its bets are worth {_a_session(expected.interval())}"
    return f"its bets are worth {signed(one.worth)} a session"


def _edges(betting: list[Evidence]) -> str:
    """Empty where none has one."""
    edges = [one for one in betting if claim_of(one) is Claim.REAL_EDGE]
    if not edges:
        return ""
    top = _best(edges)
    if top.firm_expected:
        said = f"{top.label} shows a real edge: {_worth(top)}. Here it made {signed(float(top.profit.value))}."
    else:
        said = f"{top.label} shows a real edge: {_made(top)}."
    if len(edges) == 1:
        return said
    return f"{said} So does one more." if len(edges) == 2 else f"{said} So do {len(edges) - 1} more."


def _no_edge(betting: list[Evidence], best: Evidence) -> str:
    alone = best.tried == 1
    if all(map(loses_in_the_long_run, betting)):
        return f"{best.label if alone else 'Every strategy that bets here'} loses money in the long run."
    return f"This run cannot show that {best.label if alone else 'any strategy here'} has an edge."


def _best_result(best: Evidence) -> str:
    made = f"It made {_made(best)}" if best.tried == 1 else f"The best result was {best.label}, at {_made(best)}"
    if claim_of(best) is Claim.LUCK:
        return f"{made}, but that is luck: {_worth(best)}."
    if best.warned:
        made += _TOO_FEW
    if best.firm_expected:
        return f"{made}, and {_worth(best)}."
    if best.worth is not None and best.worth > 0 and best.worth_is_firm:
        return f"{made}. Its bets are worth more than nothing: {signed(best.worth)} a session."
    return f"{made}."


def _against_baseline(matches: list[Match]) -> list[str]:
    if not matches:
        return []
    if len(matches) == 1:
        return [_one_match(matches[0])]
    counts = Counter(match.verdict for match in matches)
    said = [_count_of(verdict, counts[verdict]) for verdict in Verdict if counts[verdict]]
    return [f"Against {matches[0].baseline.label}: {', '.join(said)}."]


def _count_of(verdict: Verdict, count: int) -> str:
    if verdict is Verdict.CANNOT_TELL:
        return f"{count} too close to tell"
    return f"{count} {verdict if count == 1 else _OF_SEVERAL.get(verdict, verdict)}"


def _one_match(match: Match) -> str:
    strategy = match.strategy
    baseline = match.baseline
    verdict = match.verdict
    for one in (strategy, baseline):
        if claim_of(one) is Claim.NEVER_BET:
            return f"{one.label} never bet, so there is nothing to compare."
    if verdict is Verdict.CANNOT_TELL:
        return f"These sessions cannot tell {strategy.label} from {baseline.label}."
    gap = f"than {baseline.label}, by {amount(abs(match.difference))} a session"
    if verdict in (Verdict.BETTER, Verdict.WORSE):
        return f"{strategy.label} does {verdict} {gap}."
    ratio = strategy.wagered / baseline.wagered
    share = percent(ratio, 0) if ratio < 1 else f"{ratio:,.1f} times"
    each = f"{amount(strategy.wagered)} a session against {amount(baseline.wagered)}"
    return f"{strategy.label} {verdict} {gap}. It bets {share} as much: {each}."


def _career(row: SummaryRow) -> str:
    visits = f"With {row.strategy}, {percent(row.p_profit)} of visits win"
    players = f"{percent(row.p_career_profit)} of players end their career ahead"
    return f"{visits}, and {players}; {percent(row.p_career_broke)} go broke."


def _chosen_by(run: FinishedRun, row: SummaryRow) -> list[str]:
    """Nothing where the mean chose the best cell."""
    best_by = BestBy.of(run.config.best_by)
    if best_by == BestBy.of("profit_mean") or row.strategy not in run.best_by:
        return []
    end = "lowest" if best_by.lowest else "highest"
    chosen = f"{row.strategy} has the {end} {run.config.best_by.lstrip('+-− ')}: {run.best_by[row.strategy]:,.6g}"
    return [f"{chosen}." if row.retest_best_by is None else f"{chosen}, and {row.retest_best_by:,.6g} on new shoes."]


def _retest(row: SummaryRow, retest: Interval) -> str:
    chosen = f"The best cell, {row.strategy}, made {signed(row.profit_mean)} on the shoes that chose it"
    caveat = _TOO_FEW if row.retest_warning else ""
    return f"{chosen}, and {_a_session(retest)} on shoes it had never seen{caveat}."


def _recorded(run: FinishedRun, best: Evidence, row: SummaryRow, betting: list[Evidence]) -> list[str]:
    made = f"{best.label} made {signed(row.profit_mean)} a session"
    among = ", the best here" if best.tried > 1 and best is _best(betting) else ""
    if row.profit_total is not None and row.sessions > 1 and not row.holdout:
        made += f" ({signed(row.profit_total)} in all)"
    sessions = counted(row.sessions, "recorded session") + (" before the holdout" if row.holdout else "")
    said = _chosen_by(run, row) if run.swept else []
    said.append(f"On {sessions}, {made}{among}.")
    if rank := Rank.of(row):
        usually_wins = row.luck_low is not None and row.luck_low > 0
        said.append(f"{_among_samples(rank)} {_how_usual(best, rank, usually_wins)}".strip())
    if row.holdout:
        said.append(_holdout(run, row, row.holdout))
    elif run.swept and best.tried > 1:
        problem = f"It is the best of {best.tried:,} cells on these same shoes, and has had no retest."
        said.append(f"{problem} To test it on shoes that did not choose it, add --set recorded.holdout=30%.")
    if edge := _edges(betting):
        said.append(edge)
    elif loses_in_the_long_run(best) and (best.worth is not None or best.firm_expected):
        said.append(f"It loses money in the long run: {_worth(best)}.")
    else:
        said.append(_no_edge(betting, best))
    return said


def _holdout(run: FinishedRun, row: SummaryRow, mean: Interval) -> str:
    facts = run.config.run.recorded
    shoes = "shoe" if not facts or facts.held_out == 1 else f"{facts.held_out:,} shoes"
    unused = ", which had no part in choosing it" if len(run.rows) > 1 else ""
    where = f"The holdout is the last {shoes}{unused}. There"
    shows = holdout_of(row)
    if shows not in _HOLDOUT_SHOWS:
        return f"{where} it placed no bets, so the holdout shows nothing."
    return f"{where} it made {_a_session(mean)}{_TOO_FEW if row.holdout_warning else ''}. {_HOLDOUT_SHOWS[shows]}"


def _among_samples(rank: Rank) -> str:
    samples = f"{rank.samples:,} seeded samples of the same size"
    if rank.same is None:
        return f"Among {samples}, its percentile is {100 * rank.worse:.0f}."
    same = f", and {percent(rank.same, 0)} did the same" if rank.same else ""
    return f"Of {samples}, {percent(rank.better, 0)} did better{same}."


def _how_usual(best: Evidence, rank: Rank, usually_wins: bool) -> str:
    claim = claim_of(best)
    if claim is Claim.REAL_EDGE:
        return ""
    if rank.is_unusually_good(best.tried):
        return "That is rare, but it is one record: try fresh shoes before trusting it."
    if rank.is_unusually_bad():
        return "That is unusually bad luck."
    if claim is Claim.CANNOT_TELL:  # the samples hold whatever edge it has, so they cannot call the result luck
        return "That is an ordinary result for it."
    return "It usually wins, and loses more when it loses." if usually_wins else "That is within ordinary luck."
