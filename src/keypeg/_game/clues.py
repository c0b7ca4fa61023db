"""Clues: reading and writing them, and which codes fit them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from .._base.checks import is_list
from .._base.errors import InvalidFeedback, KeypegError
from .._base.feedback import Feedback
from .._base.wording import quote
from .._text.clue_files import read_clue_file
from .._text.clues import looks_like_clue, split_clue
from .._text.codes import CodeLike
from .._text.files import File
from .._text.replies import FeedbackLike
from .spaces import Code, Rows
from .view import GameView

ClueLike = tuple[CodeLike, FeedbackLike] | str


class Clue(NamedTuple):
    guess: Code
    feedback: Feedback


def read_clue(game: GameView, clue: ClueLike, secret: Code | None = None) -> Clue:
    """Where the `secret` is known, a guess alone will do."""
    if isinstance(clue, str):
        if secret and (game.alphabet.is_code(clue) or not looks_like_clue(clue, game.alphabet)):
            return Clue(guess := game.read_guess(clue), game.score(secret, guess))
        clue = split_clue(clue, game.alphabet)
    if not isinstance(clue, tuple | list) or len(clue) != 2:
        raise InvalidFeedback(f"a clue is a pair (guess, feedback), not {quote(clue)}")
    return Clue(game.read_guess(clue[0]), game.read_reply(clue[1]))


def read_clues(game: GameView, clues: Iterable[ClueLike], secret: Code | None = None) -> list[Clue]:
    if not is_list(clues):
        raise KeypegError(f"clues must be a list of (guess, feedback), not {quote(clues)}")
    read = []
    for row, clue in enumerate(clues.items() if isinstance(clues, Mapping) else clues, 1):
        try:
            read.append(read_clue(game, clue, secret))
        except KeypegError as error:
            raise type(error)(f"clue {row}: {error}") from None
    return read


def load_clues(
    game: GameView, file: File, secret: Code | None = None
) -> list[tuple[str, Feedback]]:
    """The clues of a file. An error names its line."""
    read = partial(read_clue, game, secret=secret)
    return write_clues(game, read_clue_file(file, game.alphabet, read))


def write_clues(game: GameView, clues: Iterable[Clue]) -> list[tuple[str, Feedback]]:
    return [(game.write(guess), feedback) for guess, feedback in clues]


def plain_clues(clues: Iterable[Clue]) -> list[tuple[Code, Feedback]]:
    """For a pickle."""
    return [(guess, feedback) for guess, feedback in clues]


def fitting_rows(game: GameView, rows: Rows, clues: Sequence[Clue]) -> Rows:
    if not clues or not len(rows):
        return rows
    guesses = np.array([guess for guess, _ in clues], np.uint16)
    bulls, cows = game.scorer.score_many(rows, guesses)
    told = np.array([feedback for _, feedback in clues], np.uint8)
    return rows.compress(((bulls == told[:, 0]) & (cows == told[:, 1])).all(axis=1), axis=0)


def require_unfinished(game: GameView, clues: Sequence[Clue]) -> None:
    for row, clue in enumerate(clues[:-1], 1):
        if clue.feedback == game.win:
            raise KeypegError(f"clue {row} is a win, so the game was over; drop the clues after it")
