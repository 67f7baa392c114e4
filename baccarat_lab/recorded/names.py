"""What a column's name says that it holds."""

from __future__ import annotations

import re
from functools import lru_cache

from .labels import folded

_PLAYER = "(?:player|punto|spiller|p|[閒闲閑]家?)s?"
_BANKER = "(?:banker|banco|bank|b|[莊庄]家?)s?"
_CARDS = "(?:cards?|hands?|handcards|kort|cartes?|cartas?|c|手?牌)?"
_NUMBER = "(?:id|no|nr|num|number|index|idx|name|[号號数數次]|编号|編號)?"
_PLACE = "([123]|1st|2nd|3rd|first|second|third)?"

_ROLES = {
    "winner": r"(?:hand|game|round)?(?:winner|winning(?:outcome|side|hand)|results?|outcomes?|win|won|whowon|decisions?"
    r"|vinner|resultat|resultado|ganador|gagnant|[结結]果|[开開][奖獎]?|[赢贏]家)s?",
    "shoe": f"(?:shoe|sko|sabot|zapato|靴){_NUMBER}",
    "visit": f"(?:session|table|桌){_NUMBER}",
    "hand": f"(?:hand|round|game|coup|局){_NUMBER}|id|no|nr|index",
    "wager": "(?:my)?(?:bet|betside|beton|pick|guess|prediction|predicted|choice|wager|下注)",
    "strategy": "strategy",
    "player": f"{_CARDS}{_PLAYER}{_PLACE}{_CARDS}{_PLACE}",
    "banker": f"{_CARDS}{_BANKER}{_PLACE}{_CARDS}{_PLACE}",
}


def bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", folded(name[:100]))


@lru_cache(maxsize=4096)
def role_of(name: str) -> str:
    """One of the keys above, or an empty string."""
    word = bare(re.sub(r"\(.*\)", "", name[:100]))
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, word)), "")


def card_place(name: str) -> int:
    """1 to 3 for a column such as `player_card_2`, and 0 for one that holds a side's whole hand."""
    found = re.search("[123]|first|second|third", bare(name))
    return 0 if not found else int(found[0]) if found[0].isdigit() else ("first", "second", "third").index(found[0]) + 1
