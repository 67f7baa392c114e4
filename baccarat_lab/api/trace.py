"""Replay one session of a config, hand by hand."""

from __future__ import annotations

import polars as pl

from ..config.overrides import Config, Overrides, open_config
from ..errors import ConfigError, Notes, quote, warn
from ..planning.plan import Plan, make_plan
from ..run.control import Control
from ..run.extremes import EXTREMES, extreme_sessions
from ..run.playing.trace import Sessions, check_label, trace_plan


def trace(
    config: Config,
    session: int | str = 1,
    results: str | None = None,
    *,
    strategy: str | None = None,
    seed: int | None = None,
    set: Overrides = (),
    state: bool = False,
) -> pl.DataFrame:
    """Replay one session, or play typed results, and return a row for each strategy and hand.

    Args:
        config: The path of a YAML config, or a dict with the same keys.
        session: The session's number, or "worst" or "best" for each strategy's own.
        results: Winners to play in place of a session's cards, such as "BBPT". A `|` starts a new shoe.
        strategy: The label of the one strategy to trace. The default is all of them.
        seed: The seed of the shuffles, in place of the config's.
        set: Settings to override, as in `{"table.max_bet": 500}` or `["table.max_bet=500"]`.
        state: Whether to add a column of text for each of a strategy's underscored fields.

    Returns:
        A table with the columns of trajectories.csv.

    Raises:
        ConfigError: If the config or an argument is wrong.
        StrategyError: If a strategy fails in play.

    Example:
        >>> trace({"strategies": ["martingale"]}, results="PPB").select("stake", "profit").rows()
        [(10.0, -10.0), (20.0, -20.0), (40.0, 38.0)]
    """
    plan = make_plan(open_config(config, set, seed=seed), Notes(warn), read_recorded=results is None)
    sessions = sessions_named(plan, session, results, strategy, Control(warn))
    traced = trace_plan(plan, sessions, results, strategy, state)
    for one in traced:
        if one.fault:
            raise one.fault
    return pl.concat([one.hands.hstack(one.state) for one in traced], how="diagonal")


def sessions_named(
    plan: Plan, session: int | str, results: str | None, label: str | None, control: Control
) -> Sessions:
    """Return a number, or each strategy's own worst or best session."""
    if not isinstance(session, str):
        return session
    which = session.strip().lower()
    if which not in EXTREMES:
        try:
            return int(which)
        except ValueError:
            raise ConfigError(
                f"{quote(session)} names no session.", "Give --session a number, worst or best."
            ) from None
    if results is not None:
        raise ConfigError(f"Typed results have no {which} session.", "Leave out --session or --results.")
    check_label(plan, label)
    return extreme_sessions(plan, which, control)
