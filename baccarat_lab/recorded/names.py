"""Tell from the name of a column, or of a key, what it holds."""

from __future__ import annotations

import re
from functools import lru_cache

from .labels import folded

_LONGEST_NAME = 100
_PLAYER = "(?:player|punto|spiller|jugador|jogador|p|[閒闲閑]家?)s?"
_BANKER = "(?:banker|banco|banca|bank|b|[莊庄]家?)s?"
_CARDS = "(?:cards?|hands?|handcards|cardsequence|kort|cartes?|cartas?|c|手?牌)?"
_TOTAL = "(?:final|hand)?(?:total|score|points?|pts|value|sum|[点點][数數]?)"
_NUMBER = "(?:id|no|nr|num|number|index|idx|name|[号號数數次]|编号|編號)?"
_PLACE = "([123]|1st|2nd|3rd|first|second|third)?"
_SHOE = "shoe|sko|sabot|zapato|sapato|靴|슈|シュー"

# Matched against the whole name, folded and without spaces or punctuation.
_ROLES = {
    "winner": "(?:hand|game|round|current|actual|real|true)?(?:winner|winning(?:outcome|side|hand)|result|outcome|win"
    "|won|whowon|decision|actual|vinner|resultat|resultado|ganador|vencedor|gagnant|[结結]果|[开開][奖獎]?|[赢贏]家"
    "|勝者|결과|승자|ketqua|ผล|ผลลัพธ์|ผู้ชนะ)s?",
    "shoe": f"(?:{_SHOE}){_NUMBER}",
    "visit": f"(?:session|table|room|mesa|桌){_NUMBER}",
    "hand": f"(?:hand|round|game|coup|mano|mao|ronda|rodada|van|局|회차)s?(?:inshoe)?{_NUMBER}",
    "serial": "id|no|nr|index|num|number|seq|序[号號]",
    "time": "(?:(?:created|played|recorded|dealt|started)(?:at|on)?|ts|day|when|dato|tid|fecha|hora|[时時][间間]"
    "|(?:hand|game|round|start)?(?:date)?(?:time(?:stamp)?|date)|日期|日時|시간)(?:utc|ms)?",
    "wager": "(?:my)?(?:bet|betside|beton|pick|guess|prediction|predicted|choice|wager)",
    "strategy": "strategy",
    "player": f"{_CARDS}{_PLAYER}{_PLACE}{_CARDS}{_PLACE}",
    "banker": f"{_CARDS}{_BANKER}{_PLACE}{_CARDS}{_PLACE}",
    "player_total": f"{_PLAYER}{_TOTAL}|{_TOTAL}{_PLAYER}",
    "banker_total": f"{_BANKER}{_TOTAL}|{_TOTAL}{_BANKER}",
}
# Looked for among the words of any other name, as in `player_bet` and `lastWinner`.
_ROLES_BY_WORD = {
    "wager": r"\b(?:(?:my|player|user)?(?:bet|pick|guess|choice|wager)(?:s|es|ed|ting|side|type)?|pred|predict\w*"
    r"|forecasts?|signals?|recommend\w*|suggest\w*|votes?|tips?|chosen|selection|backed"
    r"|apuestas?|apostas?|innsats|cuoc|du doan)\b"
    "|[下投押]注|[预預予][测測想]|推[荐薦]|[베배]팅|예측|ベット|เดิมพัน",
    "other_hand": r"\b(?:previous|prev|prior|last|recent|next)\b",
}
_PATTERNS = {role: re.compile(folded(pattern)) for role, pattern in _ROLES.items()}
_WORD_PATTERNS = {role: re.compile(folded(pattern)) for role, pattern in _ROLES_BY_WORD.items()}
_OWN_PLAY = re.compile(
    r"\b(?:(?:my|our)(?! *(?:shoe|result|record|data|log|hands|game|session))(?:side)?|me|mine|play|plays|calls?|called"
    r"|(?<!hands )(?<!shoes )played|placed|staked|took|chose"
    r"|action|move|position|system|strategy|model|expected|advice)\b"
)
_SHOE_CAPTION = re.compile(folded(rf"(?:{_SHOE}){_NUMBER}(?:\d+|[a-z])|s\d+|第?\d+靴"))
TOTALS_WORDS = (
    r"(?i)^\W*(?:(?:grand |sub-?)?totals?|totalt|sum|summary|counts?|average|avg|mean|[合总總小][计計]|합계)(?:\b|_)"
)


def bare(name: str) -> str:
    """Return a name folded, and without spaces or punctuation."""
    return re.sub(r"[\W_]+", "", folded(name[:_LONGEST_NAME]))


@lru_cache(maxsize=4096)
def role_of(name: str) -> str:
    """Return the role that a name suggests, which is a key of `_ROLES` or `_ROLES_BY_WORD`, or an empty string."""
    name = name[:_LONGEST_NAME]
    word = bare(re.sub(r"\(.*\)", "", name))
    role = next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(word)), "")
    words = _words(name)
    role = role or next((role for role, pattern in _WORD_PATTERNS.items() if pattern.search(words)), "")
    return role or ("shoe" if "." in name and role_of(name.rpartition(".")[2]) == "shoe" else "")  # a nested key


def ends_as_a_time(name: str) -> bool:
    """Return whether a name ends as a time's does, like `settled_at` or `data.endTime`, and is not an edit's."""
    words = _words(name[:_LONGEST_NAME])
    return bool(re.search(r"\b(?:at|time|timestamp|date)\W*$", words)) and not re.search("updat|modif|edit", words)


def hints_at_bets(name: str) -> bool:
    """Return whether a name suggests bets, like `my_side` or `Played`, though winners may be kept under it too."""
    return role_of(name) == "wager" or bool(_OWN_PLAY.search(_words(name[:_LONGEST_NAME])))


def _words(name: str) -> str:
    return re.sub(r"[\d_]+", " ", folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)))


def names_a_shoe(name: str) -> bool:
    """Return whether a name is that of one shoe, like `Shoe 2`."""
    return bool(_SHOE_CAPTION.fullmatch(bare(name)))


def card_place(name: str) -> int:
    """Return 1 to 3 for a column such as `player_card_2`, and 0 for one that holds a side's whole hand."""
    found = re.search("[123]|first|second|third", bare(name))
    return 0 if not found else int(found[0]) if found[0].isdigit() else ("first", "second", "third").index(found[0]) + 1
