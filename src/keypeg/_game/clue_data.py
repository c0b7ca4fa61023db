"""Clues, each as [guess, reply], and the limit on them, in the data of `to_dict`."""

import json
from collections.abc import Sequence
from types import NoneType
from typing import Any

from .._base.checks import whole
from .._base.errors import KeypegError, TooLarge
from .._base.wording import quote
from .clues import Clue, write_clues
from .fields import field
from .rules.own import plain_reply
from .view import GameView

# In hard mode, each guess is checked against every earlier clue.
_MOST_CLUES, _MOST_HARD_CLUES = 10_000, 200
_LARGEST_MAX_GUESSES = 1 << 53  # As good as none, and a number in any reader of JSON.


def max_guesses_data(max_guesses: int | None) -> int | None:
    return None if max_guesses is None else min(max_guesses, _LARGEST_MAX_GUESSES)


def read_max_guesses(fields: dict[str, Any]) -> int | None:
    given = field(fields, "max_guesses", (int, NoneType))
    return None if given is None else whole("max_guesses", given, 1, _LARGEST_MAX_GUESSES)


def clue_data(game: GameView, clues: Sequence[Clue]) -> list[tuple[str, Any]]:
    _require_few(game, len(clues))
    return write_clues(game, clues)


def read_clue_data(game: GameView, data: object) -> list[Clue]:
    """It does not check that they may follow each other."""
    if not isinstance(data, list):
        raise KeypegError(f"its clues are {quote(data)}, which is no list")
    _require_few(game, len(data))
    return [_read(game, row, clue) for row, clue in enumerate(data, 1)]


def _read(game: GameView, row: int, clue: object) -> Clue:
    if isinstance(clue, list) and len(clue) == 2 and isinstance(clue[0], str):
        guess, given = game.read_guess(clue[0]), plain_reply(clue[1], lists=True)
        reply = None if given is None else game.rule.read(given, game.secrets, game.guesses)
        if reply is not None and json.dumps(reply) == json.dumps(given):
            return Clue(guess, reply)
    raise KeypegError(f"its clue {row} is not a guess and a reply, as to_dict writes them")


def _require_few(game: GameView, clues: int) -> None:
    if clues > (most := _MOST_HARD_CLUES if game.hard else _MOST_CLUES):
        raise TooLarge(f"the data of this game holds at most {most:,} clues, not {clues:,}")
