"""A game that was played, move by move beside a strategy."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from .._base.errors import InvalidCode, Undecided
from .._base.feedback import Reply
from .._base.wording import quote
from .._game.clues import ClueLike, read_clues, write_clues
from .._game.game import Game, view_of
from .._solver.solver import Solver, SolverStrategy
from .._text.codes import CodeLike


class Reviewed(NamedTuple):
    """One move. A figure is None where a huge board's secrets could not be found or counted."""

    guess: str
    feedback: Reply
    remaining: int | None  # The secrets that it left.
    possible: bool  # Could it have been the secret?
    ruled_out_by: int | None  # The first clue (from 1) that it does not fit.
    worst: int | None  # The most that it could have left.
    expected: float | None  # What it leaves on average.
    best: str | None  # The strategy's guess in its place.
    best_remaining: int | None  # What that would have left; None too if the secret is not known.
    best_worst: int | None
    best_expected: float | None


def review(
    game: Game,
    clues: Iterable[ClueLike],
    *,
    secret: CodeLike | None = None,
    strategy: SolverStrategy = "knuth",
    candidates_only: bool = False,
    max_guesses: int | None = None,
    time_limit: float | None = None,
    seed: int = 0,
) -> list[Reviewed]:
    """Each guess beside the best one. With the `secret`, a clue may be a guess alone."""
    view = view_of(game)
    if secret is not None:
        clues = write_clues(view, read_clues(view, clues, view.read_secret(secret)))
    new_solver = partial(Solver, game, max_guesses=max_guesses, time_limit=time_limit, seed=seed)
    end = new_solver(clues=clues)
    played = end.clues
    if secret is not None:
        if row := _first_misfit(game, secret, played):
            raise InvalidCode(f"the secret {quote(secret)} does not fit clue {row}; check both")
    elif end.remaining == 1:
        secret = next(end.candidates())

    solver = new_solver(strategy=strategy, candidates_only=candidates_only)
    return [_play(solver, guess, feedback, secret) for guess, feedback in played]


def _play(solver: Solver, guess: str, feedback: Reply, secret: CodeLike | None) -> Reviewed:
    game, view, best, best_remaining = solver.game, view_of(solver.game), None, None
    with suppress(Undecided):
        best = solver.suggest()
    own_split, best_split = _split(solver, best and guess), _split(solver, best)
    if best and best != guess and secret is not None:
        solver.observe(best, game.score(secret, best))
        best_remaining = solver.remaining
        solver.undo()
    misfit = _first_misfit(game, guess, solver.clues)
    possible = not misfit and view.secrets.holds(view.read_guess(guess))
    solver.observe(guess, feedback)
    own = guess, feedback, solver.remaining, possible, misfit, *own_split
    return Reviewed(*own, best, solver.remaining if best == guess else best_remaining, *best_split)


def _split(solver: Solver, guess: str | None) -> tuple[int | None, float | None]:
    if guess is None or solver.remaining is None:
        return None, None
    rating = solver.rate(guess)
    return rating.worst, rating.expected


def _first_misfit(game: Game, code: CodeLike, clues: Sequence[tuple[str, Reply]]) -> int | None:
    view = view_of(game)
    secret = view.read_guess(code)
    if view.rule.table is not None and not view.secrets.holds(secret):
        return None  # A user's rule says nothing of a code that is only a guess.
    for row, (guess, feedback) in enumerate(clues, 1):
        if view.score(secret, view.read_guess(guess)) != feedback:
            return row
    return None
