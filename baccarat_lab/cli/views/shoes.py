"""What a file of recorded shoes holds."""

from __future__ import annotations

import numpy as np

from ...game.bets import WINNERS
from ...recorded.data import RecordedData
from ...recorded.fairness import checks
from ...report.wording import counted, percent
from .. import terminal


def show_csv(data: RecordedData) -> None:
    for note in (*data.notes, *data.faults):
        terminal.note(note)
    terminal.write_csv(data.table.write_csv().encode())


def show(data: RecordedData) -> None:
    terminal.say(f"{data.path}: {counted(data.shoes, 'shoe')}, {counted(data.hands, 'hand')}", "bold")
    ways = list(dict.fromkeys("; ".join(how) for how in data.how.values()))
    labels = [
        f"{', '.join(words)} = {side}"
        for side in WINNERS
        if (words := [k for k, v in data.labels.items() if v is side])
    ]
    counts = {side: int(np.count_nonzero(data.coups & 3 == side)) for side in WINNERS}
    with_cards = data.hands - data.without_cards
    facts = {
        "Parts": f"{len(data.how):,} files or sheets, in natural order" if len(data.how) > 1 else "",
        "Read as": "\n".join(ways[:10]),
        "Labels": "; ".join(labels),
        "Winners": ", ".join(
            f"{side.name.title()} {count:,} ({percent(count / data.hands)})" for side, count in counts.items()
        ),
        "Shoes": f"{data.lengths.min():,} to {data.lengths.max():,} hands each",
        "Cards": f"on {counted(with_cards, 'hand')}" if with_cards else "none recorded",
    }
    terminal.facts({name: fact for name, fact in facts.items() if fact})
    for note in data.notes:
        terminal.say_unbroken(note)
    found = checks(data)
    terminal.say()
    lines = [[check.name, check.found, check.fair, percent(check.chance)] for check in found]
    terminal.table(["Check", "Recorded", "Fair cards", "Chance of one\nthis far out"], lines)
    if odd := [check.name.lower() for check in found if check.unusual]:
        terminal.say(f"\nUnusual for fair cards: {'; '.join(odd)}. Check the labels and the recording first.", "yellow")
    else:
        terminal.say("\nThe frequencies and streaks are ordinary for fair cards.")
    if data.faults:
        terminal.say(f"\nHands that break the rules: {len(data.faults):,}. Their recorded winner is kept.", "yellow")
        terminal.say_unbroken("\n".join(data.faults))
    elif with_cards:
        terminal.say("All recorded cards follow the drawing rules.")
