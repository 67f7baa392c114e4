"""Test a strategy of your own, with `play`, `check`, `find` and `why_interpreted`."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .compiler.refusal import Unsupported
from .config.keys import is_key
from .config.overrides import open_config
from .engine.ledger import Ledger
from .engine.strategy import Strategy
from .errors import StrategyError, ignore
from .game.side_bets import AnyBet, name_of_bet
from .planning.plan import Plan, make_plan
from .plugins.isolation.guard import KEEP_IN_A_FIELD
from .plugins.registry import Registry
from .run.playing import play as playing
from .run.playing.audit import difference
from .run.playing.compiling import compile_one, reason_of
from .run.playing.job import Job
from .run.playing.repeatability import check_every_session, check_first_sessions
from .run.playing.trace import trace_plan

__all__ = ["Played", "check", "find", "play", "why_interpreted"]

# As under `strategies` in a config: a name, a class, an instance, or a dict with parameters.
Entry = str | type[Strategy] | Strategy | Mapping[str, object]
Settings = Mapping[str, object] | None
_Rules = Mapping[str, Mapping[str, object]]  # a config's `table` and `session`

_OPEN_TABLE: _Rules = {"table": {"min_bet": 0.01}, "session": {"bankroll": 10**9}}
_TIGHT_TABLE: _Rules = {
    "table": {"decks": 2, "min_bet": 5, "max_bet": 100, "shuffle": "every_hand"},
    "session": {"bankroll": 300, "when_over_max": "restart"},
}


@dataclass(frozen=True)
class Played:
    """`Played` is what `play` returns. Its lists have an item for each hand played.

    Attributes:
        bets: The bet placed: None for a hand sat out, and a tuple for several bets.
        stakes: The total staked, which is 0 for a hand sat out.
        profits: What the hand won or lost.
        profit: The profit of the whole session.
        end_reason: Why the session ended, such as "completed" or "ruin".
    """

    bets: list[AnyBet | tuple[AnyBet, ...] | None]
    stakes: list[float]
    profits: list[float]
    profit: float
    end_reason: str


def find(name: str, *paths: str | os.PathLike[str]) -> type[Any]:
    """Return the class of a strategy, looking in the bundle, installed packages and `./strategies/`.

    Args:
        name: The strategy's name in configs.
        *paths: More plugin files or folders to look in.

    Raises:
        StrategyError: If there is no such strategy, or its plugin does not load.

    Example:
        >>> find("martingale").__name__
        'Martingale'
    """
    return Registry(map(Path, paths)).get(name, ignore).cls


def play(strategy: Entry, results: str, *, table: Settings = None, session: Settings = None) -> Played:
    """Play a strategy on typed results, and return its bets. By default no limit is in the way.

    Args:
        strategy: A name, a class, an instance, or a dict with parameters, as under `strategies` in a config.
        results: The winners, as the letters B, P and T. A `|` starts a new shoe.
        table: Settings for the table, as under `table` in a config.
        session: Settings for the session, as under `session` in a config.

    Raises:
        ConfigError: If the strategy, the results or a setting cannot be understood.
        StrategyError: If the strategy fails.

    Example:
        >>> played = play({"strategy": "martingale", "side": "player"}, "BBP")
        >>> played.stakes, played.profit
        ([10.0, 20.0, 40.0], 10.0)
    """
    plan = _plan(strategy, _OPEN_TABLE, table, session)
    traced, *_ = trace_plan(plan, 1, results, None)
    if traced.fault:
        raise traced.fault
    hands = traced.hands
    bets = [_bets_named(names, plan.cells[0].terms.paytable.bets) for names in hands["bet"]]
    return Played(bets, hands["stake"].to_list(), hands["profit"].to_list(), traced.profit, traced.end_reason)


def _bets_named(names: str | None, on_table: Sequence[AnyBet]) -> AnyBet | tuple[AnyBet, ...] | None:
    if not names:
        return None
    bets = tuple(bet for name in names.split("+") for bet in on_table if name_of_bet(bet) == name)
    return bets if len(bets) > 1 else bets[0]


def why_interpreted(strategy: Entry) -> Unsupported | None:
    """Say why a strategy does not compile, and so runs more slowly.

    Args:
        strategy: A name, a class, an instance, or a dict with parameters, as under `strategies` in a config.

    Returns:
        None if it compiles, and otherwise an object with the `reason`, the `place` and some `advice`.

    Example:
        >>> why_interpreted("flat") is None
        True
    """
    job = Job.of(_plan(strategy, _OPEN_TABLE))
    try:
        compile_one(job, job.contenders[0])
    except Unsupported as refusal:
        return refusal
    return None


def check(
    strategy: Entry, *, sessions: int = 12, must_compile: bool = False, table: Settings = None, session: Settings = None
) -> None:
    """Check that a strategy is repeatable, keeps nothing between sessions, and plays the same when compiled.

    It is played at a table without limits, and at one whose limits often apply.

    Args:
        strategy: A name, a class, an instance, or a dict with parameters, as under `strategies` in a config.
        sessions: How many sessions to play at each table.
        must_compile: Whether to fail if it does not compile.
        table: Settings for the table, as under `table` in a config.
        session: Settings for the session, as under `session` in a config.

    Raises:
        AssertionError: If it fails one of the checks.
        StrategyError: If it raises an exception in play.
    """
    for rules in (_OPEN_TABLE, _TIGHT_TABLE):
        plan = _plan(strategy, rules, table, _over({"shoes": 2}, session))
        job = replace(Job.of(plan), trace_command=None)
        _check_repeats(job, range(1, sessions + 1))
        _check_compiled(job, sessions, must_compile)


def _check_repeats(job: Job, sessions: range) -> None:
    label = job.contenders[0].label
    ledger = Ledger(sessions.start, len(sessions), 1)
    try:
        check_first_sessions(job, job.contenders)
        noticed = playing.play(job, [0], ledger)
        check_every_session(job, job.contenders, ledger)
    except playing.SessionFailed:
        raise
    except StrategyError as fault:
        raise AssertionError(str(fault)) from None
    for name in noticed.put_back.values():
        raise AssertionError(f"{label} keeps state between sessions, in `{name}`. {KEEP_IN_A_FIELD}")


def _check_compiled(job: Job, sessions: int, must_compile: bool) -> None:
    contender = job.contenders[0]
    try:
        program = compile_one(job, contender)
    except Unsupported as refusal:
        if must_compile:
            problem = f"{contender.label} does not compile: {reason_of(refusal)}."
            raise AssertionError(f"{problem} {refusal.advice}") from None
        return
    if where := difference(job, program, contender, sessions, sessions * job.longest(), math.inf):
        raise AssertionError(f"{contender.label} differs when compiled, first {where}.")


def _plan(strategy: Entry, rules: _Rules, table: Settings = None, session: Settings = None) -> Plan:
    config = {"table": _over(rules["table"], table), "session": _over(rules["session"], session)}
    return make_plan(open_config({**config, "strategies": [strategy]}), ignore)


def _over(defaults: Mapping[str, object], given: Settings) -> dict[str, object]:
    """Lay given settings over defaults. A given key replaces its default however it is spelt."""
    given = given or {}
    kept = {name: value for name, value in defaults.items() if not any(is_key(key, name) for key in given)}
    return kept | dict(given)
