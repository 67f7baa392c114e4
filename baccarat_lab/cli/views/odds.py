"""The odds of every bet."""

from __future__ import annotations

from ...config.labels import show as shown
from ...game.bets import BANKER_VARIANTS, SIDE_BETS, Bet, rule_of
from ...game.enumeration import BetOdds
from ...report.wording import counted
from ...results import tables
from ...solver.odds import Priced
from .. import terminal


def show_csv(priced: Priced) -> None:
    terminal.note(_tie_trap(priced))
    terminal.write_csv(tables.to_csv(priced.rows()))


def show(priced: Priced) -> None:
    table = priced.table
    less = f", less {counted(len(priced.removed), 'card')}" if priced.removed else ""
    terminal.say(f"Exact odds for {counted(table.decks, 'deck')}{less}", "bold")
    banker = {"commission": f"{1 - table.commission:g}", "ez": "1", "super_6": "1, 0.5"}
    lines = [
        _line(
            "banker" if table.variant == "commission" else f"banker ({table.variant})",
            banker[table.variant],
            priced.of(Bet.BANKER),
        )
    ]
    lines += [
        _line(f"  if {name}", banker[name], priced.of(Bet.BANKER, variant=name))
        for name in BANKER_VARIANTS
        if name != table.variant
    ]
    lines += [_line("player", "1", priced.of(Bet.PLAYER)), _line("tie", f"{table.tie_pays:g}", priced.of(Bet.TIE))]
    lines += [
        _line("  if it paid", f"{pays}", priced.of(Bet.TIE, tie_pays=pays)) for pays in (9, 8) if pays != table.tie_pays
    ]
    for bet in SIDE_BETS:
        pays = table.pays.get(bet, rule_of(bet, table.variant).pays)
        lines.append(
            _line(str(bet), ", ".join(map(shown, pays)) if len(pays) < 3 else f"to {max(pays):g}", priced.of(bet))
        )
    terminal.table(["Bet", "Pays\n(to 1)", "Win", "Push", "Lose", "House\nedge", "Std"], lines)
    terminal.say(f"\n{_tie_trap(priced)}")


def _line(name: str, pays: str, odds: BetOdds) -> list[str]:
    chances = [f"{float(chance):.4%}" if chance else "-" for chance in (odds.win, odds.push, odds.lose)]
    return [name, pays, *chances, f"{float(odds.house_edge):.4%}", f"{odds.std:.4f}"]


def _tie_trap(priced: Priced) -> str:
    nine, eight = (f"{float(priced.of(Bet.TIE, tie_pays=pays).house_edge):.2%}" for pays in (9, 8))
    edges = f'The house edge is {nine} at 9 to 1, and {eight} at 8 to 1 ("9 for 1"), which most casinos pay.'
    return f"Tie pays {priced.table.tie_pays:g} to 1 here. {edges}"
