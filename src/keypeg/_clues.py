"""Clues: reading and writing them, and which codes fit them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from . import _scoring
from ._checks import is_list
from ._errors import InvalidFeedback, KeypegError
from ._feedback import Feedback
from ._game import Game
from ._spaces import Code, Rows
from ._text.alphabet import CodeLike
from ._text.clue_files import read_clue_file
from ._text.clues import split_clue
from ._text.replies import FeedbackLike
from ._wording import quote

ClueLike = tuple[CodeLike, FeedbackLike] | str


class Clue(NamedTuple):
    guess: Code
    feedback: Feedback


def read_clue(game: Game, clue: ClueLike) -> Clue:
    if isinstance(clue, str):
        clue = split_clue(clue, game._alphabet)
    if not isinstance(clue, tuple | list) or len(clue) != 2:
        raise InvalidFeedback(f"a clue is a pair (guess, feedback), not {quote(clue)}")
    return Clue(game._read_guess(clue[0]), game._read_reply(clue[1]))


def read_clues(game: Game, clues: Iterable[ClueLike]) -> list[Clue]:
    if not is_list(clues):
        raise KeypegError(f"clues must be a list of (guess, feedback), not {quote(clues)}")
    read = []
    for row, clue in enumerate(clues.items() if isinstance(clues, Mapping) else clues, 1):
        try:
            read.append(read_clue(game, clue))
        except KeypegError as error:
            raise type(error)(f"clue {row}: {error}") from None
    return read


def load_clues(game: Game, path: Path) -> list[tuple[str, Feedback]]:
    """The clues of a file. An error names its line."""
    return write_clues(game, read_clue_file(path, game._alphabet, partial(read_clue, game)))


def write_clues(game: Game, clues: Iterable[Clue]) -> list[tuple[str, Feedback]]:
    return [(game._alphabet.write(guess), feedback) for guess, feedback in clues]


def fitting_rows(game: Game, rows: Rows, clues: Sequence[Clue]) -> Rows:
    if not clues or not len(rows):
        return rows
    guesses = np.array([guess for guess, _ in clues], np.uint16)
    bulls, cows = _scoring.score_pairs(rows, guesses, len(game.symbols), game._rule)
    told = np.array([feedback for _, feedback in clues], np.uint8)
    return rows.compress(((bulls == told[:, 0]) & (cows == told[:, 1])).all(axis=1), axis=0)


def require_unfinished(game: Game, clues: Sequence[Clue]) -> None:
    for row, clue in enumerate(clues[:-1], 1):
        if clue.feedback == game._win:
            raise KeypegError(f"clue {row} is a win, so the game was over; drop the clues after it")
