"""Finished runs, side by side."""

from __future__ import annotations

from ...analysis.across_runs import Comparison
from ...report.wording import NONE, amount, counted, percent, span
from ...results import tables
from .. import terminal


def show_csv(compared: Comparison) -> None:
    terminal.write_csv(tables.to_csv(compared.comparison.to_dicts(), compared.comparison.columns))


def show(compared: Comparison) -> None:
    cells, rows = compared.summary.to_dicts(), compared.comparison.to_dicts()
    lines = []
    for cell in cells:
        interval = span(cell["profit_mean_low"], cell["profit_mean_high"]) + "*" * bool(cell["warning"])
        means = amount(cell["profit_mean"], True), interval, amount(cell["theoretical_mean"], True)
        lines.append([cell["run"], cell["strategy"], *means, percent(cell["p_broke"])])
    terminal.table(["Run", "Strategy", "Mean\nprofit", "95% interval", "Theory", "Go\nbroke"], lines, left=(0, 1))
    if any(cell["warning"] for cell in cells):
        terminal.say("* Warning: too few sessions for this interval to be trusted. Run more sessions.", "yellow")
    if rows:
        terminal.say(f"\nAgainst {cells[0]['strategy']} of {cells[0]['run']}", "bold")
        lines = [
            [
                row["run"],
                row["strategy"],
                amount(row["difference"], True),
                span(row["adjusted_low"], row["adjusted_high"]),
                row["verdict"],
            ]
            for row in rows
        ]
        terminal.table(["Run", "Strategy", "Difference", "Adjusted interval", "Verdict"], lines, left=(0, 1))
        terminal.say()
    for run, paired, sessions in dict.fromkeys((row["run"], row["paired"], row["sessions"]) for row in rows):
        how = (
            f"paired over {counted(sessions, 'session')}, on the same cards"
            if paired
            else "unpaired, since the cards were different"
        )
        mixed = len({row["paired"] for row in rows if row["run"] == run}) > 1
        terminal.say(f"{run}{' (some cells)' * mixed}: {how}.")
    if compared.settings.height:
        terminal.say("\nSettings that differ", "bold")
        values = [[NONE if value is None else value for value in row] for row in compared.settings.iter_rows()]
        terminal.table(["Setting", *compared.settings.columns[1:]], values, left=range(compared.settings.width))
    elif compared.settings.width > 2:
        terminal.say("\nThe runs have the same settings.")
