"""Tools for testing a strategy of your own."""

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
    """An item for each hand played. A hand sat out has the bet None and the stake 0; several bets make a tuple."""

    bets: list[AnyBet | tuple[AnyBet, ...] | None]
    stakes: list[float]
    profits: list[float]
    profit: float
    end_reason: str


def find(name: str, *paths: str | os.PathLike[str]) -> type[Any]:
    """The class of the strategy with this name, looked for in the usual places and in `paths`."""
    return Registry(map(Path, paths)).get(name, ignore).cls


def play(strategy: Entry, results: str, *, table: Settings = None, session: Settings = None) -> Played:
    """Play typed results such as "BBPT" (`|` starts a new shoe). By default no limit is in the way."""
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
    """None if the strategy compiles; otherwise an object with the `reason`, the `place` and some `advice`."""
    job = Job.of(_plan(strategy, _OPEN_TABLE))
    try:
        compile_one(job, job.contenders[0])
    except Unsupported as refusal:
        return refusal
    return None


def check(
    strategy: Entry, *, sessions: int = 12, must_compile: bool = False, table: Settings = None, session: Settings = None
) -> None:
    """Raise AssertionError unless the strategy repeats, keeps nothing between sessions, and plays the same compiled.

    It is played at a table without limits, and at one where they often bite.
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
    """A given key replaces its default however it is spelt."""
    given = given or {}
    kept = {name: value for name, value in defaults.items() if not any(is_key(key, name) for key in given)}
    return kept | dict(given)
