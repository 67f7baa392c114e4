"""One session of a config, hand by hand."""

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
    """The rows of trajectories.csv for any one session, or for typed `results` such as "BBPT" (`|` starts a shoe).

    `session` may be "worst" or "best". `state` adds a column of text for each underscored field.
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
    """A number, or each strategy's own worst or best session."""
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
