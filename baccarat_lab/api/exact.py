"""Work out exact results of whole sessions, for every strategy of a config that has finitely many states."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from ..config.overrides import Config, Overrides, open_config
from ..errors import ConfigError, Notes, Notify, Progress, StrategyError, ignore, warn
from ..planning.plan import Plan, make_plan
from ..run.solving import solve_cells
from ..stats.solved import DISTRIBUTION, EXACT, distribution_csv, exact_csv
from ..storage.folder import Outputs, store_for


@dataclass(frozen=True)
class ExactResult:
    """An `ExactResult` is what `exact` returns.

    Attributes:
        summary: A row for each strategy that was solved, as in exact.csv.
        distribution: The chance of each profit, for each of those strategies.
        refused: The reason why each other strategy could not be solved, by its label.
    """

    summary: pl.DataFrame
    distribution: pl.DataFrame
    refused: dict[str, str]


def exact(
    config: Config, *, out: str | os.PathLike[str] | None = None, set: Overrides = (), max_states: int | None = None
) -> ExactResult:
    """Work out the results of a config's sessions from the chance of every way that they can go.

    They are exact for `shuffle: every_hand`. With a cut card they are mixed over the lengths that the shoe has, with
    hands taken as independent, and are checked against a simulation of the real shoe.

    A strategy that cannot be solved, such as one that counts cards, is left out with a `LabWarning`.

    Args:
        config: The path of a YAML config, or a dict with the same keys.
        out: The folder for the results. Without it, nothing is written.
        set: Settings to override, as in `{"table.max_bet": 500}` or `["table.max_bet=500"]`.
        max_states: The most live states that a strategy may have. The default is 3 million.

    Raises:
        ConfigError: If the config or an argument is wrong, or the config has recorded shoes.
        StrategyError: If no strategy can be solved.

    Example:
        >>> config = {"strategies": ["flat"], "table": {"shuffle": "every_hand"}, "session": {"hands": 10}}
        >>> round(exact(config).summary["profit_mean"][0], 4)
        -1.0579
    """
    notes = Notes(warn)
    plan = make_plan(open_config(config, set), notes, read_recorded=False)
    result = solve_plan(plan, None if out is None else Path(out), max_states, notes)
    for reason in result.refused.values():
        notes(reason)
    return result


def solve_plan(
    plan: Plan, out: Path | None, max_states: int | None, notify: Notify, progress: Progress = ignore
) -> ExactResult:
    if plan.names_recorded:
        fix = "Use `lab backtest`, or add --set recorded=null."
        raise ConfigError("Recorded shoes have one result, not a distribution.", fix, about="recorded")
    if max_states is not None and max_states < 1:
        raise ConfigError(f"--max-states must be 1 or more, not {max_states}.", about="--max-states")
    if plan.best_by not in ("expected_mean", "profit_mean"):
        notify("`best_by` picks the cell that a backtest tries again. Here every cell is solved, so none is picked.")
    with store_for(out, Outputs([DISTRIBUTION.output, EXACT.output], inputs=plan.inputs)) as store:
        solved, refused = solve_cells(plan, max_states, progress)
        if not solved:
            raise StrategyError("\n".join(refused.values()))
        summary = exact_csv(solved, plan.swept)
        distribution = distribution_csv(solved)
        store.write(DISTRIBUTION.file, distribution)
        store.write(EXACT.file, summary)
        store.publish()
    return ExactResult(EXACT.read(summary), DISTRIBUTION.read(distribution), refused)
