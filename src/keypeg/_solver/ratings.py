"""The figures of a guess."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._game.clues import Clue, fitting_rows
from .._game.spaces import Code, Rows, as_codes
from .._game.view import GameView
from .._game.weights import WeightArray
from .states import State


class Rating(NamedTuple):
    """How a guess splits the candidates. `Solver.rate` and `Solver.rank` return it.

    Attributes:
        guess: The code.
        possible: May it be the secret?
        worst: Its largest part.
        expected: The candidates that it leaves on average, by any weights.
        entropy: What its reply tells, in bits, by any weights.
        parts: The replies that it may get.
    """

    guess: str
    possible: bool
    worst: int
    expected: float
    entropy: float
    parts: int


def possible(game: GameView, clues: Sequence[Clue], guesses: Sequence[Code]) -> set[Code]:
    """Those that may be the secret."""
    rows = fitting_rows(game, np.array(guesses, np.uint16), clues)
    return set(filter(game.secrets.holds, as_codes(rows)))


def ratings(game: GameView, state: State, guesses: Sequence[Code]) -> list[Rating]:
    """On a sample, sizes are scaled up to all the candidates where their number is known."""
    rated, total, found = state.in_hand, state.count or state.in_hand, []
    weights = state.weights
    unseen = set() if rated == state.count else possible(game, state.clues, guesses)
    for guess, row in zip(guesses, state.sizes(guesses).tolist(), strict=True):
        parts = [size for size in row if size]
        expected = sum([size * size for size in parts]) * total / rated**2
        entropy = math.fsum([size / rated * math.log2(rated / size) for size in parts])
        if weights is not None:
            expected, entropy = _by_weight(game, state.rows, weights, guess)
        may_win, worst = row[-1] > 0 or guess in unseen, max(parts) * total // rated
        found.append(Rating(game.write(guess), may_win, worst, expected, entropy, len(parts)))
    return found


def _by_weight(
    game: GameView, rows: Rows, weights: WeightArray, guess: Code
) -> tuple[float, float]:
    replies = game.scorer.replies(rows, np.array([guess], np.uint16)).ravel()
    _, parts, sizes = np.unique(replies, return_inverse=True, return_counts=True)
    shares = np.bincount(parts, weights) / weights.sum()
    return float(shares @ sizes), math.fsum(p * math.log2(1 / p) for p in shares.tolist() if p)
