"""A rule that can never apply is refused, and so is a key that is given twice."""

import itertools
import random

import pytest
from helpers import plugin, write

from baccarat_lab import BadParameter, ConfigError, backtest
from baccarat_lab.strategies import Attack, Progression


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (
            "progression, steps: 1-2-3, after: {W: down, WW: first, L: up}",
            "after.WW: WW can never apply: W moves.*remove W,",
        ),
        ("progression, steps: 1-2-3, at: {2: {LW: first}}", "at.2.LW: LW can never apply: L moves"),
        ("progression, steps: 1-2-3, after: {L: up 2}, at: {2: {W: first}}", "no move ever leads to step 2"),
        ("progression, after: {W: up}, at: {1: {W: stay}}", "a rule under `at` comes first"),
        ("progression, after: {W: up, w: first}", "W is given twice"),
        ("progression, at: {1: {W: up}, 01: {W: up}}", "1 is given twice"),
        ("progression, after: {W:first, L: up}", "space after the colon: `W: first`"),
        ("pattern, rules: {BB: player, bb: banker}", "BB is given twice"),
        ("attack, rules: {BB: P, b b: B}", "given twice"),
        ("attack, rules: {'?B': P, BB: B, PB: B}", "never apply: wherever it matches, BB or PB comes first"),
        ("attack, every: 2, rules: {B: P, '?B': B}", "'B' can never apply"),
        ("flat, Strategy: martingale", "'strategy' is given twice"),
        ("flat, unit: 1, Unit: 2", "'unit' is given twice"),
        ("mine, table: [{1: a, 1.0: b}]", "is given twice"),
        ("1-2-4-8", "after each loss, write .*steps: 1-2-4-8, climb_on: loss.*after each win"),
    ],
)
def test_the_message_names_the_line_and_what_to_write(entry, message):
    plugin("mine", "table: object = None\ndef bet(self, table): ...")
    with pytest.raises(ConfigError, match=f"a.yaml, line 2: .*{message}"):
        backtest(write("a.yaml", f"strategies:\n  - {{strategy: {entry}}}"))


def is_refused(strategy):
    try:
        strategy.start()
    except BadParameter as fault:
        assert "never apply" in fault.problem
        return True
    return False


def test_a_progression_is_refused_exactly_when_some_rule_fires_on_no_run_of_results():
    chance, refusals = random.Random(1), []
    keys = ["".join(letters) for length in (1, 2, 3) for letters in itertools.product("WL", repeat=length)]
    for _ in range(150):
        after = {key: chance.choice(["up", "down", "first"]) for key in chance.sample(keys, 3)}
        fired = set()
        for results in itertools.product("WL", repeat=5):
            letters = ""
            for letter in results:
                letters += letter
                if matching := [key for key in after if letters.endswith(key)]:
                    fired.add(max(matching, key=len))
                    letters = ""
        refusals.append(is_refused(Progression(steps=[1, 2, 3], after=after)))
        assert refusals[-1] == (fired != set(after)), after
    assert 30 < sum(refusals) < 120


def test_an_attack_is_refused_exactly_when_some_trigger_comes_first_in_no_shoe():
    chance, refusals = random.Random(2), []
    keys = ["".join(letters) for length in (1, 2) for letters in itertools.product("BP?", repeat=length)]
    for _ in range(150):
        rules, every = dict.fromkeys(chance.sample(keys, 4), "B"), chance.choice([1, 2])
        ranked = sorted(rules, key=lambda key: (-len(key), key.count("?")))
        fired = set()
        for length in range(every, 5, every):
            for shoe in itertools.product("BP", repeat=length):
                fitting = [key for key in ranked if len(key) <= length]
                fired |= set(
                    [k for k in fitting if all(a in ("?", b) for a, b in zip(k[::-1], shoe[::-1], strict=False))][:1]
                )
        refusals.append(is_refused(Attack(rules=rules, every=every)))
        assert refusals[-1] == (fired != set(rules)), rules
    assert 15 < sum(refusals) < 120
