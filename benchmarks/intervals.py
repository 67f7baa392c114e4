"""Measure how often the 95% intervals that a backtest shows hold the exact solver's figure.

Run `python benchmarks/intervals.py [RUNS]`. Each case is played with that many seeds, 500 by default.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import baccarat_lab
from baccarat_lab.config.source import Source
from baccarat_lab.run.control import Control
from baccarat_lab.run.evaluation import evaluate
from baccarat_lab.run.simulator import Simulator
from baccarat_lab.stats.intervals import Interval

Config = dict[str, Any]


def _case(strategy: Config, session: Config, career: Config | None = None, **table: object) -> Config:
    table = {"shuffle": "every_hand", "min_bet": 10} | table
    return {"table": table, "session": session, "strategies": [strategy]} | ({"career": career} if career else {})


def _parlay(side: str, stakes: list[int]) -> Config:
    return {"strategy": "progression", "side": side, "steps": stakes, "after": {"W": "up", "L": "first"}}


_MARTINGALE = {"strategy": "martingale", "side": "player"}
_FLAT = {"strategy": "flat", "side": "player"}
CASES = {
    "Martingale, limits 10 to 500": _case(_MARTINGALE, {"bankroll": 1000, "hands": 80}, max_bet=500),
    "Martingale of 10 steps": _case(_MARTINGALE, {"bankroll": 10_230, "hands": 80, "stop_win": 100}),
    "Martingale of 17 steps": _case(_MARTINGALE, {"bankroll": 1_000_000, "hands": 80, "stop_win": 10}),
    "Flat, to a goal of one unit": _case(_FLAT, {"bankroll": 300, "hands": 400, "stop_win": 10}),
    "Tie parlay": _case(_parlay("tie", [1, 10, 100, 1000]), {"bankroll": 1000, "hands": 30}),
    "Dragon 7 parlay": _case(_parlay("dragon_7", [1, 41]), {"bankroll": 1000, "hands": 40}),
    "Flat, 20% loss rebate": _case(_FLAT, {"bankroll": 200, "hands": 20, "loss_rebate": 0.2}),
    "Flat, 50% of a loss of 25 units": _case(_FLAT, {"hands": 80, "loss_rebate": 0.5, "rebate_from": 250}),
    "Martingale, 10% loss rebate": _case(
        _MARTINGALE, {"bankroll": 1270, "hands": 80, "stop_win": 50, "loss_rebate": 0.1}
    ),
    "Martingale, commission to 1": _case(
        {"strategy": "martingale"}, {"bankroll": 1000, "hands": 40}, max_bet=500, commission_step=1
    ),
    "Martingale career of 10 visits": _case(
        _MARTINGALE, {"bankroll": 150, "hands": 30, "stop_win": 30}, {"visits": 10, "bankroll": 300}
    ),
}
SIZES = (30, 300, 1000, 10_000)


class Coverage(NamedTuple):
    runs: int
    shown: int
    held: int

    @classmethod
    def of(cls, intervals: list[Interval], truth: float) -> Coverage:
        bounds = [(one.low, one.high) for one in intervals if one.low is not None and one.high is not None]
        return cls(len(intervals), len(bounds), sum(low <= truth <= high for low, high in bounds))

    def __str__(self) -> str:
        return f"{self.held / self.shown:.1%} of {self.shown:,}" if self.shown else "none shown"


def exact_mean(config: Config) -> float:
    """Return a session's exact mean profit, or a career's, which is worked out visit by visit."""
    if "career" not in config:
        return float(baccarat_lab.exact(config).summary["profit_mean"][0])
    one_visit = {key: value for key, value in config.items() if key != "career"}
    funds = {config["career"]["bankroll"]: 1.0}
    profits: dict[float, list[tuple[float, float]]] = {0: [(0, 1)]}  # by opening bankroll
    for _ in range(config["career"]["visits"]):
        after: dict[float, float] = defaultdict(float)
        for money, chance in funds.items():
            opening = min(money, config["session"]["bankroll"])
            if opening not in profits:
                solved = baccarat_lab.exact(one_visit, set={"session.bankroll": opening})
                profits[opening] = solved.distribution.select("profit", "probability").rows()
            for profit, probability in profits[opening]:
                after[money + profit] += chance * probability
        funds = after
    return float(sum(money * chance for money, chance in funds.items()) - config["career"]["bankroll"])


def coverage(config: Config, sizes: tuple[int, ...], runs: int) -> Iterator[tuple[Coverage, Coverage]]:
    """Yield the coverage of the expected mean and of the measured mean, for each number of sessions or players."""
    truth = exact_mean(config)
    control = Control()
    with Simulator(workers=1, runs_often=True) as simulator:
        for sessions in sizes:
            plan = simulator.plan(Source(config | {"sessions": sessions, "trajectories": 0}), control)
            job = replace(simulator.prepare(plan, control), checkpoints=(1,))
            cells = [evaluate(simulator, plan, replace(job, seed=seed), control)[0] for seed in range(runs)]
            expected = [(one.career_expected if plan.has_careers else one.expected).interval() for one in cells]
            measured = [(one.career_profit if plan.has_careers else one.profit).interval() for one in cells]
            yield Coverage.of(expected, truth), Coverage.of(measured, truth)


def main(runs: int) -> None:
    print(f"| Case | {' | '.join(f'{size:,}' for size in SIZES)} |")
    everything = []
    for name, config in CASES.items():
        found = list(coverage(config, SIZES, runs))
        everything += found
        print(f"| {name} | {' | '.join(f'{expected} ({measured})' for expected, measured in found)} |", flush=True)
    for name, column in zip(("expected_mean", "profit_mean"), zip(*everything, strict=True), strict=True):
        print(f"{name}, in all: {Coverage(*map(sum, zip(*column, strict=True)))}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
