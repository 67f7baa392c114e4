"""The statistics that machine code works out from the buffer, beside a plain count hand by hand."""

import random
from collections import Counter
from itertools import accumulate, groupby

import pytest

from baccarat_lab.engine import histogram_kernel as kinds
from baccarat_lab.engine.drain import Drain
from baccarat_lab.engine.hand_buffer import BUFFER_HANDS, HandBuffer, NativeBuffer
from baccarat_lab.engine.histograms import Histograms
from baccarat_lab.engine.tally import Tally
from baccarat_lab.engine.tally_kernel import tally_kernel
from baccarat_lab.game.lines import LOST, MOST_LINES, PUSHED
from baccarat_lab.run.playing.memory_limit import Outgrown

WON = MOST_LINES - 1


def session(seed):
    """Each hand's stake, line and profit. Some sessions hardly win, some hardly bet, and some stake vast sums."""
    chance = random.Random(seed)
    weights = [chance.choice([0.002, 0.1, 1]) for _ in range(4)]
    most = chance.choice([3, 10**6, 2**48])
    for line, has_stake in chance.choices([(WON, 1), (LOST, 1), (PUSHED, 1), (PUSHED, 0)], weights, k=seed * 37 % 6000):
        stake = has_stake * chance.randint(1, most)
        yield stake, line, {WON: stake, LOST: -stake, PUSHED: 0}[line]


def pads(hands, bankrolls, seed):
    chance, buffer, done = random.Random(seed), HandBuffer(), 0
    while done < len(hands):
        buffer.count = min(
            chance.choice([0, 1, 3, 4, 5, 15, 16, 17, 80, BUFFER_HANDS - 1, BUFFER_HANDS]), len(hands) - done
        )
        for at, (stake, line, _) in enumerate(hands[done : done + buffer.count]):
            buffer.stakes[at], buffer.lines[at] = stake, line
        for at in range(buffer.count + 1):
            buffer.bankrolls[at] = bankrolls[done + at]
        yield buffer, done
        done += buffer.count


@pytest.mark.parametrize("seed", range(1, 200, 4))
def test_tally_and_counts(seed):
    hands = list(session(seed))
    stakes, lines, profits = zip(*hands, strict=True)
    bankrolls = list(accumulate(profits, initial=2**61))
    found = Counter()

    def take(rows):
        for kind, value, count in rows.tolist():
            found[kind, value] += count

    tally, counts, native = Tally(), Histograms(take, []), NativeBuffer(tally_kernel())
    tally.open(bankrolls[0])
    for buffer, done in pads(hands, bankrolls, seed):
        native.copy(buffer)
        counts.add_hands(native, buffer.count, done)
        tally.add_hands(buffer, native)
    counts.close(tally.longest_losing_streak, tally.max_stake)
    counts.finish()

    runs = [(line, len(list(run))) for line, run in groupby(line for line in lines if line != PUSHED)]
    winning, losing = (max((n for line, n in runs if line == kind), default=0) for kind in (WON, LOST))
    assert (tally.hands, tally.wins, tally.losses) == (len(hands), lines.count(WON), lines.count(LOST))
    assert (tally.longest_losing_streak, tally.max_stake) == (losing, max(stakes))
    assert tally.least_left == min(before - stake for before, stake in zip(bankrolls, stakes, strict=False))
    assert tally.max_drawdown == max(
        peak - cash for peak, cash in zip(accumulate(bankrolls, max), bankrolls, strict=True)
    )
    reached = [step if line == WON else -step for line, n in runs for step in range(1, n + 1)]
    assert found == Counter(
        [(kinds.STAKE, stake) for stake in stakes]
        + [(kinds.STREAK_REACHED, streak) for streak in reached + [0] * lines.count(PUSHED)]
        + [(kinds.LONGEST_WINNING_STREAK, winning), (kinds.LONGEST_LOSING_STREAK, losing)]
        + [(kinds.LARGEST_STAKE, max(stakes))]
    )


def test_a_fault_while_draining_ends_play():
    def empty():
        raise Outgrown

    with pytest.raises(Outgrown):
        Drain(empty, []).run()
