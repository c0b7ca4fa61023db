"""The games that have names."""

import re
from typing import Any

from .._base.errors import InvalidGame
from .._base.wording import quote

PRESETS: dict[str, dict[str, Any]] = {
    "mastermind": {"pegs": 4, "colors": 6},
    "super-mastermind": {"pegs": 5, "colors": 8},
    "bulls-and-cows": {"pegs": 4, "colors": 10, "repeats": False},
}


def preset_arguments(name: object) -> dict[str, Any]:
    key = re.sub(r"[\s_]+", "-", name.strip().lower()) if isinstance(name, str) else ""
    if key in PRESETS:
        return dict(PRESETS[key])
    if key == "fallout":
        raise InvalidGame('fallout is a word game; use Game.from_words(words, feedback="bulls")')
    if key == "wordle":
        raise InvalidGame(
            'wordle is a word game; use Game.from_language("en", feedback="positions"), or '
            "Game.from_words"
        )
    if board := re.fullmatch(r"(\d{1,9})-?[x×]-?(\d{1,9})", key):
        return {"pegs": int(board[1]), "colors": int(board[2])}
    raise InvalidGame(
        f"there is no game {quote(name)}; choose {', '.join(PRESETS)}, or pegs x colors, as in 6x9"
    )
