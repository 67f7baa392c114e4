"""The most that any system can reach at a table, and the play that reaches it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from ..config.overrides import Config, Overrides, open_config
from ..errors import warn
from ..game.side_bets import AnyBet
from ..planning.ceiling import Ceiling, ceiling_of
from ..run.compare_to_ceiling import OptimumResult, beside
from ..run.control import Control
from ..solver.ceiling.optimum import STOP, Optimum
from ..storage.folder import Outputs, store_for
from ..storage.ownership import OutputFile

OPTIMUM, POLICY, CHART = "optimum.csv", "policy.csv", "policy.svg"
_FILES = (
    OutputFile.matching(POLICY, r"bankroll,hands_left,bet,stake,value\s"),
    OutputFile.matching(CHART, r".*<svg.*>The best bet by bankroll"),
    OutputFile.matching(OPTIMUM, r"objective,value\s"),
)
USUAL_BETS = "banker,player"


def optimum(
    config: Config,
    *,
    bets: str | Sequence[AnyBet | str] = USUAL_BETS,
    out: str | os.PathLike[str] | None = None,
    set: Overrides = (),
) -> OptimumResult:
    """Nothing is written unless `out` names a folder."""
    control = Control(warn)
    return prove(ceiling_of(open_config(config, set), bets, control.notes), None if out is None else Path(out), control)


def prove(ceiling: Ceiling, out: Path | None, control: Control) -> OptimumResult:
    with store_for(out, Outputs(_FILES, inputs=ceiling.plan.inputs)) as store:
        found = ceiling.solve()
        has_goal = ceiling.game.goal is not None
        unit = 1 if has_goal else 100
        policy = _policy(ceiling, found, unit)
        objective = "p_goal" if has_goal else "profit_mean"
        result = OptimumResult(objective, found.value / unit, policy, beside(ceiling, control), ceiling)
        if out:
            from ..report.bench_charts import policy_svg  # matplotlib is slow to load

            store.write(POLICY, policy.write_csv(float_scientific=False).encode())
            store.write(CHART, policy_svg(policy, has_goal).encode())
            store.write(OPTIMUM, result.summary.write_csv(float_scientific=False).encode())
            store.publish()
    return result


def _policy(ceiling: Ceiling, found: Optimum, unit: int) -> pl.DataFrame:
    """The most hands left come first. A row with no bet means stop."""
    rows, size = found.choices.shape
    choices = found.choices[::-1].ravel() - STOP
    name_of = ceiling.game.terms.paytable.name_of
    hands_left = pl.Series(np.repeat(np.arange(rows, 0, -1), size))
    columns = {
        "bankroll": np.tile(found.bankrolls, rows) / 100,
        "hands_left": hands_left if ceiling.game.hands else hands_left.clear(size),
        "bet": pl.Series([None, *(name_of(action.bet) for action in found.actions)], dtype=pl.String).gather(choices),
        "stake": np.array([0, *(action.stake for action in found.actions)])[choices] / 100,
        "value": found.values[::-1].ravel() / unit + 0.0,
    }
    return pl.DataFrame(columns)
