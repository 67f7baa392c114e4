"""What an answer may claim. Every kind of run, and every comparison, is decided here and worded elsewhere."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from .intervals import Estimate, Interval

FEWEST_VALUED = 100  # sessions


class Claim(Enum):
    NEVER_BET = auto()
    REAL_EDGE = auto()
    LUCK = auto()  # it came out ahead, and loses in the long run
    LOSES = auto()
    CANNOT_TELL = auto()


class Holdout(Enum):
    """What the shoes that were kept apart show of a result on the others."""

    NEVER_BET = auto()
    HELD_UP = auto()
    UNPROVEN = auto()  # ahead on both, but not clearly on the holdout
    DID_NOT_HOLD = auto()
    AHEAD_ONLY_THERE = auto()
    AHEAD_ON_NEITHER = auto()


class Verdict(StrEnum):
    """One strategy against another. The `verdict` column holds only the first three."""

    BETTER = "better"
    WORSE = "worse"
    CANNOT_TELL = "cannot tell"
    LOSES_LESS = "loses less"
    LOSES_MORE = "loses more"
    NEVER_BET = "never bet"


@dataclass(frozen=True)
class Evidence:
    """All that a claim about one strategy rests on. Amounts are for one session."""

    label: str
    wagered: float
    profit: Estimate
    warned: bool
    worth: float | None  # of its bets, at full-shoe odds; None where those need not hold
    worth_is_firm: bool  # whether `worth` alone can show that it loses
    tried: int  # how many strategies had the same chance to look good
    failed_retest: bool  # on new seeded shoes, or on the holdout
    expected: Estimate | None = None  # of its stakes, at each hand's exact value; where there is no `worth`

    @property
    def firm_expected(self) -> Estimate | None:
        """A few shoes can be rich or poor by luck, in ways that their own spread does not show."""
        return self.expected if self.expected and self.expected.freedom + 1 >= FEWEST_VALUED else None

    @property
    def mean(self) -> float:
        """The best estimate."""
        return float((self.firm_expected or self.profit).value)


def claim_of(evidence: Evidence) -> Claim:
    if not evidence.wagered:
        return Claim.NEVER_BET
    if expected := evidence.firm_expected:
        if expected.interval(evidence.tried).is_above_zero:
            return Claim.REAL_EDGE
        if expected.interval().is_below_zero and (evidence.worth_is_firm or not evidence.warned):
            return Claim.LUCK if evidence.profit.value > 0 else Claim.LOSES
        return Claim.CANNOT_TELL
    worth = evidence.worth or 0
    if worth < 0 and evidence.worth_is_firm:
        return Claim.LUCK if evidence.profit.value > 0 else Claim.LOSES
    if evidence.warned:
        return Claim.CANNOT_TELL
    is_clearly_ahead = evidence.profit.interval(evidence.tried).is_above_zero
    if is_clearly_ahead and worth >= 0 and not evidence.failed_retest:
        return Claim.REAL_EDGE
    if evidence.profit.interval().is_below_zero and worth <= 0:
        return Claim.LOSES
    return Claim.CANNOT_TELL


def loses_in_the_long_run(evidence: Evidence) -> bool:
    return claim_of(evidence) in (Claim.LOSES, Claim.LUCK)


def holdout_shows(mean: float, holdout: Interval, warned: bool, bets: int) -> Holdout:
    """`mean` is that of the other shoes. The rest is of the holdout."""
    if not bets:
        return Holdout.NEVER_BET
    if (holdout.value or 0) <= 0:
        return Holdout.DID_NOT_HOLD if mean > 0 else Holdout.AHEAD_ON_NEITHER
    if mean <= 0:
        return Holdout.AHEAD_ONLY_THERE
    return Holdout.HELD_UP if holdout.is_above_zero and not warned else Holdout.UNPROVEN


def verdict_of(difference: Interval, warned: bool) -> Verdict:
    """For the `verdict` column, from the interval that allows for the number of comparisons."""
    if warned:
        return Verdict.CANNOT_TELL
    if difference.is_above_zero:
        return Verdict.BETTER
    return Verdict.WORSE if difference.is_below_zero else Verdict.CANNOT_TELL
