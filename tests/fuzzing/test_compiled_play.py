"""Generated classes play the same compiled as interpreted, errors included, with garbage collected at every hand."""

import math
import random
import runpy
from dataclasses import replace

import pytest
from fuzzing.classes import source_of
from fuzzing.seeds import seeds
from helpers import write

from baccarat_lab import testing
from baccarat_lab.codegen.native import Effort
from baccarat_lab.compiler.refusal import Unsupported
from baccarat_lab.run.playing.audit import difference
from baccarat_lab.run.playing.compiling import translate_one
from baccarat_lab.run.playing.job import Job

OPTIMISED_EVERY = 10  # optimising is most of the cost, and most faults do not need it
TRIED, FEWEST_COMPILED = 8, 6  # about seven in eight compile; the rest do what is rightly refused

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def job_for(seed):
    rng = random.Random(seed)
    cls = runpy.run_path(str(write(f"fuzzed_{seed}.py", source_of(seed))))["Fuzzed"]
    entry = rng.choice([cls, cls, cls, {"strategy": cls, "side": "chop"}, {"strategy": "martingale", "side": cls}])
    table = {"decks": 1, "min_bet": 5, "max_bet": rng.choice([100, 1000])}
    session = {"bankroll": rng.choice([300, 10**6]), "shoes": 3, "when_over_max": "restart", "when_short": "restart"}
    return Job.of(testing._plan(entry, {"table": table, "session": session}))


@pytest.mark.parametrize("seed", seeds(quick=6))
def test_a_generated_class(seed):
    job = job_for(seed)
    try:
        program = translate_one(job, job.contenders[0])
    except Unsupported as refusal:
        pytest.skip(f"refused: {refusal.reason}")
    if seed % OPTIMISED_EVERY:
        program = replace(program, effort=Effort.QUICK if seed % OPTIMISED_EVERY == 1 else Effort.NONE)
    for cards in range(8):  # an error ends a run, so there are several
        assert difference(replace(job, seed=cards), program, job.contenders[0], 4, 1000, math.inf) == ""


@pytest.mark.slow
def test_most_generated_classes_compile():
    """A refused class is skipped above, so that test alone would pass if the compiler refused everything."""
    refusals = {}
    for seed in range(TRIED):
        job = job_for(seed)
        try:
            translate_one(job, job.contenders[0])
        except Unsupported as refusal:
            refusals[seed] = refusal.reason
    assert TRIED - len(refusals) >= FEWEST_COMPILED, refusals
