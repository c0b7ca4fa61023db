"""The words of replies, and of a clue table's header, in the languages that people play in."""

import re

# Each cell is a regular expression for words in lower case. English has a line for each game.
_LANGUAGES = (
    # A bull; a cow; nothing right; a win; and; a guess.
    "a|bulls?|exact; c|cows?|partial|misplaced; none|nothing; win|won; and; guess(es)?|code|word",
    "blacks?|reds?; w|whites?; ; ; ; ",
    "greens?; yellows?; ; ; ; ",
    "s|strikes?; balls?; out; home ?run; ; ",
    "h|hits?|eat; blows?|bite; ; ; ; ",
    "б|бык(а|и|ов)?|ч[её]рн\\w*; к|коров[аы]?|бел\\w*; нет|ничего; победа; и; слово|число",
    "스트라이크; 볼; 낫싱|아웃; 홈런|정답; ; 숫자|추측",
    "ヒット|イート; ブロー|ブロウ|バイト; なし; 正解; ; 予想|数字",
    "noire?s?|rouges?; blancs?|blanches?; rien|aucun; gagné; et; proposition|combinaison",
    "schwarze?[nrs]?|rote?[nrs]?; wei(ß|ss)e?[nrs]?; nichts|keine?r?; gewonnen; und; tipp",
    "negr[ao]s?|roj[ao]s?|fijas?; blanc[ao]s?|picas?; nada|ningun[ao]; ganado; y; jugada",
)

BULL, COW, NOTHING, WIN, AND, GUESS = (
    re.compile("|".join(filter(None, map(str.strip, column))).replace("(", "(?:"))
    for column in zip(*(line.split(";") for line in _LANGUAGES), strict=True)
)
COUNT = re.compile(r"likeness|correct|right|match(?:es)?|total|common|count|letters?")

_BESIDE_B = re.compile(r"a|s|h|strikes?|hits?")


def b_counts(labels: list[str]) -> str:
    """What B stands for among these: a cow in 1A2B, 1S2B and 1H2B, and otherwise a bull."""
    return "cows" if any(map(_BESIDE_B.fullmatch, labels)) else "bulls"
