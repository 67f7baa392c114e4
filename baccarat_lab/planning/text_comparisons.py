"""Catch a strategy comparing a `Bet` or a `Mark` with text, which it never equals, by watching it play one shoe."""

from __future__ import annotations

import ast
import contextlib
import sys
from collections.abc import Iterator
from functools import partialmethod

from ..dealing.dealer import dealer
from ..dealing.seeded import DealtShoes
from ..engine.endings import PLAYING
from ..engine.seat import Seat
from ..engine.shoes import burn_card_of, hands_in
from ..engine.snapshot import Snapshot
from ..game.bets import Bet
from ..game.names import NamedEnum, plain_name
from ..game.roads import Mark
from ..plugins.isolation.generators import seeded_generators
from ..plugins.isolation.guard import SessionGuard
from ..plugins.loading import shown
from ..plugins.output import muted
from ..plugins.syntax import methods_of
from .cells import Cell


def comparisons_with_text(start: Snapshot, cell: Cell) -> list[str]:
    """Return a note about the first such comparison, if there is one. Only a class that spells out a name is played."""
    nodes = (node for module in {method.module for method in methods_of(start.cls)} for node in ast.walk(module))
    if not any(
        isinstance(node, ast.Constant) and (_meant(Bet, node.value) or _meant(Mark, node.value)) for node in nodes
    ):
        return []
    notes: list[str] = []
    with seeded_generators(), muted(), contextlib.suppress(Exception, SystemExit):  # the run itself reports an error
        guard = SessionGuard([start])
        try:
            with _watching(notes):
                _play_a_shoe(start, cell)
        finally:
            guard.put_back()
    return notes[:1]


def _meant(enumeration: type[NamedEnum], text: object) -> NamedEnum | None:
    """Return the member that a text such as "B" or "Banker" stands for."""
    name = plain_name(text) if isinstance(text, str) else ""
    return next((member for member in enumeration if name and str(member).startswith(name)), None)


@contextlib.contextmanager
def _watching(notes: list[str]) -> Iterator[None]:
    """Replace the members' `==` and `!=` for a while. Doing so for good would slow all interpreted play."""

    def compare(member: NamedEnum, operator: str, other: object) -> object:
        if meant := _meant(type(member), other):
            caller = sys._getframe(1)
            where = f"{shown(caller.f_code.co_filename)}, line {caller.f_lineno}"
            problem = f'A `{type(member).__name__}` never equals the text "{other}" ({where}).'
            notes.append(f"{problem} Write `{meant!r}` in its place.")
        return getattr(int, operator)(member, other)

    try:
        for operator in ("__eq__", "__ne__"):
            setattr(NamedEnum, operator, partialmethod(compare, operator))
        yield
    finally:
        del NamedEnum.__eq__, NamedEnum.__ne__


def _play_a_shoe(start: Snapshot, cell: Cell) -> None:
    dealing = cell.table.dealing
    shoes = DealtShoes(0, dealing, dealing.most_hands, range(1, 2))
    header, *coups = shoes.words[shoes.find(1, 1) :][: dealing.most_hands + 1]
    seat = Seat([start], cell.terms, dealer().random_bits)
    seat.open(0, cell.terms.bankroll)
    seat.new_shoe(burn_card_of(header))
    for coup in coups[: hands_in(header)]:
        if seat.take_bets() != PLAYING:
            return
        seat.settle(coup)
