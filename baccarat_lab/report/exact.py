"""Put an exact solution into a table and into words."""

from __future__ import annotations

from dataclasses import dataclass

from .listings import Listing
from .wording import amount, percent, signed


@dataclass(frozen=True)
class ExactRow:
    """An `ExactRow` has the columns of exact.csv that are shown."""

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
