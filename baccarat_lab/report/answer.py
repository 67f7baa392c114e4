"""A run's answer, in a sentence or two."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..analysis.intervals import Estimate
from .wording import amount, counted, percent, span

if TYPE_CHECKING:
    from ..results.result import Result

Row = dict[str, Any]


def answer(result: Result) -> list[str]:
    rows = result.summary.to_dicts()
    betting = [row for row in rows if row["wagered"]]
    if not betting:
        return ["No bets were placed, so there is nothing to judge."]
    best = max(betting, key=lambda row: row["profit_mean"])
    if "luck_percentile" in best:
        return _recorded(best, len(rows))
    retested = next((row for row in rows if row.get("retest_profit_mean") is not None), None)
    edges = [row for row in betting if has_edge(row, len(rows))]
    if edges:
        top = max(edges, key=lambda row: row["profit_mean"])
        others = f" So do {len(edges) - 1} more." if len(edges) > 2 else " So does one more." if len(edges) == 2 else ""
        first = f"{top['strategy']} shows a real edge: {_mean(top)}.{others}"
    else:
        opening, detail = _no_edge(betting, best, len(rows) == 1)
        first = opening if retested and not best["warning"] else f"{opening} {detail}"
    return [first, *([_retest(retested)] if retested else _against_baseline(result))]


def has_edge(row: Row, strategies: int) -> bool:
    """Above zero after allowing for the number of strategies tried, where theory does not say that it must lose."""
    if row["warning"] or row["profit_std"] is None or (row["theoretical_mean"] or 0) < 0:
        return False
    low, _ = Estimate(row["profit_mean"], row["profit_std"] / row["sessions"] ** 0.5, row["sessions"] - 1).bounds(
        strategies
    )
    return low is not None and low > 0


def _mean(row: Row, column: str = "profit_mean") -> str:
    low, high = row[f"{column}_low"], row[f"{column}_high"]
    return f"{amount(row[column], True)} a session" + ("" if low is None else f" (95% interval {span(low, high)})")


def _no_edge(betting: list[Row], best: Row, alone: bool) -> tuple[str, str]:
    """The verdict, and the best result."""

    def must_lose(row: Row) -> bool:
        measured = not row["warning"] and row["profit_mean_high"] is not None and row["profit_mean_high"] < 0
        return bool(
            measured or (row["theoretical_mean"] is not None and row["theoretical_mean"] < 0 and not row["rebate_mean"])
        )

    name, theory = best["strategy"], best["theoretical_mean"]
    if all(map(must_lose, betting)):
        opening = (
            f"{name} loses money in the long run."
            if alone
            else "Every strategy that bets here loses money in the long run."
        )
    else:
        opening = (
            f"This run cannot show that {name} has an edge." if alone else "No strategy here shows an edge beyond luck."
        )
    made = f"It made {_mean(best)}" if alone else f"The best result was {name}, at {_mean(best)}"
    if best["profit_mean"] > 0 and must_lose(best):
        return opening, f"{made}, but that is luck: its bets are worth {amount(theory, True)} a session."
    return opening, f"{made}{', from too few sessions to trust' if best['warning'] else ''}."


def _against_baseline(result: Result) -> list[str]:
    rows = result.comparison.to_dicts()
    if not rows:
        return []
    baseline, verdicts = rows[0]["baseline"], [row["verdict"] for row in rows]
    if len(rows) == 1:
        name, gap = rows[0]["strategy"], amount(abs(rows[0]["difference"]))
        if verdicts[0] == "cannot tell":
            return [f"These sessions cannot tell {name} from {baseline}."]
        return [f"{name} does {verdicts[0]} than {baseline}, by {gap} a session."]
    said = {"better": "better", "worse": "worse", "cannot tell": "too close to tell"}
    counts = [f"{verdicts.count(verdict)} {words}" for verdict, words in said.items() if verdict in verdicts]
    return [f"Against {baseline}: {', '.join(counts)}."]


def _retest(row: Row) -> str:
    doubt = ", from too few sessions to trust" if row["retest_warning"] else ""
    chosen = f"The best cell, {row['strategy']}, made {amount(row['profit_mean'], True)} on the shoes that chose it"
    return f"{chosen}, and {_mean(row, 'retest_profit_mean')} on shoes it had never seen{doubt}."


def _recorded(best: Row, strategies: int) -> list[str]:
    made = f"{best['strategy']} made {amount(best['profit_mean'], True)} a session"
    opening = (
        f"On {counted(best['sessions'], 'recorded session')}, {made}{'' if strategies == 1 else ', the best here'}."
    )
    if best["luck_percentile"] is None:
        return [opening]
    above = 1 - best["luck_percentile"] / 100
    rare = max(above, 1 / (best["luck_samples"] + 1)) * strategies < 0.025
    verdict = (
        "That is rare, but it is one record: try fresh shoes before trusting it."
        if rare
        else "That is within ordinary luck."
    )
    if best["luck_low"] > 0:
        verdict = "It wins on nearly all of them too, which points to a real edge."
    elif above > 0.975:
        verdict = "That is unusually bad luck."
    samples = f"Of {best['luck_samples']:,} seeded samples of the same size, {percent(above, 0)} did better."
    return [opening, f"{samples} {verdict}"]
