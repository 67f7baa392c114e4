"""Name each setting as the page does, and put messages that were written for the terminal into those words."""

from __future__ import annotations

import re

from ..engine.rules import RULES
from ..recorded.layouts.choice import LAYOUTS
from ..recorded.options import ORDERS

UNTIL_THE_GOAL = "Until the goal or broke"
OF_A_RECORD = {
    "layout": "Layout",
    "order": "Order",
    "column": "The winner's column",
    "shoe_column": "The shoe's column",
    "table": "Sheet or table",
    "encoding": "Encoding of its text",
    "holdout": "Keep the last shoes apart, as in 30%",
    "codes": "Codes",
}
LABELS = {
    **{name: setting.title for rule in RULES for name, setting in rule.settings.items()},
    **{rule.group: rule.group_title for rule in RULES if rule.group},
    "bankroll": "Bankroll",
    "shoes": "Shoes to play",
    "hands": "Hands at most",
    "when_over_max": "A stake over the maximum",
    "when_short": "A stake you cannot cover",
    "min_bet": "Smallest bet",
    "max_bet": "Largest bet",
    "tie_pays": "Tie pays, to 1",
    "shuffle": "Shuffle",
    "variant": "Variant",
    "cut_card": "Cards behind the cut card",
    "commission_step": "Commission rounded up to",
    "side_bets": "Side bets",
    "loss_rebate": "Share of a loss paid back",
    "rebate_from": "…on a loss of at least",
    "rolling_rebate": "Share of lost stakes paid back",
    "match_play": "Match play",
    "wagering": "Wagering needed",
    "contribution": "Stakes count at",
    "sticky": "Sticky: the bonus itself cannot be taken out",
    "pushes_count": "Stakes that push count too",
    "career": "A career of many visits",
    "sessions": "Sessions to simulate",
    "seed": "Seed of the shuffles",
    "label": "Name",
    "unit": "Unit",
}
_POLICIES = {"restart": "Start the system again", "stop": "Stop playing"}
# For each setting, the words for its choices, and under "" what leaving it empty means.
CHOICES = {
    "shoes": {"": "1"},
    "shuffle": {"cut_card": "At the cut card", "every_hand": "After every hand"},
    "variant": {"commission": "With commission", "ez": "EZ Baccarat", "super_6": "Super 6"},
    "when_over_max": {"cap": "Bet the maximum", **_POLICIES},
    "when_short": {"all_in": "Bet what is left", **_POLICIES},
    "layout": {"": "Work it out"} | {name: said for name, (_, said) in LAYOUTS.items()},
    "order": {"": "Work it out"} | dict(ORDERS),
}

_REWRITES = (
    (r"The config(, line \d+)?: ", ""),
    (r" ?\((?:[^()]*(?:site-packages|[/\\]bundled[/\\])[^()]*|see --[\w-]+)\)", ""),
    (r"\S*(?:site-packages|[/\\]bundled[/\\])\S*, line \d+: ", ""),
    (
        r"To play until the stop, set session.hands",
        f"To play until the stop, choose “{UNTIL_THE_GOAL}” under “How long”",
    ),
    (r"Use `lab backtest` for it, or add --set \S+ to", "Set “Shuffle” to “After every hand” to"),
    (r"Use `lab backtest` for it\.", "The simulated answer still holds."),
    (r"Use `lab backtest`, or add --set recorded=null", "Play simulated shoes instead"),
    (r", (?:or|and) use `lab backtest`(?: for it)?", ""),
    (r"Sweep session.bankroll in `lab backtest`, and see \w+", "Try a few bankrolls under “Does my system win?”"),
    (r"it (?:reads table.unseen|calls table.expected\(\)),", "it counts cards,"),
    (r"it calls table.random\(\)", "it bets at random"),
    (r"`lab exact`", "“Work it out exactly”"),
    (r"Choose one value with --set", "Give each of their settings a single value"),
    (r"add --set recorded.holdout=30%", "keep the last shoes apart, under “My shoes”"),
    (r"`lab trace --state`", "“By hand”"),
    (r"Write `unit: (\S+)`", r"Set “Unit” to \1"),
    (r"Use variant: commission", "Set “Variant” to “With commission”"),
    (r"(?:summary|exact)\.csv has", "the CSVs have"),
    (r"(?:, or )?--bets to player", ""),
    (r"see with `lab shoes`", "see under “My shoes”"),
    (r"`lab shoes` lists them all; the first", "The first"),
    (r"`lab shoes` has", "There are"),
    (r" \(`\w+`(?: under `recorded`)? in a config\)", ""),
    (r"as in --codes 0=\S+\w", "under “Codes”"),
    (r"--codes LABEL=banker", "“Codes”"),
    (r"--table (.+)\.$", rf"\1 as the “{OF_A_RECORD['table']}”."),
    *((rf"--{key.replace('_', '-')}\b", f"“{label}”") for key, label in OF_A_RECORD.items()),
    (r"YAML cannot read this rule", "this rule cannot be read"),
    (r"is not valid YAML", "cannot be read"),
    (r"\bevery_hand\b", "“After every hand”"),
    (r"\ball_in\b", "“Bet what is left”"),
    # Any other sentence that advises a command or an option is of no use on the page.
    (r" ?(?:^|(?<=\. ))(?:[^.]|\.(?! |$))*(?:`lab |(?<!\S)--[a-z])(?:[^.]|\.(?! |$))*\.(?: |$)", ""),
)
# A key, with any section before it. One in quotes is the user's text, and one before = is part of a system's name.
_KEY = re.compile(r"(?<!['\w])(`|(?:table|session|career)\.)?(\w+)\b(?![='])(?(1)`?)")


def in_the_pages_words(message: str) -> str:
    for pattern, words in _REWRITES:
        message = re.sub(pattern, words, message)
    return _KEY.sub(_named, message).strip()


def _named(key: re.Match[str]) -> str:
    is_key = key[2] in LABELS and (key[1] or "_" in key[2])
    return f"“{LABELS[key[2]]}”" if is_key else key[0]


def sentence(message: str) -> str:
    """Capitalise a message, unless it opens with a file's or a strategy's own name."""
    first, _, _ = message.partition(" ")
    return message[:1].upper() + message[1:] if first.isalpha() else message


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()
