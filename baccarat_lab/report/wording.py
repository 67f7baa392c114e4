"""Put numbers into words, for people to read."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..stats.intervals import Estimate, share_of

NONE = "-"


def amount(value: float | None, sign: str = "") -> str:
    """Show an amount with two decimals, or with fewer as it grows, so that it fits a column."""
    if value is None:
        return NONE
    if abs(value) >= 1e9:
        return f"{value:{sign}.2e}"
    decimals = 0 if abs(value) >= 10_000 else 2
    return f"{value:{sign},.{decimals}f}"


def signed(value: float | None) -> str:
    """Show a profit or a loss."""
    return amount(value, "+" if value else "")


def percent(share: float | None, decimals: int = 1) -> str:
    """Show a share. One that is rare or nearly certain is never rounded to 0% or 100%."""
    if share is None:
        return NONE
    least = 10.0 ** -(decimals + 2)
    if 0 < share < least / 2:
        return f"<{least:.{decimals}%}"
    if 1 - least / 2 < share < 1:
        return f">{1 - least:.{decimals}%}"
    return f"{share:.{decimals}%}"


def chance(share: float | None, tries: int) -> str:
    """Show a chance that was measured in so many tries. One that was never seen is not thereby zero."""
    if share is None or 0 < share < 1:
        rarer = min(share, 1 - share) if share else 1
        return percent(share, max(-math.floor(math.log10(100 * rarer)), 1))
    most = 100 * (share_of(0, tries).high or 1)
    decimals = max(-math.floor(math.log10(most)), 0)
    bound = math.ceil(most * 10**decimals) / 10**decimals
    return f"over {100 - bound:.{decimals}f}%" if share else f"under {bound:.{decimals}f}%"


def finely(value: float, sign: str = "") -> str:
    """Show an amount, with more decimals where two would hide it."""
    return f"{value:{sign}.{_decimals_for(value)}f}" if 0 < abs(value) < 0.095 else amount(value, sign)


def _decimals_for(value: float) -> int:
    """Return how many decimals show a value's first two digits."""
    return min(1 - math.floor(math.log10(abs(value))), 8) if value else 0


def roughly(value: float, sign: str = "") -> str:
    """Show an amount that has no interval, to two digits."""
    decimals = _decimals_for(value)
    shown = f"{value:{sign}.1e}" if abs(value) >= 1e9 else f"{round(value, decimals):{sign},.{max(decimals, 0)}f}"
    return f"roughly {shown}"


def with_margin(mean: Estimate) -> str:
    """Show a profit or a loss, with how far its 95% interval reaches either way."""
    value, high = float(mean.value), mean.interval().high
    if high is None:
        return roughly(value, "+")
    if not (value or high):
        return amount(0)
    decimals = _decimals_for(value) if abs(value) < 0.095 else 2
    margin = max(high - value, 10**-decimals)
    shown = f"{margin:.0e}" if abs(value) >= 1e9 else f"{margin:.{decimals}f}" if decimals > 2 else amount(margin)
    return f"{finely(value, '+')} ± {shown}"


def listed(names: Sequence[str], most: int = 2) -> str:
    """Join some names with "and", and count those beyond the first few."""
    *first, last = names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return f"{', '.join(first)} and {last}" if first else last


def span(low: float | None, high: float | None) -> str:
    return NONE if low is None else f"{signed(low)} to {signed(high)}"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
