"""Clues: reading and writing them, and which codes fit them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.checks import is_list
from .._base.errors import InvalidCode, InvalidFeedback, KeypegError, located, with_reason
from .._base.feedback import Reply, spell_clue
from .._base.wording import plain, quote
from .._text.clue_files import read_clue_file
from .._text.clues import looks_like_clue, split_clue
from .._text.codes import CodeLike
from .._text.files import File
from .._text.replies import FeedbackLike
from .spaces import Code, Rows
from .view import GameView

ClueLike = tuple[CodeLike, FeedbackLike] | str
Clues = list[tuple[str, Reply]]  # As the game writes them.


class Clue(NamedTuple):
    guess: Code
    feedback: Reply


def read_clue(game: GameView, clue: ClueLike, secret: Code | None = None) -> Clue:
    """Where the `secret` is known, a guess alone will do."""
    if isinstance(clue, str):
        if secret and (game.alphabet.is_code(clue) or not looks_like_clue(clue, game.alphabet)):
            return Clue(guess := game.read_guess(clue), game.score(secret, guess))
        clue = split_clue(clue, game.alphabet, game.rule.notation, partial(_is_clue, game))
    if not isinstance(clue, tuple | list) or len(clue) != 2:
        raise InvalidFeedback(f"a clue is a pair (guess, feedback), not {quote(clue)}")
    guess = game.read_guess(clue[0])
    return Clue(guess, game.read_reply(clue[1], guess))


def _is_clue(game: GameView, guess: str, reply: str) -> bool:
    return game.is_guess(guess) and game.is_reply(reply)


def read_clues(game: GameView, clues: Iterable[ClueLike], secret: Code | None = None) -> list[Clue]:
    if not is_list(clues):
        raise KeypegError(f"clues must be a list of (guess, feedback), not {quote(clues)}")
    reader = _Reader(game, secret)
    for row, clue in enumerate(clues.items() if isinstance(clues, Mapping) else clues, 1):
        try:
            reader.add(clue)
        except KeypegError as error:
            raise located(error, f"clue {row}: ") from None
    return reader.clues


def load_clues(game: GameView, file: File, secret: Code | None = None) -> Clues:
    """The clues of a file. An error names its line."""
    reader = _Reader(game, secret)
    read_clue_file(file, game.alphabet, reader.add)
    return write_clues(game, reader.clues)


class _Reader:
    """Takes clues in turn. It sums up hard mode's demands, so that each is one look."""

    def __init__(self, game: GameView, secret: Code | None) -> None:
        self.clues: list[Clue] = []
        self._game, self._secret = game, secret
        self._greens: set[tuple[int, int]] = set()
        self._marked: Counter[int] = Counter()

    def add(self, given: ClueLike) -> None:
        clue = read_clue(self._game, given, self._secret)
        if self._game.hard:
            if self._greens - set(enumerate(clue.guess)) or self._marked - Counter(clue.guess):
                require_legal(self._game, self.clues, clue.guess)
            greens, marked = _demands(clue)
            self._greens.update(greens.items())
            self._marked |= marked
        self.clues.append(clue)


def write_clues(game: GameView, clues: Iterable[Clue]) -> Clues:
    return [(game.write(guess), feedback) for guess, feedback in clues]


def plain_clues(clues: Iterable[Clue]) -> list[tuple[Code, Reply]]:
    """For a pickle."""
    return [(guess, feedback) for guess, feedback in clues]


def fitting_rows(game: GameView, rows: Rows, clues: Sequence[Clue]) -> Rows:
    if not clues or not len(rows):
        return rows
    if game.rule.table is not None:  # It has no row for a code that is only a guess.
        rows = rows[rows[:, 0] < game.secrets.size]
    guesses = np.array([guess for guess, _ in clues], np.uint16)
    told = np.array([game.reply_number(feedback) for _, feedback in clues], np.uint32)
    return rows.compress((game.scorer.replies(rows, guesses) == told).all(axis=1), axis=0)


def legal_rows(game: GameView, rows: Rows, clues: Iterable[Clue]) -> NDArray[np.bool_]:
    """Which of these guesses may follow the clues? Outside hard mode, all."""
    legal = np.ones(len(rows), bool)
    if not game.hard:
        return legal
    for clue in clues:
        greens, marked = _demands(clue)
        for peg, symbol in greens.items():
            legal &= rows[:, peg] == symbol
        for symbol, times in marked.items():
            legal &= (rows == symbol).sum(axis=1) >= times
    return legal


def require_legal(game: GameView, earlier: Iterable[Clue], guess: Code) -> None:
    if not game.hard:
        return
    for row, clue in enumerate(earlier, 1):
        if lack := _lack(game, clue, guess):
            error = InvalidCode(
                f"in hard mode, {quote(game.write(guess))} must {lack}, as clue {row} "
                f"({plain(spell_clue(game.write(clue.guess), clue.feedback))}) showed"
            )
            raise with_reason(error, "hard-mode")


def legal_guess(game: GameView, clues: Iterable[ClueLike], text: CodeLike) -> str:
    """As the game writes it, if it may follow these clues."""
    guess = game.read_guess(text)
    if game.hard:
        require_legal(game, read_clues(game, clues), guess)
    return game.write(guess)


def _demands(clue: Clue) -> tuple[dict[int, int], Counter[int]]:
    """In hard mode: the symbol of each green peg, and how often each symbol was marked."""
    pairs = list(zip(clue.guess, clue.feedback, strict=True))
    greens = {peg: symbol for peg, (symbol, mark) in enumerate(pairs) if mark == "G"}
    return greens, Counter(symbol for symbol, mark in pairs if mark != "-")


def _lack(game: GameView, clue: Clue, guess: Code) -> str | None:
    greens, marked = _demands(clue)
    for peg, symbol in greens.items():
        if guess[peg] != symbol:
            return f"keep {quote(game.symbols[symbol])} in place {peg + 1}"
    for symbol, times in marked.items():
        if guess.count(symbol) < times:
            often = f" {times} times" if times > 1 else ""
            return f"hold {quote(game.symbols[symbol])}{often}"
    return None


def require_unfinished(game: GameView, clues: Sequence[Clue]) -> None:
    for row, clue in enumerate(clues[:-1], 1):
        if clue.feedback == game.win:
            raise KeypegError(f"clue {row} is a win, so the game was over; drop the clues after it")
