"""A game that was played, move by move beside a strategy."""

import dataclasses
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self

from .._base.checks import flag, seconds
from .._base.errors import InvalidCode, Undecided
from .._base.feedback import Reply
from .._base.wording import quote
from .._game.clues import ClueLike, Clues, read_clues, write_clues
from .._game.game import Game, game_of, holding_guesses, view_of
from .._solver.solver import Solver, SolverStrategy, is_past_the_list
from .._text.codes import CodeLike
from .expected_guesses import expected_guesses

_ITEMS = 11


class _AsTuple(tuple[Any, ...]):
    """The first attributes of a move. Pickles up to keypeg 0.2.0 open only as such a tuple."""

    __match_args__: ClassVar[tuple[str, ...]]  # The names of all, in order.

    def __new__(cls, *values: Any, **named: Any) -> Self:
        others = map(named.get, cls.__match_args__[len(values) : _ITEMS])
        return super().__new__(cls, [*values[:_ITEMS], *others])

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_guesses" in state:  # As keypeg 0.2.0 kept them.
            state["expected_guesses"], state["best_expected_guesses"] = state.pop("_guesses")
        vars(self).update(state)

    if not TYPE_CHECKING:  # Or a misspelt attribute would pass.

        def __getattr__(self, name):
            """Those pickles bring the items alone."""
            if name not in self.__match_args__:
                raise AttributeError(f"a move has no attribute {name!r}")
            return self[self.__match_args__.index(name)]

    __ne__ = object.__ne__  # That of a tuple would compare only the items.


@dataclasses.dataclass(frozen=True)
class Reviewed(_AsTuple):
    """One move. A figure is None where it could not be found, counted or proved.

    All its attributes count in `==`, `_asdict` and `_replace`. It unpacks as the first eleven.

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

    guess: str
    feedback: Reply
    remaining: int | None
    possible: bool
    ruled_out_by: int | None
    worst: int | None
    expected: float | None
    best: str | None
    best_remaining: int | None
    best_worst: int | None
    best_expected: float | None
    expected_guesses: float | None = None
    best_expected_guesses: float | None = None
    exact: bool = True
    sampled: bool = False

    def _asdict(self) -> dict[str, Any]:
        return dataclasses.asdict(self)

    def _replace(self, **changes: Any) -> Self:
        return dataclasses.replace(self, **changes)

    def __repr__(self) -> str:
        """Without the attributes that have their defaults."""
        values = ((field, getattr(self, field.name)) for field in dataclasses.fields(self))
        shown = (f"{field.name}={value!r}" for field, value in values if value != field.default)
        return f"Reviewed({', '.join(shown)})"


def review(
    game: Game,
    clues: Iterable[ClueLike],
    *,
    secret: CodeLike | None = None,
    strategy: SolverStrategy | None = None,
    candidates_only: bool = False,
    max_guesses: int | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    unlisted: bool = False,
) -> list[Reviewed]:
    """Each guess of a game beside the one that a strategy would have played.

    Args:
        game: The game that was played.
        clues: Its guesses with their replies, in order.
        secret: With it, a clue may be a guess alone.
        strategy: As for a `Solver`. "optimal" also tells what each move cost in expected guesses.
        candidates_only, max_guesses, seed, unlisted: As for a `Solver`.
        time_limit: Seconds for each best guess, and as many again for what the move cost.

    >>> from keypeg import Game, review
    >>> move = review(Game(), ["1122", "3632"], secret="3632", strategy="optimal")[0]
    >>> move.best, round(move.expected_guesses, 3), round(move.best_expected_guesses, 3)
    ('1123', 4.4, 4.34)
    """
    if flag("unlisted", unlisted) and view_of(game).any_own_guess:
        game, clues = holding_the_secret(game, clues, secret)
    view = view_of(game)
    hiding = view.with_further_secrets if unlisted else view
    if secret is not None:
        clues = write_clues(view, read_clues(view, clues, hiding.read_secret(secret)))
    new_solver = partial(
        Solver, game, max_guesses=max_guesses, time_limit=time_limit, seed=seed, unlisted=unlisted
    )
    end = new_solver(clues=clues)
    played = end.clues
    if secret is not None:
        require_fitting(game_of(hiding, Game), secret, played)
    elif end.remaining == 1:
        secret = next(end.candidates())

    solver = new_solver(strategy=strategy, candidates_only=candidates_only)
    moves, read = [], read_clues(view, played)
    for row, (guess, feedback) in enumerate(played):
        asked = hiding if is_past_the_list(solver) else view
        move = _play(solver, guess, feedback, secret)
        if isinstance(strategy, str) and strategy == "optimal":
            best = view.read_guess(move.best) if move.best and move.exact else None
            limits = bool(candidates_only), seconds("time_limit", time_limit)
            own, least = expected_guesses(asked, read[:row], read[row].guess, best, *limits)
            move = move._replace(expected_guesses=own, best_expected_guesses=least)
        moves.append(move)
    return moves


def holding_the_secret(
    game: Game, clues: Iterable[ClueLike], secret: CodeLike | None
) -> tuple[Game, Clues]:
    """A word that the list lacks may have been the secret. It is then a further word throughout."""
    view = view_of(game)
    known = None if secret is None else view.read_guess(secret)
    read = read_clues(view, clues, known)
    found = [known] if known else [guess for guess, reply in read if reply == view.win]
    return holding_guesses(game, found), write_clues(view, read)


def against_hardest_replies(move: Reviewed) -> Reviewed:
    """The move of a game in which the best guess would have got the hardest reply too."""
    if move.best == move.guess:
        return move
    return move._replace(best_remaining=None if move.sampled else move.best_worst)


def require_fitting(game: Game, secret: CodeLike, clues: Sequence[tuple[str, Reply]]) -> None:
    view_of(game).read_secret(secret)
    if row := _first_misfit(game, secret, clues):
        raise InvalidCode(f"the secret {quote(secret)} does not fit clue {row}; check both")


def _play(solver: Solver, guess: str, feedback: Reply, secret: CodeLike | None) -> Reviewed:
    game, view, best, best_remaining = solver.game, view_of(solver.game), None, None
    with suppress(Undecided):
        best = solver.suggest()
    own_split, best_split = _split(solver, guess if best else None), _split(solver, best)
    exact = best is not None and solver.exact
    sampled = own_split[0] is not None and solver.in_hand != solver.remaining
    if best and best != guess and secret is not None:
        solver.observe(best, view.score(view.read_guess(secret), view.read_guess(best)))
        best_remaining = solver.remaining
        solver.undo()
    misfit = _first_misfit(game, guess, solver.clues)
    secrets = view.guesses if is_past_the_list(solver) else view.secrets
    possible = not misfit and (secrets.holds(view.read_guess(guess)) or feedback == view.win)
    solver.observe(guess, feedback)
    if best == guess:
        best_remaining = solver.remaining
    own = guess, feedback, solver.remaining, possible, misfit, *own_split
    return Reviewed(*own, best, best_remaining, *best_split, exact=exact, sampled=sampled)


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
