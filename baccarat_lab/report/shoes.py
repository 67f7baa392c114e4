"""What a file of recorded shoes holds, as people read it."""

from __future__ import annotations

from ..game.bets import WINNERS, Bet
from ..recorded.data import RecordedData
from ..recorded.fairness import Check, Streaks
from .listings import Listing
from .wording import counted, percent

MOST_DRAWN = 120  # hands of the first shoe
_LONGEST_LISTED = 8


def facts_of(data: RecordedData) -> dict[str, str]:
    ways = list(dict.fromkeys("; ".join(how) for how in data.how.values()))
    words = {side: [word for word, meaning in data.labels.items() if meaning is side] for side in WINNERS}
    wins = [f"{side.name.title()} {count:,} ({percent(count / data.hands)})" for side, count in data.wins.items()]
    extremes = sorted({data.lengths.min(), data.lengths.max()})
    facts = {
        "Parts": f"{len(data.how):,} files or sheets, in natural order" if len(data.how) > 1 else "",
        "Read as": "\n".join(ways[:10]),
        "Labels": "; ".join(f"{', '.join(met)} = {side}" for side, met in words.items() if met),
        "Winners": ", ".join(wins),
        "Shoes": f"{' to '.join(f'{length:,}' for length in extremes)} hands each" if data.shoes > 1 else "",
        "Cards": f"on {counted(data.with_cards, 'hand')}" if data.with_cards else "none recorded",
    }
    return {name: fact for name, fact in facts.items() if fact}


def first_shoe(data: RecordedData) -> list[Bet]:
    return [Bet(winner) for winner in data.winners[: min(int(data.lengths[0]), MOST_DRAWN)].tolist()]


def streaks_beside_fair(streaks: Streaks) -> Listing:
    recorded, fair = zip(*streaks.beside_fair(_LONGEST_LISTED), strict=True)
    names = [*map(str, range(1, _LONGEST_LISTED)), f"{_LONGEST_LISTED} or more"]
    lines = [[name, f"{found:,}", f"{mean:,.1f}"] for name, found, mean in zip(names, recorded, fair, strict=True)]
    return Listing(["Streak of", "Recorded", "Fair cards"], lines if any(recorded) else [])


def fairness(found: list[Check]) -> Listing:
    headers = ["Check", "Recorded", "Fair cards", "Chance of one\nthis far out"]
    lines = [[check.name, check.found, check.fair, percent(check.chance)] for check in found]
    if odd := [check.name.lower() for check in found if check.unusual]:
        warning = f"Unusual for fair cards: {'; '.join(odd)}. Check the labels and the recording first."
        return Listing(headers, lines, warning=warning)
    return Listing(headers, lines, caption="The frequencies and streaks are ordinary for fair cards.")


def whether_cards_follow_the_rules(data: RecordedData) -> str:
    if data.faults:
        return f"Hands that break the rules: {len(data.faults):,}. Their recorded winner is kept."
    return "All recorded cards follow the drawing rules."


def why_the_road_is_cut(hands: int) -> str:
    return f"These are the first {MOST_DRAWN} of its {hands:,} hands, which is more than one shoe holds."
