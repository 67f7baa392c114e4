import re
from collections import defaultdict
from typing import Annotated, Literal, NamedTuple

from baccarat_lab import Amount, BadParameter, Bet, Counted, Hand, Range, Strategy, Table, hookimpl

MOVE = re.compile(r"(?P<word>up|down|step(?= *\d)|first$|stay$) *(?P<number>\d{1,9})?")
MOVES = "Write up, down, up 2, down 2, first, stay or step 3."
USUAL_MOVES = {"W": "first", "L": "up"}
MOST_STATES = 200_000
BREAK = -1  # in place of a state: a move past the last step


class Move(NamedTuple):
    word: str
    number: int


class Position(NamedTuple):
    """A step, with those of the letters since the last move that can still matter."""

    step: int
    letters: str = ""


class Progression(Strategy):
    """Bet the `steps`, in units, moving among them by rules on its wins (W) and losses (L) since the last move.

    `after` leads from letters, oldest first, to a move, and the longest key that ends them applies. A move is up,
    down, up 2, down 2, first, stay or step 3. `at` has more such rules for single steps. `ride` multiplies the stake
    while the latest letter is W. A move past the last step does `past_last`, and is counted as a break.
    It starts afresh when it is `reset_at_profit` units ahead of the last time that it did so (0 is never).

    Its kind is any progression, positive or negative.
    """

    name = "progression"

    unit: Amount = 10
    side: Bet = Bet.BANKER
    steps: Annotated[list[Amount], Range(min=1)] = [1]
    after: dict[str, str] = USUAL_MOVES
    at: dict[int, dict[str, str]] = {}
    ride: Amount = 1
    past_last: Literal["first", "stay", "leave", "next_shoe"] = "first"
    reset_at_profit: Annotated[float, Range(min=0)] = 0

    # `start` numbers every position that can arise, from the first step. A state is such a number.
    _steps: tuple[int, ...] = ()
    _letters: tuple[str, ...] = ()
    _units: tuple[float, ...] = ()
    _moves: tuple[int, ...] = ()  # for each state: where a loss leads, then neither, then a win
    _after_a_break: int = 0
    _leaves_on_a_break: bool = False
    _goal_cents: int = 0

    _state: int = 0
    _cents: int = 0  # won since the last reset
    _has_broken: bool = False
    _breaks: Counted = 0

    def start(self) -> None:
        rules = self._rules_by_step()
        last = len(self.steps)
        states = list(dict.fromkeys([Position(1), Position(last)]))
        numbers = {state: number for number, state in enumerate(states)}
        moves = []
        for step, letters in states:
            after_loss, after_win = (follow(rules[step], step, letters + letter) for letter in "LW")
            for state in (after_loss, Position(step, letters), after_win):
                if state.step <= last and state not in numbers:
                    numbers[state] = len(states)
                    states.append(state)
                moves.append(numbers.get(state, BREAK))
            if len(states) > MOST_STATES:
                problem = f"these steps and rules make over {MOST_STATES:,} positions."
                raise BadParameter("after", problem=problem, fix="Use fewer or shorter ones.")
        self._check_all_can_apply(rules, states, moves)
        self._moves = tuple(moves)
        self._steps, self._letters = zip(*states, strict=True)
        self._units = tuple(self.steps[step - 1] * (self.ride if seen.endswith("W") else 1.0) for step, seen in states)
        self._after_a_break = numbers[Position(last)] if self.past_last == "stay" else 0
        self._leaves_on_a_break = self.past_last in ("leave", "next_shoe")
        self._goal_cents = max(round(self.reset_at_profit * self.unit * 100), 1) if self.reset_at_profit else 0

    def new_shoe(self) -> None:
        if self.past_last == "next_shoe":
            self._has_broken = False

    def bet(self, table: Table) -> None:
        if self._has_broken:
            self._walk_away(table)
        else:
            table.place(self.side, self.unit * self._units[self._state])

    def when_no_side(self, table: Table) -> None:
        if self._has_broken:
            self._walk_away(table)

    def _walk_away(self, table: Table) -> None:
        if self.past_last == "leave":
            table.leave()
        else:
            table.next_shoe()

    def observe(self, hand: Hand) -> None:
        self._state = self._moves[3 * self._state + 1 + hand.won - hand.lost]
        if self._state == BREAK:
            self._state = self._after_a_break
            self._has_broken = self._leaves_on_a_break
            self._breaks += 1
        if self._goal_cents:
            self._cents += round(hand.profit * 100)
            if self._cents >= self._goal_cents:
                self._state = 0
                self._cents = 0

    def show_state(self, state: dict[str, object]) -> None:
        """Show what a player would keep on a scorecard, in place of the numbered positions."""
        for name in Progression.__annotations__:
            state.pop(name, None)
        state["_step"] = self._steps[self._state]
        if (
            any(len(letters_of(key)) > 1 for rules in (self.after, *self.at.values()) for key in rules)
            or self.ride != 1
        ):
            state["_since_move"] = self._letters[self._state]
        if self._goal_cents:
            state["_units_ahead"] = self._cents / (100 * self.unit)
        state["_breaks"] = self._breaks

    def _check_all_can_apply(self, rules: dict[int, dict[str, Move]], states: list[Position], moves: list[int]) -> None:
        """Refuse a rule that no run of wins and losses leads to."""
        after_a_break = states.index(Position(len(self.steps))) if self.past_last == "stay" else 0
        reached, seen = [0], {0}
        for state in reached:
            new = {after_a_break if to == BREAK else to for to in moves[3 * state : 3 * state + 3]} - seen
            reached += new
            seen |= new
        applied: dict[int, set[str]] = defaultdict(set)
        for step, letters in (states[state] for state in reached):
            applied[step] |= {key_for(rules[step], letters + letter) for letter in "WL"}
        for step, own in self.at.items():
            if own and step not in applied:
                fix = f"Remove it, or add a move that leads there, such as `up` or `step {step}`."
                raise BadParameter("at", str(step), problem=f"no move ever leads to step {step}.", fix=fix)
            for key in own:
                if letters_of(key) not in applied[step]:
                    raise dead_rule(("at", str(step), key), rules[step])
        replaced = {step: set(map(letters_of, own)) for step, own in self.at.items()}
        usual = {letters for step in applied for letters in applied[step] - replaced.get(step, set())}
        for key in self.after if rules_typed(self.after) != rules_typed(USUAL_MOVES) else ():
            if letters_of(key) not in usual:
                raise dead_rule(("after", key), rules[1])

    def _rules_by_step(self) -> dict[int, dict[str, Move]]:
        usual = self._read(self.after, "after")
        rules = dict.fromkeys(range(1, len(self.steps) + 1), usual)
        for step, own in self.at.items():
            self._check_step(step, "at", str(step))
            rules[step] = usual | self._read(own, "at", str(step))
        return rules

    def _read(self, typed: dict[str, str], *keys: str) -> dict[str, Move]:
        rules = {}
        for key, move in typed.items():
            letters = letters_of(key)
            if not re.fullmatch("[WL]{1,64}", letters):
                problem = f"{key!r} is not a run of up to 64 wins and losses."
                raise BadParameter(*keys, key, problem=problem, fix="Use the letters W and L, oldest first, as in WWL.")
            if letters in rules:
                raise BadParameter(*keys, key, problem=f"{letters} is given twice.", fix="Keep one.")
            found = MOVE.fullmatch(move.strip().lower())
            if not found:
                raise BadParameter(*keys, key, problem=f"{move!r} is not a move.", fix=MOVES)
            rules[letters] = Move(found["word"], int(found["number"] or 1))
            if found["word"] == "step":
                self._check_step(rules[letters].number, *keys, key)
        return rules

    def _check_step(self, step: int, *keys: str) -> None:
        if not 1 <= step <= len(self.steps):
            fix = f"Name one from 1 to {len(self.steps)}, or add to `steps`."
            raise BadParameter(*keys, problem=f"there is no step {step}.", fix=fix)


def letters_of(key: str) -> str:
    return key.upper().replace(" ", "")


def rules_typed(rules: dict[str, str]) -> set[tuple[str, str]]:
    return {(letters_of(key), move.strip().lower()) for key, move in rules.items()}


def key_for(rules: dict[str, Move], letters: str) -> str:
    """Return the longest key that ends the letters, or an empty string."""
    return next((letters[first:] for first in range(len(letters)) if letters[first:] in rules), "")


def dead_rule(keys: tuple[str, ...], rules: dict[str, Move]) -> BadParameter:
    """Return the error for a rule that can never apply, with the rule that is in its way."""
    letters = letters_of(keys[-1])
    rivals = (key_for(rules, letters[:end]) for end in range(1, len(letters)))
    if rival := next(filter(None, rivals), ""):
        problem = f"{letters} can never apply: {rival} moves before it is complete, and every move clears the letters."
        fix = f"Remove {letters}; or remove {rival}, so that the stake stays until {letters} or another rule is met."
        return BadParameter(*keys, problem=problem, fix=fix)
    problem = f"{letters} can never apply: on every step that is reached, a rule under `at` comes first."
    return BadParameter(*keys, problem=problem, fix="Remove it.")


def follow(rules: dict[str, Move], step: int, letters: str) -> Position:
    """Return where the latest of the `letters` leads."""
    if key := key_for(rules, letters):
        word, number = rules[key]
        moved = {"up": step + number, "down": max(step - number, 1), "step": number, "first": 1, "stay": step}
        return Position(moved[word])
    endings = (letters[first:] for first in range(len(letters)))  # longest first
    begun = (ending for ending in endings if any(key.startswith(ending) for key in rules))
    return Position(step, next(begun, letters[-1]))


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Progression]
