"""Define the rules for drawing a third card."""

from __future__ import annotations

from collections.abc import Sequence

NATURAL = 8
STANDS_ON = 6  # Player stands on this or more, and so does Banker if Player stood
HANDS_PER_FRESH_SHOE = 80  # what "a shoe" means when every hand is reshuffled

# By the points of Player's third card, 0 to 9: the highest total on which Banker draws.
BANKER_DRAWS_UP_TO = (3, 3, 4, 4, 5, 5, 6, 6, 2, 3)


def player_draws(player: int, banker: int) -> bool:
    """Return whether Player takes a third card, given both two-card totals."""
    return player < STANDS_ON and banker < NATURAL


def banker_draws(player: int, banker: int, third: int) -> bool:
    """Return whether Banker takes a third card, given both two-card totals.

    `third` is the points of Player's third card, and counts only if Player drew one.
    """
    if player >= NATURAL or banker >= NATURAL:
        return False
    return banker <= BANKER_DRAWS_UP_TO[third] if player_draws(player, banker) else banker < STANDS_ON


def broken_rule(player: Sequence[int], banker: Sequence[int]) -> str:
    """Describe the drawing rule that a hand with these points breaks, or return an empty string."""
    player_two, banker_two = sum(player[:2]) % 10, sum(banker[:2]) % 10
    player_drew, banker_drew = len(player) == 3, len(banker) == 3
    if max(player_two, banker_two) >= NATURAL and (player_drew or banker_drew):
        return f"{'Player' if player_drew else 'Banker'} drew, but nobody draws after a natural"
    if player_drew != player_draws(player_two, banker_two):
        return f"Player {'drew' if player_drew else 'stood'} on {player_two}"
    if banker_drew != banker_draws(player_two, banker_two, player[-1]):
        after = f"against a third card worth {player[-1]}" if player_drew else "after Player stood"
        return f"Banker {'drew' if banker_drew else 'stood'} on {banker_two} {after}"
    return ""
