"""A game that was played, move by move beside a strategy."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from .._base.checks import seconds
from .._base.errors import InvalidCode, Undecided
from .._base.feedback import Reply
from .._base.wording import quote
from .._game.clues import ClueLike, read_clues, write_clues
from .._game.game import Game, view_of
from .._solver.solver import Solver, SolverStrategy
from .._text.codes import CodeLike
from .expected_guesses import expected_guesses


class _Move(NamedTuple):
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


class Reviewed(_Move):
    """One move. A figure is None where it could not be found, counted or proved.

    It is a named tuple of the first eleven attributes. The last four are not among its items, so
    that a program may unpack it whatever the strategy.

    Attributes:
        guess, feedback: The clue.
        remaining: The secrets that it left.
        possible: Could it have been the secret?
        ruled_out_by: The first clue, from 1, that it does not fit.
        worst, expected: The most secrets that it could have left, and the average.
        best: The strategy's guess in its place.
        best_remaining, best_worst, best_expected: The same for that. The first needs the secret.
        expected_guesses: With "optimal", the average still to play under the best play, this
            guess included.
        best_expected_guesses: The same for `best`. With no `max_guesses`, no guess has less.
        exact: False if `best` comes from a sample, or was to be "optimal" and is not proved.
        sampled: Are the worst and the expected figures estimated from a sample?
    """

    _guesses: tuple[float | None, float | None] = None, None
    _exact, _sampled = True, False

    @property
    def exact(self) -> bool:
        """Is `best` known to be the strategy's own guess, as `Solver.exact` tells?"""
        return self._exact

    @property
    def sampled(self) -> bool:
        """Do `worst`, `expected`, `best_worst` and `best_expected` come from a sample?"""
        return self._sampled

    @property
    def expected_guesses(self) -> float | None:
        """The guesses still to play on average under the best play, this one included."""
        return self._guesses[0]

    @property
    def best_expected_guesses(self) -> float | None:
        """The same after the best guess. The difference is what the move cost."""
        return self._guesses[1]

    def __repr__(self) -> str:
        if not any(self._guesses):
            return super().__repr__()
        own, best = self._guesses
        return f"{super().__repr__()[:-1]}, expected_guesses={own}, best_expected_guesses={best})"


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
    """Each guess of a game beside the one that a strategy would have played.

    Args:
        game: The game that was played.
        clues: Its guesses with their replies, in order.
        secret: With it, a clue may be a guess alone.
        strategy: As for a `Solver`. "optimal" also tells what each move cost in expected guesses.
        candidates_only, max_guesses, seed: As for a `Solver`.
        time_limit: Seconds for each best guess, and as many again for what the move cost.

    >>> from keypeg import Game, review
    >>> move = review(Game(), ["1122", "3632"], secret="3632", strategy="optimal")[0]
    >>> move.best, round(move.expected_guesses, 3), round(move.best_expected_guesses, 3)
    ('1123', 4.4, 4.34)
    """
    view = view_of(game)
    if secret is not None:
        clues = write_clues(view, read_clues(view, clues, view.read_secret(secret)))
    new_solver = partial(Solver, game, max_guesses=max_guesses, time_limit=time_limit, seed=seed)
    end = new_solver(clues=clues)
    played = end.clues
    if secret is not None:
        require_fitting(game, secret, played)
    elif end.remaining == 1:
        secret = next(end.candidates())

    solver = new_solver(strategy=strategy, candidates_only=candidates_only)
    moves, read = [], read_clues(view, played)
    for row, (guess, feedback) in enumerate(played):
        moves.append(move := _play(solver, guess, feedback, secret))
        if isinstance(strategy, str) and strategy == "optimal":
            best = view.read_guess(move.best) if move.best and move.exact else None
            limits = bool(candidates_only), seconds("time_limit", time_limit)
            figures = expected_guesses(view, read[:row], read[row].guess, best, *limits)
            vars(move)["_guesses"] = figures
    return moves


def against_hardest_replies(move: Reviewed) -> Reviewed:
    """The move of a game in which the best guess would have got the hardest reply too."""
    if move.best == move.guess:
        return move
    changed = move._replace(best_remaining=None if move.sampled else move.best_worst)
    vars(changed).update(vars(move))
    return changed


def require_fitting(game: Game, secret: CodeLike, clues: Sequence[tuple[str, Reply]]) -> None:
    view_of(game).read_secret(secret)
    if row := _first_misfit(game, secret, clues):
        raise InvalidCode(f"the secret {quote(secret)} does not fit clue {row}; check both")


def _play(solver: Solver, guess: str, feedback: Reply, secret: CodeLike | None) -> Reviewed:
    game, view, best, best_remaining = solver.game, view_of(solver.game), None, None
    with suppress(Undecided):
        best = solver.suggest()
    own_split, best_split = _split(solver, best and guess), _split(solver, best)
    marks = {
        "_exact": best is not None and solver.exact,
        "_sampled": own_split[0] is not None and solver.in_hand != solver.remaining,
    }
    if best and best != guess and secret is not None:
        solver.observe(best, game.score(secret, best))
        best_remaining = solver.remaining
        solver.undo()
    misfit = _first_misfit(game, guess, solver.clues)
    possible = not misfit and view.secrets.holds(view.read_guess(guess))
    solver.observe(guess, feedback)
    own = guess, feedback, solver.remaining, possible, misfit, *own_split
    move = Reviewed(*own, best, solver.remaining if best == guess else best_remaining, *best_split)
    vars(move).update(marks)
    return move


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
