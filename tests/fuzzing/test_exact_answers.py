"""`exact` agrees with playing every result of a short session, or refuses for a cause, and never needs its audit."""

import math
import random
import runpy
from collections import defaultdict
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from fuzzing.readers import source_of
from fuzzing.seeds import seeds
from helpers import quietly, write

from baccarat_lab import Bet, StrategyError, exact, testing
from baccarat_lab.engine.ledger import Ledger
from baccarat_lab.engine.shoes import Recording
from baccarat_lab.game.coup import without_cards
from baccarat_lab.run.playing.job import Job
from baccarat_lab.run.playing.play import play

HANDS = 6
WAYS = {Bet.BANKER: 2292252566437888, Bet.PLAYER: 2230518282592256, Bet.TIE: 475627426473216}  # published
SEQUENCES = list(product(WAYS, repeat=HANDS))
CHANCES = np.array([math.prod(WAYS[winner] / sum(WAYS.values()) for winner in winners) for winners in SEQUENCES])


def every_session(entry, rules):
    job = Job.of(testing._plan(entry, rules))
    coups = np.array([without_cards(winner) for winners in SEQUENCES for winner in winners])
    job.recording = Recording.of(coups, np.full(len(SEQUENCES), HANDS))
    job.contenders[0].terms = replace(job.contenders[0].terms, shoes=1)
    ledger = Ledger(1, len(SEQUENCES), 1)
    play(job, [0], ledger)
    return {name: values[0] for name, values in ledger.by_record().items()}


@pytest.mark.parametrize("seed", seeds(quick=25))
def test_a_generated_class(seed, monkeypatch):
    monkeypatch.setattr("baccarat_lab.solver.sessions.solve.audit", lambda *_: None)
    rng = random.Random(seed)
    source, may_refuse = source_of(seed)
    cls = runpy.run_path(str(write(f"reader_{seed}.py", source)))["Fuzzed"]
    entry = rng.choice([cls, cls, {"strategy": cls, "side": "before_last"}, {"strategy": "martingale", "side": cls}])
    policies = {
        "when_over_max": rng.choice(["cap", "restart", "stop"]),
        "when_short": rng.choice(["all_in", "restart"]),
    }
    rules = {
        "table": {"shuffle": "every_hand", "min_bet": 2, "max_bet": rng.choice([12, 40])},
        "session": {"hands": HANDS, "bankroll": rng.choice([25, 70]), "stop_win": 60, **policies},
    }
    try:
        solved = quietly(exact, {"strategies": [entry], **rules})
    except StrategyError as refusal:
        assert may_refuse, refusal
        pytest.skip("refused")
    played = every_session(entry, rules)
    expected = defaultdict(float)
    for profit, chance in zip(played["profit"], CHANCES, strict=True):
        expected[profit / 100] += chance
    assert dict(solved.distribution.select("profit", "probability").rows()) == pytest.approx(expected, abs=1e-12)
    means = [played["hands"] @ CHANCES, played["bets"] @ CHANCES, played["wagered"] @ CHANCES / 100]
    assert solved.summary.select("hands", "bets", "wagered").row(0) == pytest.approx(means, abs=1e-7)
