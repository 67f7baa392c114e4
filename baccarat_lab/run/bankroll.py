"""Find the least bankroll with which few enough sessions want a stake that they cannot cover."""

from __future__ import annotations

import math
from contextlib import closing
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from ..engine.endings import END_REASONS, SHORT_BANKROLL
from ..engine.limits import STOP
from ..engine.money import MAX_AMOUNT, to_cents
from ..errors import StrategyError
from ..game.bets import Bet
from ..stats.intervals import LEVEL
from ..storage.columns import Column, Kind
from ..storage.layout import Layout
from ..storage.long_files import STRATEGY
from .control import Control
from .playing.batch import Batch
from .playing.job import Contender, Job
from .simulator import Simulator

MOST_SESSIONS = 2_000_000  # each is held in memory
BANKROLLS = Layout(
    "the output of `lab bankroll --csv`",
    columns=[
        STRATEGY,
        Column("risk", Kind.DECIMAL),
        Column("bankroll", Kind.MONEY),
        Column("bankroll_low", Kind.MONEY),
        Column("bankroll_high", Kind.MONEY),
    ],
)

_MOST = to_cents(MAX_AMOUNT)
_UNCOVERED = np.iinfo(np.int64).max
_RUIN = END_REASONS.index("ruin") + 1
_SHORT_SESSIONS = 20_000  # hands; a longer one may end only when its money does, so its bankroll is raised by steps
_GROWTH = 4
_MOST_COMPILED_HANDS = 1_000_000_000
_MOST_INTERPRETED_HANDS = 20_000_000


@dataclass(frozen=True)
class Needed:
    """`Needed` is the bankroll that one strategy needs, with its interval, in cents.

    A bound that these sessions cannot give is None.
    """

    strategy: str
    risk: Fraction
    bankroll: int
    bankroll_low: int | None
    bankroll_high: int | None


def needed_by(simulator: Simulator, job: Job, index: int, sessions: int, risk: Fraction, control: Control) -> Needed:
    """Return the bankroll that one strategy needs. Raise StrategyError if it has no answer."""
    contender = job.contenders[index]
    low_rank, rank, high_rank = _ranks(sessions, risk)
    min_bet = contender.terms.minimum[Bet.BANKER]
    alone = replace(job, contenders=[contender])
    brought = _MOST if alone.longest() <= _SHORT_SESSIONS else contender.terms.bankroll
    while True:
        needs, hands = _needs(simulator, alone, brought, sessions, control)
        # A session that was ruined might have needed a little less than was brought.
        ranks = [at for at in (low_rank, rank, high_rank) if 0 <= at < sessions]
        known = {at: max(int(needs[at]), min_bet) for at in ranks if needs[at] <= brought - min_bet}
        most_hands = _MOST_COMPILED_HANDS if contender.program else _MOST_INTERPRETED_HANDS
        is_last = brought == _MOST or hands * _GROWTH > most_hands
        if rank in known and (is_last or high_rank in known or high_rank >= sessions):
            return Needed(contender.label, risk, known[rank], known.get(low_rank), known.get(high_rank))
        if is_last:
            raise _no_answer(contender, brought, float(np.mean(needs == _UNCOVERED)))
        brought = min(brought * _GROWTH, _MOST)


def _ranks(sessions: int, risk: Fraction) -> tuple[int, int, int]:
    """Return the ranks, among the sorted needs, of the lower bound, the answer and the upper bound."""
    from scipy.stats import binom  # slow to load

    low, high = binom.ppf([LEVEL / 2, 1 - LEVEL / 2], sessions, float(1 - risk))
    rank = sessions - math.floor(risk * sessions) - 1
    return min(int(low) - 1, rank), rank, max(int(high), rank)


def _needs(simulator: Simulator, job: Job, brought: int, sessions: int, control: Control) -> tuple[np.ndarray, int]:
    """Return what each session needed, in rising order, and the hands played.

    A session ends once it cannot cover a stake.
    """
    (contender,) = job.contenders
    trial = replace(contender, terms=replace(contender.terms, bankroll=brought, when_short=STOP))
    whole = Batch(range(1, sessions + 1), range(1), kept=("needed", "end_reason"))
    needs = []
    hands = 0
    with closing(simulator.play(replace(job, contenders=[trial]), whole, control)) as batches:
        for played in batches:
            if played.totals.sums["read_bankroll"].any():
                problem = f"{contender.label} reads table.bankroll, so what it needs depends on what it brings."
                raise StrategyError(problem, "Sweep session.bankroll in `lab backtest`, and see p_broke.")
            ran_out = np.isin(played.kept["end_reason"], (_RUIN, SHORT_BANKROLL))
            needs.append(np.where(ran_out, _UNCOVERED, played.kept["needed"]).ravel())
            hands += int(played.totals.sums["hands"].sum())
            control.progress(contender.label, played.batch.sessions[-1], sessions)
    return np.sort(np.concatenate(needs)), hands


def _no_answer(contender: Contender, brought: int, uncovered: float) -> StrategyError:
    problem = (
        f"{contender.label} has no such bankroll up to {brought / 100:,.0f}: with that, {uncovered:.1%} run short."
    )
    return StrategyError(problem, "Shorten the session, set a stop_loss or a max_bet, or allow more risk.")
