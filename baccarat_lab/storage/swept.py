"""What the column of a swept setting is called."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence

from .layout import Layout

# The first release prefixed these names, so they keep the prefix. Nothing is added here, and no column's kind is read
# from it.
_PREFIXED_AT_RELEASE = re.compile(
    r"(profit|house_edge|p|max_drawdown|retest_profit|luck|difference|adjusted|bankroll|theoretical|rebate|hands)_\w+"
    r"|strategy|baseline|run|baseline_run|player_cards|banker_cards|winner|bets?|limit|end_reason|verdict|warning"
    r"|retest_warning|compiled|paired|exact|sessions?|hands?|shoe|states|wagered|profit|house_edge|max_drawdown"
    r"|max_stake|share_bet|final_bankroll|stake|bankroll|difference|playing|probability|left_out"
)
_PREFIX = "strategy."


def swept_columns(
    layout: Layout, settings: Sequence[str], cells: Sequence[Mapping[str, str]]
) -> dict[str, list[str | None]]:
    """Each setting's values, by its column. A parameter keeps its name, unless a first column has it."""
    columns = {}
    for setting in settings:
        is_taken = setting in layout.released or _PREFIXED_AT_RELEASE.fullmatch(setting)
        columns[_PREFIX + setting if is_taken else setting] = [cell.get(setting) for cell in cells]
    return columns


def swept_in(header: Sequence[str], settings: Collection[str]) -> list[str]:
    """The columns of a stored file that hold these settings, under whichever name its release gave them."""
    names = {_PREFIX + setting if _PREFIX + setting in header else setting for setting in settings}
    return [name for name in header if name in names]
