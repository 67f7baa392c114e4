"""Read a function's bytecode: the names that it uses, and whether it is the same as another's."""

from __future__ import annotations

import dis
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

# These differ between a file compiled whole and a notebook cell compiled a statement at a time.
_INCIDENTAL = {"PUSH_NULL", "EXTENDED_ARG", "NOP", "PRECALL"}


@dataclass
class UsedNames:
    """`UsedNames` holds the names that some code uses, by how it uses them."""

    mentioned: set[str] = field(default_factory=set)  # in any way, also as text
    stored: set[str] = field(default_factory=set)  # as an attribute of something
    globals: set[str] = field(default_factory=set)  # built-ins too
    imported: set[str] = field(default_factory=set)
    dotted: set[tuple[str, ...]] = field(default_factory=set)  # such as ("numpy", "random", "rand")
    lines: dict[str, int] = field(default_factory=dict)  # where each variable or attribute is first read


def code_objects(outer: CodeType) -> list[CodeType]:
    """Return a piece of code, and then that of every function, class and comprehension inside it."""
    codes = [outer]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return codes


@lru_cache(maxsize=1024)
def names_in(*codes: CodeType) -> UsedNames:
    """Return the names that these pieces of code use themselves."""
    names = UsedNames()
    for code in codes:
        names.mentioned |= {*code.co_names, *(text for text in code.co_consts if isinstance(text, str))}
        path: tuple[str, ...] = ()
        for step in dis.get_instructions(code):
            if step.opname.startswith(("LOAD_GLOBAL", "LOAD_FAST", "LOAD_DEREF")) and isinstance(step.argval, str):
                path = (step.argval,)
            elif step.opname != "EXTENDED_ARG":
                path = (*path, step.argval) if path and step.opname in ("LOAD_ATTR", "LOAD_METHOD") else ()
            names.dotted.add(path)
            if step.opname in ("STORE_ATTR", "DELETE_ATTR"):
                names.stored.add(step.argval)
            elif step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL", "DELETE_GLOBAL", "LOAD_NAME"):
                names.globals.add(step.argval)
            elif step.opname == "IMPORT_NAME":
                names.imported.add(step.argval)
            if (
                step.opname.endswith(("GLOBAL", "LOAD_NAME", "ATTR", "METHOD", "DEREF", "IMPORT_FROM"))
                and step.positions
            ):
                names.lines.setdefault(step.argval, step.positions.lineno or code.co_firstlineno)
    return names


def is_same_code(first: CodeType, second: CodeType) -> bool:
    """Return whether two pieces of code have the same name and first line, and do the same."""
    is_at_same_place = (first.co_name, first.co_firstlineno) == (second.co_name, second.co_firstlineno)
    return is_at_same_place and _steps(first) == _steps(second)


def _steps(code: CodeType) -> list[object]:
    steps: list[object] = [code.co_varnames]
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            steps.append(_steps(step.argval))
        elif step.opname not in _INCIDENTAL:
            jumps = step.opcode in dis.hasjrel
            value = sorted(map(repr, step.argval)) if isinstance(step.argval, frozenset) else repr(step.argval)
            steps.append((step.opname.replace("LOAD_METHOD", "LOAD_ATTR"), None if jumps else value))
    return steps
