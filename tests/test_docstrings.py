"""Every public name and member has a docstring, and the examples in them run as they are shown."""

import ast
import doctest
import inspect
from functools import cached_property
from importlib import import_module
from itertools import pairwise

import pytest

import baccarat_lab
from baccarat_lab import testing

_HOMES = {name: f"baccarat_lab.{module}" for name, module in baccarat_lab._LAZY.items()}
_HOMES |= dict.fromkeys(testing.__all__, testing.__name__)
_PUBLIC = sorted({*baccarat_lab.__all__, *testing.__all__} - {"__version__"})
_WITH_EXAMPLES = {
    *("Bet", "Card", "Mark", "SideBet", "Strategy", "Table", "Range", "read_recorded", "play"),
    *("backtest", "bankroll", "count", "exact", "odds", "optimum", "trace"),
}


def written_docstring(name):
    """Return the docstring in the source, since a dataclass makes one up, and an alias cannot hold one."""
    thing = public(name)
    home = inspect.getmodule(thing) if inspect.isclass(thing) else import_module(_HOMES[name])
    body = ast.parse(inspect.getsource(home)).body
    for node, following in pairwise([*body, None]):
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and node.name == name:
            return ast.get_docstring(node)
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
            return ast.literal_eval(following.value) if isinstance(following, ast.Expr) else None
    return None


def public(name):
    return getattr(import_module(_HOMES[name]), name)


@pytest.mark.parametrize("name", _PUBLIC)
def test_a_public_name_and_its_members_are_documented(name):
    thing, docstring = public(name), written_docstring(name)
    assert docstring
    if inspect.isfunction(thing):
        arguments = inspect.signature(thing).parameters
        assert [argument for argument in arguments if f"{argument}: " not in docstring] == []
    elif inspect.isclass(thing):
        own_classes = [cls for cls in thing.__mro__ if cls.__module__.startswith("baccarat_lab")]
        members = {key: value for cls in reversed(own_classes) for key, value in vars(cls).items() if key[0] != "_"}
        is_code = {
            key: inspect.isroutine(value) or isinstance(value, property | cached_property)
            for key, value in members.items()
        }
        assert [key for key, value in members.items() if is_code[key] and not value.__doc__] == []
        fields = [key for key in inspect.get_annotations(thing) if key[0] != "_"]
        assert [key for key in fields if f"{key}: " not in docstring and f"`{key}`" not in docstring] == []


@pytest.mark.parametrize("name", _PUBLIC)
def test_the_examples_run(name):
    thing = public(name)
    runner = doctest.DocTestRunner()
    for example in doctest.DocTestFinder().find(thing, name, module=inspect.getmodule(thing)):
        runner.run(example)
    assert not runner.failures
    assert runner.tries or name not in _WITH_EXAMPLES
