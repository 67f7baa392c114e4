import math
import re
from typing import Annotated, Literal

from baccarat_lab import Amount, BadParameter, Bet, Hand, Range, Strategy, Table, hookimpl

SIDES = {"B": Bet.BANKER, "P": Bet.PLAYER, "T": Bet.TIE}
WORDS = {"BANKER": "B", "PLAYER": "P", "TIE": "T", "ANY": ""}
MOST_CASES = 10_000  # that are tried in showing that a trigger can never apply


class Attack(Strategy):
    """When the latest decisions match a trigger of the `rules`, bet one unit on each side of its series in turn.

    A trigger is B, P and ? (either), oldest first, or `any`; the longest that matches applies. The series is dropped
    at its first win, its first loss or only at its end, as `until` says, and by a new shoe. A trigger is looked for
    only when the number of decisions is a multiple of `every`.

    Its kind is side selection, with flat stakes.
    """

    name = "attack"

    unit: Amount = 10
    rules: Annotated[dict[str, str], Range(min=1)] = {"any": "PBPPBB"}
    until: Literal["win", "loss", "end"] = "win"
    every: Annotated[int, Range(min=1)] = 1

    _longest_first: tuple[tuple[str, str], ...] = ()
    _to_play: str = ""  # what is left of the series

    def start(self) -> None:
        self._longest_first = tuple(sorted(self._read().items(), key=lambda rule: (-len(rule[0]), rule[0].count("?"))))
        triggers = [trigger for trigger, _ in self._longest_first]
        for key in self.rules:
            self._check_can_apply(key, triggers[: triggers.index(letters_of(key))])

    def new_shoe(self) -> None:
        self._to_play = ""

    def bet(self, table: Table) -> None:
        if not self._to_play and (self.every == 1 or len(table.decisions) % self.every == 0):
            self._to_play = next((series for trigger, series in self._longest_first if matches(trigger, table)), "")
        if self._to_play:
            table.place(SIDES[self._to_play[0]], self.unit)

    def observe(self, hand: Hand) -> None:
        if hand.won or hand.lost:
            is_dropped = self.until == ("win" if hand.won else "loss")
            self._to_play = "" if is_dropped else self._to_play[1:]

    def show_state(self, state: dict[str, object]) -> None:
        del state["_longest_first"]

    def _check_can_apply(self, key: str, ahead: list[str]) -> None:
        """Refuse a trigger if those `ahead` of it match wherever it does, even as early in a shoe as it can."""
        trigger = letters_of(key)
        decisions = math.ceil(len(trigger) / self.every) * self.every
        rivals = [rival for rival in ahead if len(rival) <= decisions and overlaps(rival, trigger)]
        if rivals and is_covered(trigger, rivals):
            problem = f"{key!r} can never apply: wherever it matches, {' or '.join(rivals[:8])} comes first."
            raise BadParameter("rules", key, problem=problem, fix="Remove it, or one of those.")

    def _read(self) -> dict[str, str]:
        rules = {}
        for key, typed in self.rules.items():
            trigger, series = letters_of(key), letters_of(typed)
            if not key.strip() or not re.fullmatch(r"[BP?]*", trigger):
                fix = "Use B, P and ? for the latest decisions, oldest first, as in BBP; or `any`. Ties do not count."
                raise BadParameter("rules", key, problem=f"{key!r} is not a trigger.", fix=fix)
            if not re.fullmatch("[BPT]+", series):
                fix = "Use the letters B, P and T for the bets to make in turn, as in PPB."
                raise BadParameter("rules", key, problem=f"{typed!r} is not a series of sides.", fix=fix)
            if trigger in rules:
                raise BadParameter("rules", key, problem=f"the trigger {key!r} is given twice.", fix="Keep one.")
            rules[trigger] = series
        return rules


def matches(trigger: str, table: Table) -> bool:
    if trigger and len(table.decisions) < len(trigger):
        return False
    latest_first = enumerate(reversed(trigger), 1)
    return all(letter == "?" or table.decisions[-back] is SIDES[letter] for back, letter in latest_first)


def overlaps(first: str, second: str) -> bool:
    """Return whether some decisions match both triggers."""
    return all(one == other or "?" in (one, other) for one, other in zip(first[::-1], second[::-1], strict=False))


def is_covered(trigger: str, rivals: list[str]) -> bool:
    """Return whether all decisions that match a trigger match one of its rivals too."""
    width = max(map(len, [trigger, *rivals]))
    waiting = [(trigger.rjust(width, "?"), [rival.rjust(width, "?") for rival in rivals])]
    for _ in range(MOST_CASES):
        if not waiting:
            return True
        case, left = waiting.pop()
        left = [rival for rival in left if overlaps(rival, case)]
        if not left:
            return False
        open_places = ([at for at in range(width) if case[at] == "?" and rival[at] != "?"] for rival in left)
        if undecided := min(open_places, key=len):  # or else that rival matches the whole case
            at = undecided[0]
            waiting += [(case[:at] + side + case[at + 1 :], left) for side in "BP"]
    return False


def letters_of(typed: str) -> str:
    return "".join(WORDS.get(word, word) for word in re.split(r"[\s,-]+", typed.upper()))


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Attack]
