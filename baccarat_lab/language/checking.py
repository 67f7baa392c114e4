"""Check an entry's rules whole, and return them as a tree."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product

from ..config.keys import Given
from ..config.source import BadValue, Invalid
from ..errors import KeyPath, quote, suggest
from .expressions import Expressions, parsed
from .outline import RuleSplitter, WrittenRule
from .start import start_values
from .tree import Action, Call, Expression, Rule, System, Variable
from .vocabulary import ACTIONS, BEFORE_HAND, CONSTANTS, KEYS, NEW_SHOE, SECTIONS, TALLIES, WORDS, ValueKind

_CHANGE = re.compile(r"([^=!<>]+?)\s*([-+*/%]?)=(?!=)(.*)")
_BET = re.compile(r"bet\b(.*?)\bon\b(.*)")

_MISPLACED = {
    r"stake": "Put it under `start`, as in `start: {stake: 5}`.",
    r"(after|on|if)_?(win|won|loss|lose|lost)s?": "Write `after_bet`, with rules such as `- if won: reset`.",
}


def check_keys(keys: Iterable[object], at: KeyPath) -> None:
    """Refuse the keys that people put beside `strategy: rules`, where the nearest real key would mislead them."""
    for key, (pattern, fix) in product(map(str, keys), _MISPLACED.items()):
        if re.fullmatch(pattern, key):
            raise Invalid((*at, key), f"rules have no heading {quote(key)}.", fix)


def system_of(given: Mapping[str, Given], at: KeyPath, has_picker: bool) -> System:
    """Return the system that an entry's `KEYS` describe, or raise Invalid. `has_picker` says what its `side` is."""
    keys = {name: given.get(name, Given(name, None)) for name in KEYS}
    start = start_values(keys["start"].value, (*at, keys["start"].key))
    outline = RuleSplitter()
    written = {name: outline.section(keys[name].value, (*at, keys[name].key)) for name in SECTIONS}
    kinds = {name: value.kind for name, value in start.items()} | {"side": ValueKind.SIDE}
    earlier = None
    while kinds != earlier:  # a value that starts as none may learn its kind from a later rule
        earlier = dict(kinds)
        sections = {name: _Section(name, kinds, has_picker).rules(rules) for name, rules in written.items()}
    system = System({name: replace(value, kind=kinds[name]) for name, value in start.items()}, sections)
    if "unit" in start and Variable(kinds["unit"], "unit") not in system.expressions():
        raise Invalid((*at, keys["start"].key, "unit"), "no rule reads this.", "Set `unit` beside `strategy: rules`.")
    return system


class _Section:
    def __init__(self, name: str, kinds: dict[str, ValueKind], has_picker: bool) -> None:
        self._name = name
        self._expressions = Expressions(kinds)
        self._has_picker = has_picker

    def rules(self, written: tuple[WrittenRule, ...]) -> tuple[Rule, ...]:
        return tuple(map(self._rule, written))

    def _rule(self, written: WrittenRule) -> Rule:
        try:
            condition = self._expressions.read(written.condition, ValueKind.FLAG) if written.condition else None
            actions = tuple(self._action(text.strip()) for text in written.actions.split(";") if text.strip())
            if not actions and not written.inner:
                raise BadValue("this rule has no action.", "Write one, as in `reset`, or remove the rule.")
        except BadValue as fault:
            raise Invalid(written.at, fault.problem, fault.fix) from None
        return Rule(written.number, written.text, written.keyword, condition, actions, self.rules(written.inner))

    def _action(self, text: str) -> Action:
        word = re.split(r"\W", text)[0]
        change = _CHANGE.fullmatch(text)
        if change and (word not in ACTIONS or change[1] == word):
            return self._change(*change.groups())
        if word == "bet":
            return self._bet(text)
        if text in ("next_shoe", "leave"):
            if self._name == NEW_SHOE:
                raise BadValue(f"`{text}` cannot be in `new_shoe`.", "Move it to `before_hand`.")
            return Action(text)
        if text == "reset":
            return Action(text)
        if word in ("reset", "append", "remove"):
            return self._with_brackets(word, text)
        raise self._no_action(word, text)

    def _bet(self, text: str) -> Action:
        if self._name != BEFORE_HAND:
            fix = "Move it there. Here, change `stake` or `side` for the next bet."
            raise BadValue(f"`bet` belongs in `before_hand`, not in `{self._name}`.", fix)
        found = _BET.fullmatch(text)
        if found is None or not found[1].strip() or not found[2].strip():
            raise BadValue(f"{quote(text)} needs an amount and a side.", "Write it as in `bet 2 on banker`.")
        if re.search(r"\bon\b", found[2]):
            raise BadValue("a `bet` has one side.", "Put `;` between two, as in `bet 5 on banker; bet 1 on tie`.")
        read = self._expressions.read
        return Action("bet", (read(found[1], ValueKind.NUMBER), read(found[2], ValueKind.SIDE)))

    def _change(self, target_text: str, operator: str, text: str) -> Action:
        node = parsed(target_text)
        variable = self._changeable(node.value if isinstance(node, ast.Subscript) else node)
        target = self._expressions.checked(node)
        if not operator and (sign := re.match(r"\+|-\s", text)):
            meant = f"Write `{sign[0][0]}=` to change it by that much, or `= {text.replace(' ', '').lstrip('+')}`."
            raise BadValue(f"`={sign[0][0]}` could be read in two ways.", meant)
        if not operator:
            value = self._expressions.read(text, target.kind)
            self._expressions.agree(target, value.kind)
            return Action("=", (target, value))
        if operator == "%":
            raise BadValue("there is no `%=`.", f"Write `{variable.name} = {variable.name} % 2`.")
        if target.kind is not ValueKind.NUMBER:
            fix = f"Write `append({variable.name}, 1)`." if target.kind is ValueKind.LIST else "Use `=`."
            raise BadValue(f"`{operator}=` is for numbers, and `{variable.name}` is {target.kind.value}.", fix)
        return Action(
            "=", (target, Call(ValueKind.NUMBER, operator, (target, self._expressions.read(text, ValueKind.NUMBER))))
        )

    def _changeable(self, node: ast.expr) -> Variable:
        name = node.id if isinstance(node, ast.Name) else ""
        if name in TALLIES:
            raise BadValue(f"`{name}` is kept for you, and can only be reset.", f"Write `reset({name})`.")
        if not name or name in (*WORDS, *CONSTANTS, *ACTIONS):
            fix = "Change `stake`, `side` or a value of your own. To compare, write `==` in a condition."
            raise BadValue(f"{quote(ast.unparse(node))} cannot be changed.", fix)
        if name not in self._expressions.kinds:
            raise self._expressions.unknown(name)
        if name == "side" and self._has_picker:
            fix = "Give the entry a plain side, or keep your own under another name."
            raise BadValue("`side` is chosen by another strategy here, so rules cannot change it.", fix)
        return Variable(self._expressions.kinds[name], name)

    def _with_brackets(self, word: str, text: str) -> Action:
        example = {"reset": "reset(stake, step)", "append": "append(line, stake)", "remove": "remove(line, 1)"}[word]
        node = parsed(text) if text.removeprefix(word).lstrip().startswith("(") else None
        is_whole = isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args
        if not isinstance(node, ast.Call) or not is_whole or (word != "reset" and len(node.args) != 2):
            raise BadValue(
                f"{quote(text)} is not a whole action.", f"Write it as in `{example}`, with `;` between two."
            )
        if word == "reset":
            return Action(word, tuple(map(self._resettable, node.args)))
        numbers, other = node.args
        self._changeable(numbers)
        checked = self._expressions.checked
        second = checked(other, ValueKind.NUMBER) if word == "append" else self._expressions.place(other)
        return Action(word, (checked(numbers, ValueKind.LIST), second))

    def _resettable(self, node: ast.expr) -> Expression:
        return (
            Call(ValueKind.NUMBER, node.id)
            if isinstance(node, ast.Name) and node.id in TALLIES
            else self._changeable(node)
        )

    def _no_action(self, word: str, text: str) -> BadValue:
        if "==" in text:
            return BadValue(f"{quote(text)} compares, and does nothing.", "To change a value, write `=`.")
        if text.endswith(("++", "--")):
            return BadValue(f"{quote(text)} is not an action.", f"Write `{word} {text[-1]}= 1`.")
        if word in ACTIONS:
            return BadValue(
                f"{quote(text)} has something after `{word}`.", "Write it alone, with `;` between two actions."
            )
        listed = "The actions are `bet 1 on banker`, `stake = 1`, `reset`, `append`, `remove`, `next_shoe` and `leave`."
        return BadValue(f"{quote(text)} is not an action.", suggest(word, ACTIONS, listed))
